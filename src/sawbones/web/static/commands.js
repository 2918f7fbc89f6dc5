// Sends a command, and asks for its physical dice one by one.

import { post } from "./server.js";
import { dismissStage } from "./stage.js";

export const COMMANDS = "/api/commands";
const die = document.getElementById("die");
const face = document.getElementById("die-face");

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
  Object.assign(face, { max: sides, value: "", placeholder: `1–${sides}` });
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
