// The page's line, as the port of a web worker. It starts before the rest of the page has loaded.

import { describeBrowser, watchBrowser } from "./keeping.js";
import { endStart, rememberPicture, showFailure, showProgress, showStart } from "./starting.js";

const wantsSample = location.hash === "#demo";
const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const starting = describeBrowser().then((browser) => worker.postMessage({ ...history.state, browser, wantsSample }));
let deliver, onLive;

export const live = new Promise((resolve) => (onLive = resolve));

showStart(wantsSample);
addEventListener("hashchange", () => location.hash === "#demo" && location.reload());

worker.onerror = ({ message }) => showFailure({ name: message ? "Error" : "TypeError", message });
worker.onmessage = ({ data: { bytes, failure, replies, isSample, title } }) => {
  if (bytes) showProgress(bytes);
  if (failure) showFailure(failure);
  if (!replies?.length) return;
  if (onLive) {
    endStart();
    onLive();
    onLive = undefined;
  }
  for (const reply of replies) deliver(reply);
  rememberPicture(isSample);
  // Loading the page again must come back to this tab's campaign: not the sample, nor another tab's.
  const hasMoved = location.hash || history.state?.title !== title;
  if (!isSample && hasMoved) history.replaceState({ title }, "", location.pathname);
};

watchBrowser((browser) => starting.then(() => worker.postMessage({ browser })));

export const transport = {
  async connect({ onOpen, onMessage }) {
    deliver = onMessage;
    await starting;
    onOpen();
  },
  send: (text) => worker.postMessage({ text }),
  token: () => "",
};
