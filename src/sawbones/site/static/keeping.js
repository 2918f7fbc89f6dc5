// Finds out whether the browser will keep what the site stores, and asks it to.

const installed = matchMedia("(display-mode: standalone)");
let installOffer;
let hasAsked = false;

const isInstalled = () => installed.matches || navigator.standalone === true;
const ask = async () => navigator.storage?.persist?.().catch(() => {});

// The fields of `Browser` in host.py.
export async function describeBrowser() {
  const isPromised = await navigator.storage?.persisted?.().catch(() => false);
  return {
    will_keep: Boolean(isPromised) || isInstalled(),
    has_declined: hasAsked,
    offers_install: Boolean(installOffer),
    is_safari: "standalone" in navigator,
  };
}

export function watchBrowser(onChange) {
  const tell = async () => onChange(await describeBrowser());
  const onInstalled = () => isInstalled() && tell().then(ask);
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    installOffer = event;
    tell();
  });
  addEventListener("appinstalled", () => ask().then(tell));
  installed.addEventListener("change", onInstalled);
  if (isInstalled()) ask();

  document.addEventListener("click", async ({ target }) => {
    const step = target.closest("[data-keep]")?.dataset.keep;
    if (!step) return;
    if (step === "install") {
      const offer = installOffer;
      installOffer = undefined;
      await offer.prompt();
    }
    // Firefox puts the question to the GM, who may never answer: show the other ways meanwhile.
    const answered = ask();
    await Promise.race([answered, new Promise((resolve) => setTimeout(resolve, 1000))]);
    hasAsked = true;
    tell();
    answered.then(tell);
  });
}
