// Results, refusals and what is waiting. They sit inside the top dialog, or it would cover them.

import { Refusal, announce, cancel, current, queue, sendAgain, state } from "./line.js";

const MISSED_MS = 20_000;
const MOST_MISSED = 5;
const SLOW_MS = 600;
const [notices, toast, missed, waiting, busy] = ["notices", "toast", "missed", "waiting", "busy"].map((id) =>
  document.getElementById(id),
);
const waitingRows = new Map();
let fading;
let slow;

const element = (tag, textContent, more) => Object.assign(document.createElement(tag), { textContent, ...more });
const button = (text, onclick) => element("button", text, { type: "button", onclick });

export const topDialog = () =>
  ["#die[open]", ".stage[open]", "#dialog[open]"].map((s) => document.querySelector(s)).find(Boolean);

export function placeNotices() {
  // A death check does cover them while all is well, since a result would give its verdict away.
  const isHidden = (dialog) => dialog?.matches(".stage") && state === "live";
  const host = (isHidden(topDialog()) ? document.querySelector("#dialog[open]") : topDialog()) ?? document.body;
  if (notices.parentNode !== host) host.append(notices);
  // With the dialog gone the log shows it, and here it would cover the next button.
  if (host === document.body && toast.matches(".logged")) toast.className = "spoken";
}

export function tell(lines, kind = "result") {
  placeNotices();
  toast.replaceChildren(...lines.map((line) => element("p", line)));
  toast.className = kind;
  clearTimeout(fading);
  // A refusal stays until the next tap or key, so that nobody takes it for done.
  if (kind !== "refusal") fading = setTimeout(() => toast.replaceChildren(), 4000 + 40 * toast.textContent.length);
}

// A GM who types on would never see a refusal that the next key or result took away.
export function tellMissed(what, reason) {
  const line = element("p", `${what}: ${reason}`);
  missed.append(line);
  if (missed.childElementCount > MOST_MISSED) missed.firstChild.remove();
  announce("missed");
  setTimeout(() => line.remove(), MISSED_MS);
}

export const hasMissed = () => missed.hasChildNodes();
export const clearMissed = () => missed.replaceChildren();

// Its value was worked out from the table as it stood then.
export const withdrawOffer = () => toast.querySelector("button") && tell([]);

export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tell([error.message], "refusal");
    announce("refused");
    if (!error.offer) return;
    toast.append(button(error.offer.label));
    toast.lastChild.dataset.do = JSON.stringify(error.offer.command);
  }
}

toast.addEventListener("click", ({ target }) => target.closest("button") || tell([]));
missed.addEventListener("click", clearMissed);
for (const type of ["pointerdown", "keydown"]) {
  const clearRefusal = ({ target, key }) =>
    toast.className === "refusal" && !toast.contains(target) && key !== "Tab" && tell([]);
  addEventListener(type, clearRefusal, true);
}

document.addEventListener("state", placeNotices);
document.addEventListener("line", () => {
  const item = current();
  clearTimeout(slow);
  if (item && !item.isSlow) slow = setTimeout(() => showWaiting((item.isSlow = true)), SLOW_MS);
  showWaiting();
});

function showWaiting() {
  const head = current();
  const isHeldUp = state !== "live" || (head?.isSlow && head.step === "sent");
  const shown = queue.filter((item) => item.label && item.step !== "rolling" && (isHeldUp || item.step === "stale"));
  busy.hidden = !(isHeldUp && head && !head.label);
  for (const [item, row] of waitingRows) {
    if (shown.includes(item) && row.firstChild.textContent === waitingText(item)) continue;
    row.remove();
    waitingRows.delete(item);
  }
  for (const item of shown.filter((each) => !waitingRows.has(each))) {
    const row = element("p");
    row.append(element("span", waitingText(item)));
    if (item.step === "stale") row.append(button("Send it now", () => sendAgain(item)));
    if (!item.isCancelled) row.append(button("Cancel", () => cancel(item)));
    waitingRows.set(item, row);
    waiting.append(row);
  }
}

function waitingText({ label, step, isCancelled }) {
  if (step === "stale") return `Too late, so not counted: ${label}`;
  return `${isCancelled ? "Cancelling" : "Waiting"}: ${label}`;
}
