// The GM's keys: a letter picks a target, digits are the amount, Enter hits and Shift+Enter heals.

import { openForPicks } from "./actions.js";
import { refocus } from "./dialog.js";
import { clearBar, isBarFilled, picked } from "./forms.js";
import { Refusal, cancel, queue } from "./line.js";
import { attempt, clearMissed, hasMissed, tellMissed, topDialog } from "./notices.js";

// Where the last thing tried was refused, if it was. That is then what Ctrl+Z takes back.
let refusedIn = null;
let usesPointer = false;

document.addEventListener("missed", () => (refusedIn = "bar"));
document.addEventListener("refused", () => (refusedIn = topDialog() ? null : "screen"));
document.addEventListener("answered", () => (refusedIn = null));
addEventListener("pointerdown", () => (usesPointer = true), true);

// On a Cyrillic or Greek keyboard, a key stands for the Latin letter printed beside its own.
function keyOf({ key, code }) {
  const isOtherScript = /^\p{L}$/u.test(key) && !/^[a-z]$/i.test(key) && code.startsWith("Key");
  return (isOtherScript ? code.slice(3) : key).toLowerCase();
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const amount = document.getElementById("amount");
  if (event.key === "Tab") usesPointer = false;
  // A field keeps the focus for a moment after its dialog has closed.
  const isField = target.matches("textarea, select, input:not([type=checkbox])") && !target.closest("dialog");
  const isTyping = isField && target !== amount;
  if (!amount || !event.key || isTyping || event.altKey || topDialog()) return;
  const work = meaningOf(event, keyOf(event), amount);
  if (!work) return;
  event.preventDefault();
  if (!event.repeat) attempt(work);
});

function meaningOf({ target, shiftKey, ctrlKey, metaKey }, key, amount) {
  if (ctrlKey || metaKey) {
    if (key === "y" || (key === "z" && shiftKey)) return () => found("#redo", "There is nothing to redo.").click();
    return key === "z" && undo;
  }
  if (key === "escape") return clearAll;
  if (key === "enter") {
    // A button that was clicked keeps the focus, though the GM has gone back to the hit.
    const isStray = !target.matches("button, summary, a") || usesPointer;
    if (isStray && isBarFilled()) return () => document.getElementById(shiftKey ? "heal" : "hit").click();
    return isStray && target.matches("#undo, #redo") && clearAll;
  }
  if (/^[\dd+-]$/.test(key) || (amount.value && key === "/")) return () => type(amount, key);
  if (shiftKey && key === "n") return goToOwed;
  if (shiftKey && key === "r") return () => openForPicks("roll", pickedNames());
  if (shiftKey && key === "o") return () => openForPicks("character", pickedNames().slice(-1));
  if (key === "?") return () => pressShortcut("?");
  if (!/^[a-z]$/.test(key)) return null;
  return () => (shiftKey ? pressShortcut(`Shift+${key.toUpperCase()}`) : pick(key.toUpperCase()));
}

function clearAll() {
  refusedIn = null;
  clearBar();
  clearMissed();
}

// It takes back the last thing that the GM did, which may not have reached the story.
function undo() {
  const waiting = queue.filter((item) => item.label && !item.isCancelled).at(-1);
  if (isBarFilled() || refusedIn === "screen" || (refusedIn === "bar" && hasMissed())) clearAll();
  else if (waiting) cancel(waiting);
  else found("#undo", "There is nothing to undo.").click();
}

function type(amount, text) {
  if (document.activeElement !== amount || !amount.value) refocus(amount);
  amount.setRangeText(text, amount.selectionStart, amount.selectionEnd, "end");
  amount.dispatchEvent(new Event("input", { bubbles: true }));
}

function pick(letter) {
  const box = document.querySelector(`input[aria-keyshortcuts="${letter}"]`);
  if (box && !box.disabled) return box.click();
  tellMissed(letter, box ? `${box.value} cannot be hit just now.` : "No row has that letter.");
}

function pickedNames() {
  if (!picked().length) throw new Refusal("Pick someone first. Click a row, or press its letter.");
  return picked().map((box) => box.value);
}

function goToOwed() {
  usesPointer = false;
  found("#owed button", "Nothing needs you.").focus();
}

function pressShortcut(keys) {
  const why = document.querySelector(`[data-keys="${keys}"]`)?.dataset.why;
  found(`[aria-keyshortcuts="${keys}"]`, why ?? `${keys} does nothing here. Press ? for the keys.`).click();
}

function found(selector, ifAbsent) {
  const control = document.querySelector(`${selector}:enabled`);
  if (!control) throw new Refusal(ifAbsent);
  return control;
}
