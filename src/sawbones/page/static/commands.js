// Sends a command, and asks for its physical dice one by one.

import { post } from "./server.js";
import { dismissStage } from "./stage.js";

export const COMMANDS = "/api/commands";
const die = document.getElementById("die");
const face = document.getElementById("die-face");
const problem = document.getElementById("die-problem");

// A letter is the start of the next hit, whose amount must not be taken for this die.
face.addEventListener("keydown", (event) => {
  if (!/^[a-z]$/i.test(event.key) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  face.setCustomValidity("This die comes first. Type its face, then the next hit again.");
});
face.addEventListener("invalid", (event) => {
  event.preventDefault();
  const { customError } = face.validity;
  clearFace(customError ? face.validationMessage : `A d${face.max} shows 1 to ${face.max}.`);
});

function clearFace(reason = "") {
  Object.assign(problem, { textContent: reason, hidden: !reason });
  face.setCustomValidity("");
  face.value = "";
}

// Resolves to the result, or to null if the roll was called off.
export async function send(command) {
  const sending = { ...command, request_id: newId(), dice: [], ask: "as-set" };
  for (;;) {
    const answer = await post(COMMANDS, sending);
    if (!answer.prompt) return answer;
    const rolled = await askDie(answer);
    if (rolled === null) return null;
    if (rolled === "roll") sending.ask = false;
    else sending.dice.push(rolled);
  }
}

function askDie({ prompt, sides }) {
  document.getElementById("die-prompt").textContent = prompt;
  Object.assign(face, { max: sides, placeholder: `1–${sides}` });
  clearFace();
  dismissStage();
  die.showModal();
  return new Promise((resolve) => {
    die.onclose = () => die.open || resolve(null);
    face.form.onsubmit = (event) => {
      event.preventDefault();
      resolve(event.submitter?.value === "roll" ? "roll" : face.valueAsNumber);
      die.close();
    };
  });
}

// crypto.randomUUID needs HTTPS, which a laptop at the table does not have.
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
