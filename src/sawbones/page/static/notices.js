// Results, refusals and the busy sign. They sit inside an open dialog, or it would cover them.

import { Refusal } from "./server.js";

const MISSED_MS = 20_000;
const notices = document.getElementById("notices");
const toast = document.getElementById("toast");
const missed = document.getElementById("missed");
const busy = document.getElementById("busy");
let fading;
let working = 0;

const paragraph = (textContent) => Object.assign(document.createElement("p"), { textContent });

export function placeNotices() {
  const host = document.querySelector("#dialog[open]") ?? document.body;
  if (notices.parentNode !== host) host.append(notices);
}

export function tell(lines, kind = "result") {
  placeNotices();
  toast.replaceChildren(...lines.map(paragraph));
  toast.className = kind;
  clearTimeout(fading);
  // A refusal stays until the next tap or key, so that nobody takes it for done.
  if (kind !== "refusal")
    fading = setTimeout(() => toast.replaceChildren(), 4000 + 40 * toast.textContent.length);
}

// A GM who types on would never see a refusal that the next key or result took away.
export function tellMissed(what, error) {
  const line = paragraph(`${what}: ${reasonFor(error)}`);
  missed.append(line);
  setTimeout(() => line.remove(), MISSED_MS);
}

export const clearMissed = () => missed.replaceChildren();

const reasonFor = (error) =>
  error instanceof Refusal
    ? error.message
    : "The table did not answer, so that may not have counted. Check the story, then try again.";

// Its value was worked out from the table as it stood then.
export const withdrawOffer = () => toast.querySelector("button") && tell([]);

function offer(textContent, command) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent });
  button.dataset.do = JSON.stringify(command);
  toast.append(button);
}

for (const type of ["pointerdown", "keydown"]) {
  addEventListener(
    type,
    ({ target, key }) => {
      if (toast.className === "refusal" && !toast.contains(target) && key !== "Tab") tell([]);
    },
    true,
  );
}

export async function attempt(work) {
  working++;
  const slow = setTimeout(() => (busy.hidden = Boolean(document.querySelector("#die[open]"))), 400);
  try {
    await work();
  } catch (error) {
    tell([reasonFor(error)], "refusal");
    if (error.fix?.command === "set") offer(`Set it to ${error.fix.value}`, error.fix);
  } finally {
    clearTimeout(slow);
    if (!--working) busy.hidden = true;
  }
}
