// Wires the page. Markup says what a control does:
//   data-do        a command, on a button or a form (sent to data-to, if that is given)
//   data-dialog    a dialog to open; on a form, with its fields as the query
//   data-then      a dialog to open once the command is done; data-stay keeps this one open
//   data-upload    where a file or a text goes; data-download, a file to fetch

import { submit, tap } from "./actions.js";
import { closeDialog, dialog, fillOdds, goBack, openDialog, refreshDialog } from "./dialog.js";
import { download, readSheet, upload } from "./files.js";
import { readForm, showTargets } from "./forms.js";
import { onKey } from "./keyboard.js";
import { morph } from "./morph.js";
import { attempt, tell, withdrawOffer } from "./notices.js";
import { dismissStage, showStage } from "./stage.js";
import { follow } from "./stream.js";
import { noteScreen } from "./turns.js";

const screen = document.getElementById("screen");

function withQuery(form) {
  const [name] = form.dataset.dialog.split("?");
  return `${name}?${new URLSearchParams(new FormData(form))}`;
}

function setTheme(theme) {
  localStorage.setItem("theme", theme);
  document.documentElement.dataset.theme = theme;
}

// A browser heeds autofocus only once, and a new campaign's form comes later.
function focusWelcome() {
  if (document.activeElement === document.body)
    document.querySelector("#welcome [autofocus]")?.focus();
}

const BUTTONS = {
  do: (button) => tap(button, JSON.parse(button.dataset.do)),
  dialog: ({ dataset }) => openDialog(dataset.dialog),
  download: ({ dataset }) => download(dataset),
  sheet: ({ dataset }) => readSheet(dataset.sheet),
  theme: ({ dataset }) => setTheme(dataset.theme),
  show: ({ dataset }) => document.getElementById(dataset.show).scrollIntoView(),
  back: goBack,
  close: (button) => dismissStage() || button.closest("dialog").close(),
  async copy({ dataset }) {
    await navigator.clipboard.writeText(document.getElementById(dataset.copy).value);
    tell(["Copied."]);
  },
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const onStage = button?.closest(".stage") && button.dataset.do;
  if (!onStage && event.detail && dismissStage()) return event.preventDefault();
  if (event.target === dialog) return closeDialog();
  if (!button) return;
  // The second click of a double click may land on whatever has taken the first one's place.
  if (event.detail > 1) return event.preventDefault();
  const kind = Object.keys(BUTTONS).find((name) => name in button.dataset);
  if (kind) attempt(() => BUTTONS[kind](button));
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (form.dataset.upload) {
    const body = form.dataset.do ? JSON.stringify(readForm(form)) : form.elements.text.value;
    attempt(() => upload(form.dataset.upload, body));
  } else if (form.dataset.do) {
    attempt(() => submit(form, event.submitter));
  } else if (form.dataset.dialog) {
    attempt(() => openDialog(withQuery(form)));
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[form=damage][name=names]")) {
    showTargets();
    target.scrollIntoView({ block: "nearest" });
    if (document.activeElement !== target || !target.matches(":focus-visible"))
      document.getElementById("amount").focus();
  } else if (target.files?.length) {
    const [file] = target.files;
    attempt(() => upload(target.dataset.upload, file, { filename: file.name })).then(
      () => (target.value = ""),
    );
  } else if (target.dataset.do && target.value) {
    const data = { ...JSON.parse(target.dataset.do), [target.name]: target.value };
    attempt(() => tap(target, data)).then(() => (target.value = ""));
  } else if ("redraw" in target.dataset) {
    attempt(() => openDialog(withQuery(target.form)));
  }
});

document.addEventListener("keydown", (event) => {
  const isForStage = event.target.closest(".stage") || ["Tab", "Shift"].includes(event.key);
  const wasDismissed = (event.key === "Escape" || !isForStage) && dismissStage();
  // The key that clears the stage must not press a button that was hidden behind it.
  const wouldPress = ["Enter", " "].includes(event.key) && !event.target.matches("input, textarea");
  if (wasDismissed && (event.key === "Escape" || wouldPress)) return event.preventDefault();
  onKey(event);
});

setTheme(localStorage.getItem("theme") ?? "auto");
follow({
  onScreen(html) {
    const owedBefore = new Set(screen.querySelectorAll(".phone .owed"));
    morph(screen, html);
    const newlyOwed = [...screen.querySelectorAll(".phone .owed")].find(
      (card) => !owedBefore.has(card),
    );
    if (!document.activeElement.matches("input")) newlyOwed?.scrollIntoView({ block: "nearest" });
    showTargets();
    showStage();
    noteScreen();
    withdrawOffer();
    if (document.getElementById("welcome")) requestAnimationFrame(focusWelcome);
    refreshDialog().then(fillOdds);
  },
  onState(state) {
    document.body.dataset.state = state;
    document.getElementById("offline").hidden = state !== "offline";
    document.getElementById("locked").hidden = state !== "locked";
    if (state !== "locked") return;
    screen.replaceChildren();
    closeDialog();
  },
});
