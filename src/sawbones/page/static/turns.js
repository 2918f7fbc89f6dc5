// Keeps quick inputs in the order that they were made, however late an answer or a screen is.

import { Refusal } from "./server.js";

const PATIENCE_MS = 5000;
let lastTurn = Promise.resolve();
let failures = 0;
let awaitedEntry = 0;
let onCaughtUp = () => {};

// Work that throws or gives false has failed.
export function inTurn(work) {
  const turn = lastTurn.then(work);
  lastTurn = turn.catch(() => false).then((outcome) => outcome === false && failures++);
  return turn;
}

// What a key means is read off the GM's screen, which must first show all that came before it.
export function onceShown(work) {
  const failuresBefore = failures;
  return inTurn(async () => {
    // An undo typed ahead of a refused hit would take back something else.
    if (failures > failuresBefore) return;
    if (awaitedEntry) await caughtUp();
    return work();
  });
}

export function expectEntry(id) {
  awaitedEntry = id;
  noteScreen();
}

export function noteScreen() {
  const desk = document.querySelector(".desk");
  if (desk && Number(desk.dataset.entry) < awaitedEntry) return;
  awaitedEntry = 0;
  onCaughtUp();
}

function caughtUp() {
  const reason = "The screen has not caught up, so that key did nothing. Try it again when it has.";
  return new Promise((resolve, reject) => {
    onCaughtUp = resolve;
    setTimeout(() => reject(new Refusal(0, reason)), PATIENCE_MS);
  });
}
