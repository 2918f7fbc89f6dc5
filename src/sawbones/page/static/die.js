// Asks for real dice one by one. The faces are kept with their intent, so a cut line loses none.

import { aside, cancel, current, sendAgain } from "./line.js";
import { placeNotices, tell } from "./notices.js";

export const prompt = document.getElementById("die");
const face = document.getElementById("die-face");
const problem = document.getElementById("die-problem");
let rolling = null;

document.addEventListener("line", () => {
  const item = current();
  if (rolling && rolling !== item) {
    rolling = null;
    prompt.close();
    placeNotices();
  }
  if (item?.step === "rolling" && (!rolling || face.readOnly)) ask(item);
});

function ask(item) {
  rolling = item;
  document.getElementById("die-prompt").textContent = item.die.prompt;
  Object.assign(face, { placeholder: `1–${item.die.sides}`, readOnly: false });
  clearFace();
  if (!prompt.open) prompt.showModal();
  face.focus({ preventScroll: true });
  placeNotices();
}

function clearFace(reason = "") {
  Object.assign(problem, { textContent: reason, hidden: !reason });
  face.setCustomValidity("");
  face.value = "";
}

// A letter is the start of the next hit, whose amount must not be taken for this die.
face.addEventListener("keydown", (event) => {
  if (!/^\p{L}$/u.test(event.key) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  face.setCustomValidity("This die comes first. Type its face, then the next hit again.");
});

face.form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (rolling?.step !== "rolling") return;
  const { sides } = rolling.die;
  const text = face.value.trim();
  const typed = text === "00" && sides === 100 ? 100 : /^\d+$/.test(text) && Number(text);
  const rollsRest = event.submitter?.value === "roll";
  if (!rollsRest && face.validity.customError) return clearFace(face.validationMessage);
  if (!rollsRest && !(typed >= 1 && typed <= sides)) return clearFace(`A d${sides} shows 1 to ${sides}.`);
  const { dice = [] } = rolling.message;
  sendAgain(rolling, rollsRest ? { roll_rest: true } : { dice: [...dice, typed] });
  face.readOnly = true;
});

prompt.addEventListener("close", () => rolling && !prompt.open && cancel(rolling));

// Another screen may have answered meanwhile.
export function recheckDie() {
  const item = rolling;
  if (item?.step !== "rolling") return;
  const intent = structuredClone(item.message);
  aside({ type: "recheck", intent }, ({ die, refusal }) => {
    if (item !== rolling || item.step !== "rolling" || item.message.at !== intent.at) return;
    if (die?.prompt === item.die.prompt) return;
    if (die) return ask(Object.assign(item, { die }));
    cancel(item);
    tell(["That die is no longer needed.", refusal].filter(Boolean));
  });
}
