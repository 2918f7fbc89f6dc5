// Sends commands: asks for physical dice one by one, and makes a double tap count once.

import { post } from "./server.js";

const DOUBLE_TAP_MS = 500;
const die = document.getElementById("die");
const face = document.getElementById("die-face");
let last = {};

// Resolves to the result, or to null if it was a second tap or the roll was called off.
export async function send(path, command) {
  const text = JSON.stringify(command);
  const isRepeat = text === last.text && (last.open || performance.now() - last.at < DOUBLE_TAP_MS);
  if (isRepeat) return null;
  const sending = (last = { text, at: performance.now(), open: true });
  try {
    return await withDice(path, { ...command, request_id: newId(), dice: [], ask: "as-set" });
  } catch (error) {
    last = {};
    throw error;
  } finally {
    sending.open = false;
  }
}

// Typed damage clears its own field, so a second one is always meant.
export function allowRepeat() {
  last = {};
}

async function withDice(path, sending) {
  for (;;) {
    const answer = await post(path, sending);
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
