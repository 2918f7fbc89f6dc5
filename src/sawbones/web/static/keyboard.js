// The GM's keys: a letter picks a target, digits are the amount, Enter hits and Shift+Enter heals.

import { press } from "./actions.js";
import { openDialog, refocus } from "./dialog.js";
import { picked, showTargets } from "./forms.js";
import { attempt, clearMissed } from "./notices.js";
import { Refusal } from "./server.js";
import { onceShown } from "./turns.js";

export function onKey(event) {
  const amount = document.getElementById("amount");
  const isTyping =
    event.target !== amount && event.target.matches("textarea, select, input:not([type=checkbox])");
  if (!amount || isTyping || event.altKey || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  const take = (work) => {
    event.preventDefault();
    if (!event.repeat) work();
  };
  const clickNow = (control) => take(() => control.click());
  const inItsTurn = (selector, use) =>
    take(() => attempt(() => onceShown(() => withControl(selector, use))));

  if (event.ctrlKey || event.metaKey) {
    if (key === "z" || key === "y")
      inItsTurn(key === "y" || event.shiftKey ? "#redo" : "#undo", press);
  } else if (key === "escape") {
    amount.form.reset();
    showTargets();
    clearMissed();
  } else if (key === "enter" && (event.target === amount || event.target.name === "names")) {
    clickNow(document.getElementById(event.shiftKey ? "heal" : "hit"));
  } else if (/^[\dd+-]$/.test(key)) {
    amount.value ? amount.focus() : refocus(amount);
  } else if (event.shiftKey && key === "n") {
    inItsTurn("#owed button", (button) => button.focus());
  } else if (event.shiftKey && (key === "o" || key === "r")) {
    const name = picked().at(-1)?.value;
    const path = `${key === "o" ? "character" : "roll"}?${new URLSearchParams({ name })}`;
    take(() => name && attempt(() => openDialog(path)));
  } else if (/^[a-z?]$/.test(key)) {
    const shortcut = `${event.shiftKey && key !== "?" ? "Shift+" : ""}${key.toUpperCase()}`;
    const selector = `[aria-keyshortcuts="${shortcut}"]`;
    const box = document.querySelector(`input${selector}`);
    if (box) clickNow(box);
    else inItsTurn(`button${selector}`, press);
  }
}

function withControl(selector, use) {
  const control = document.querySelector(selector);
  if (!control) throw new Refusal(0, "That key has no row or button on the screen just now.");
  return use(control);
}
