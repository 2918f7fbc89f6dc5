// Results, refusals and the busy sign. They sit inside an open dialog, or it would cover them.

import { Refusal } from "./server.js";

const notices = document.getElementById("notices");
const toast = document.getElementById("toast");
const busy = document.getElementById("busy");
let fading;
let working = 0;

export function placeNotices() {
  const host = document.querySelector("#dialog[open]") ?? document.body;
  if (notices.parentNode !== host) host.append(notices);
}

export function tell(lines, kind = "result") {
  placeNotices();
  const paragraphs = lines.map((textContent) => Object.assign(document.createElement("p"), { textContent }));
  toast.replaceChildren(...paragraphs);
  toast.className = kind;
  clearTimeout(fading);
  fading = setTimeout(() => toast.replaceChildren(), 4000 + 40 * toast.textContent.length);
}

export async function attempt(work) {
  working++;
  const slow = setTimeout(() => (busy.hidden = Boolean(document.querySelector("#die[open]"))), 400);
  try {
    await work();
  } catch (error) {
    const unknown = "No answer from the table. Check the log before you try that again.";
    tell([error instanceof Refusal ? error.message : unknown], "refusal");
  } finally {
    clearTimeout(slow);
    if (!--working) busy.hidden = true;
  }
}
