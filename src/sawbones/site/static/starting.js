// What shows while Python starts: the table as it was last seen, or else the sample party.

import { recall, remember } from "./storage.js";

const element = (id) => document.getElementById(id);
const [cover, progress] = [element("starting"), element("starting-progress")];
const PICTURED = ["banner", "screen"];
const PICTURE = "sawbones-picture";
const FAILURES = {
  CompileError: "This browser is too old to run Sawbones by itself. Update it, or use the app.",
  TypeError: "Sawbones could not be downloaded. Check the connection, and try again.",
};
const STOPPED = "Sawbones has stopped. Everything that was shown as done is saved.";
let hasStarted = false;
let remembering;

export function showStart(wantsSample) {
  const last = !wantsSample && JSON.parse(recall(PICTURE));
  const picture = last || PICTURED.map((id) => element(`sample-${id}`).innerHTML);
  document.documentElement.dataset.theme = recall("theme") ?? "auto";
  PICTURED.forEach((id, index) => (element(id).innerHTML = picture[index]));
  cover.showModal();
  // The picture may be out of date, so no key may act on it.
  const holdKey = (event) => {
    if (!cover.open) return;
    event.stopImmediatePropagation();
    if (event.key === "Escape") event.preventDefault();
  };
  addEventListener("keydown", holdKey, true);
  element("starting-again").addEventListener("click", () => location.reload());
}

export function showProgress(bytes) {
  if (progress.hidden) return; // Other files go on arriving after one has failed.
  progress.value += bytes;
  const percent = Math.floor(100 * progress.position);
  element("starting-words").textContent = percent < 100 ? `Loading, ${percent}%` : "Starting…";
}

export function endStart() {
  hasStarted = true;
  cover.close();
  for (const id of PICTURED) element(id).replaceChildren();
}

export function showFailure({ name, message }) {
  console.error(name, message);
  element("starting-words").textContent = hasStarted
    ? STOPPED
    : (FAILURES[name] ?? "Sawbones could not start in this browser. Try again, or update it.");
  [progress.hidden, element("starting-again").hidden] = [true, false];
  if (!cover.open) cover.showModal();
}

export function rememberPicture(isSample) {
  clearTimeout(remembering);
  if (isSample) return;
  const picture = () => JSON.stringify(PICTURED.map((id) => element(id).innerHTML));
  remembering = setTimeout(() => remember(PICTURE, picture()), 300);
}
