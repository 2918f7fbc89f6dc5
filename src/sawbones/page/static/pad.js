// The number pad with dice, which fingers get instead of the system keyboard.
// It serves any input with data-pad. The GM's is docked under the damage bar; elsewhere a copy
// opens below the field's dialog, or at the foot of the screen.

const fingers = matchMedia("(pointer: coarse)");
const ENDS_IN_A_DIE = /d\d+$/;
const WHOLE_DIE = /d(4|6|8|10|12|20)$/;
let floating = null;
let field = null;
// The pad's first key replaces a value that the page had filled in.
let isUntouched = false;
let wasDie = false;

function open(input) {
  const model = document.getElementById("pad");
  if (!fingers.matches || !model || input.id === "amount") return;
  floating ??= model.cloneNode(true);
  floating.removeAttribute("id");
  floating.classList.add("floating");
  floating.dataset.keys = input.dataset.pad;
  (input.closest("dialog") ?? document.body).append(floating);
  if (field !== input) wasDie = false;
  field = input;
  isUntouched = input.value === input.defaultValue;
  input.scrollIntoView({ block: "nearest" });
  markFoot();
}

// Notices move to the top while a pad has the foot of the screen.
function markFoot() {
  const isTaken = Boolean(field ?? document.getElementById("amount"));
  document.documentElement.toggleAttribute("data-pad-below", isTaken);
}

// On a short screen, the docked pad shows only from a tap on the amount until the hit.
const setTyping = (isTyping) => document.documentElement.toggleAttribute("data-typing", isTyping);

function close() {
  floating?.remove();
  field = null;
  markFoot();
}

// After a whole die, a digit or another die adds to it: d6 then 3 is d6+3, never d63.
function typed(text, key) {
  if (key === "rub") return text.replace(wasDie ? ENDS_IN_A_DIE : /.$/, "");
  const adds = key.startsWith("d") ? ENDS_IN_A_DIE.test(text) : wasDie && /^\d/.test(key);
  return text + (adds ? "+" : "") + key;
}

function press(button) {
  const isDocked = !button.closest(".floating");
  const input = isDocked ? document.getElementById("amount") : field;
  const replaces = !isDocked && isUntouched && button.value !== "rub";
  input.value = typed(replaces ? "" : input.value, button.value);
  isUntouched = false;
  wasDie = ENDS_IN_A_DIE.test(button.value) || (button.value === "rub" && WHOLE_DIE.test(input.value));
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

// Keeps the focus, and so the caret, in the field.
addEventListener("mousedown", (event) => event.target.closest(".pad") && event.preventDefault());

// The page changes shape only after a tap has landed, so that it lands where it was aimed.
addEventListener(
  "click",
  (event) => {
    const { target } = event;
    if (target.closest(".pad")) {
      event.stopPropagation();
      if (target.matches("button")) press(target);
      return;
    }
    if (target.id === "amount" || !target.closest("#damage")) setTimeout(setTyping, 0, target.id === "amount");
    if (target.matches("[data-pad]")) setTimeout(open, 0, target);
    else if (floating?.parentNode === document.body) setTimeout(close);
  },
  true,
);
addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-pad]")) setTimeout(() => target.isConnected && open(target), 20);
  else if (target.matches("textarea, [type=text], [type=search]")) setTimeout(close);
});
addEventListener("close", close, true);
document.addEventListener("reset", () => {
  wasDie = false;
  setTyping(false);
});
document.addEventListener("drawn", () => (field && !field.isConnected ? close() : markFoot()));
