// The GM's keys: a letter picks a target, digits are the amount, Enter hits and Shift+Enter heals.

import { press } from "./actions.js";
import { openDialog, refocus } from "./dialog.js";
import { clearBar, picked } from "./forms.js";
import { attempt, clearMissed, tellMissed } from "./notices.js";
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
  const inItsTurn = (selector, use, ifAbsent) =>
    take(() => attempt(() => onceShown(() => use(found(selector, ifAbsent)))));

  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    const verb = key === "y" || event.shiftKey ? "redo" : "undo";
    if (verb === "undo" && amount.value) take(clearBar);
    else inItsTurn(`#${verb}`, press, `There is nothing to ${verb}.`);
  } else if (key === "escape") {
    clearBar();
    clearMissed();
  } else if (key === "enter" && (event.target === amount || event.target.name === "names")) {
    clickNow(document.getElementById(event.shiftKey ? "heal" : "hit"));
  } else if (/^[\dd+-]$/.test(key)) {
    amount.value ? amount.focus() : refocus(amount);
  } else if (event.shiftKey && key === "n") {
    inItsTurn("#owed button", (button) => button.focus(), "Nothing needs you.");
  } else if (event.shiftKey && (key === "o" || key === "r")) {
    const name = picked().at(-1)?.value;
    const path = `${key === "o" ? "character" : "roll"}?${new URLSearchParams({ name })}`;
    take(() => name && attempt(() => openDialog(path)));
  } else if (/^[a-z?]$/.test(key)) {
    const shortcut = `${event.shiftKey && key !== "?" ? "Shift+" : ""}${key.toUpperCase()}`;
    const selector = `[aria-keyshortcuts="${shortcut}"]`;
    const box = document.querySelector(`input${selector}`);
    if (box && !box.disabled) clickNow(box);
    else if (shortcut.includes("+") || key === "?")
      inItsTurn(`button${selector}`, press, `The button for ${shortcut} is not on offer just now.`);
    else {
      const reason = box ? `${box.value} is dead.` : "No row has that letter.";
      take(() => tellMissed(shortcut, new Refusal(0, reason)));
    }
  }
}

function found(selector, ifAbsent) {
  const control = document.querySelector(selector);
  if (!control) throw new Refusal(0, ifAbsent);
  return control;
}
