// Keys typed while an answer is on its way are held, and played on the screen that it brings.
// So none is lost as a dialog opens or closes, and none acts on a screen that is out of date.

import { dialog } from "./dialog.js";
import { prompt } from "./die.js";
import { current, isAnswerDue, state } from "./line.js";
import { topDialog } from "./notices.js";
import { isRevealed, openStage } from "./stage.js";

const TABBABLE = "a[href], button, input, select, textarea, summary, [tabindex]";
const held = [];
const setAside = []; // Until a roll or a death check is over.
let typingIn = null;

const isText = ({ key }) => key.length === 1;
const isShortcut = ({ ctrlKey, metaKey, key, code }) =>
  (ctrlKey || metaKey) && /^[zy] | Key[ZY]$/i.test(`${key} ${code}`);

addEventListener("focusin", ({ target }) => target.closest(".stage") || (typingIn = target.matches("input")));

addEventListener(
  "keydown",
  (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.isComposing);
    const canWait = isPlain ? isText(event) || /^(Enter|Backspace|Tab|Escape)$/.test(event.key) : isShortcut(event);
    if (!event.isTrusted || !canWait) return;
    const stage = prompt.open ? null : openStage();
    if (stage) return onStageKey(event, stage);
    if (!isAnswerDue() && !held.length && (prompt.open || !setAside.length)) return;
    // Whatever is slow, Escape gets out of its dialog.
    if (event.key === "Escape" && current()?.isSlow) return drop();
    hold(event, held);
  },
  true,
);

function hold(event, keys) {
  event.preventDefault();
  event.stopImmediatePropagation();
  if (!event.repeat) keys.push(event);
}

// Once its verdict shows, any key clears a death check. Typing then goes on where it was.
function onStageKey(event, stage) {
  const isPress = event.key === "Enter" || event.key === " ";
  if (event.key === "Tab" || event.key === "Escape" || (isPress && event.target.matches("button"))) return;
  const isTyping = !isPress || setAside.length || held.length || (typingIn && !isRevealed(stage));
  setAside.push(...held.splice(0));
  hold(event, isTyping ? setAside : []);
  if (isRevealed(stage) && !event.repeat) stage.close();
}

function drop() {
  held.length = setAside.length = 0;
}

// What was typed for a dialog that never came, or never closed, must not land anywhere else.
document.addEventListener("refused", drop);
document.addEventListener("line", () => {
  if (state !== "live" && dialog.open) drop();
  playSoon();
});

export function playSoon() {
  if (held.length || setAside.length) setTimeout(play);
}

function play() {
  if (prompt.open) setHitsAside();
  else if (!isAnswerDue()) held.unshift(...setAside.splice(0));
  while (held.length && !isAnswerDue() && (prompt.open || !openStage())) press(held.shift());
}

// A hit typed ahead is no face for a die. It waits until the roll is over.
function setHitsAside() {
  const keys = held.splice(0);
  while (keys.length) {
    const run = keys.splice(0, keys.findIndex(({ key }) => key === "Enter") + 1 || keys.length);
    (run.some(({ key }) => /^\p{L}$/u.test(key)) ? setAside : held).push(...run);
  }
}

// A browser does nothing of its own for a key that a script presses.
function press({ key, code, shiftKey, ctrlKey, metaKey }) {
  const struck = { key, code, shiftKey, ctrlKey, metaKey };
  const event = new KeyboardEvent("keydown", { ...struck, bubbles: true, cancelable: true });
  if (!document.activeElement.dispatchEvent(event) || ctrlKey || metaKey) return;
  const target = document.activeElement;
  const isButton = target.matches("button, summary");
  if (key === "Escape") topDialog()?.close();
  else if (key === "Tab") tab(target, shiftKey ? -1 : 1);
  else if (key === "Backspace") document.execCommand("delete");
  else if (key === " " && (isButton || target.matches("[type=checkbox], [type=radio]"))) target.click();
  else if (key !== "Enter") document.execCommand("insertText", false, key);
  else if (target.matches("textarea")) document.execCommand("insertLineBreak");
  else if (isButton) target.click();
  else [...(target.form?.elements ?? [])].find(({ type }) => type === "submit")?.click();
}

function tab(from, step) {
  const stops = [...(topDialog() ?? document).querySelectorAll(TABBABLE)].filter(
    (stop) => stop === from || (stop.tabIndex >= 0 && !stop.disabled && stop.getClientRects().length),
  );
  const next = stops.at((stops.indexOf(from) + step) % stops.length);
  next.focus();
  if (next.matches("input")) next.select();
}
