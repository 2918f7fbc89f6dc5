// What a button or a form does: sends its intent, and tells what came of it.

import { closeDialog, dialog, openDialog } from "./dialog.js";
import { clearBar, isFilled, picked, readForm } from "./forms.js";
import { Refusal, isAnswerDue, queue, request, sendAgain, setState, state } from "./line.js";
import { tell, tellMissed } from "./notices.js";

const DOUBLE_TAP_MS = 500;
const QUICK_ANSWER_MS = 50;
const ON_ITS_WAY = "The same is on its way already, and counts once.";
const HIT_FLAGS = ["hazard", "nonphysical", "spare"];
let lastTap = {};

// Resolves to false if it was a second tap, or was cancelled.
export async function act(control, data, submitter) {
  const { to, confirm: question, needsNames, then, changes } = { ...control.dataset, ...submitter?.dataset };
  if (needsNames && !data.names) throw new Refusal(needsNames);
  if (changes !== undefined && JSON.stringify(data) === JSON.stringify(JSON.parse(control.dataset.do))) {
    throw new Refusal("Nothing is changed yet.");
  }
  const closes = dialog.contains(control) && !control.closest("[data-stay], #notices");
  const title = closes ? dialog.querySelector("h2") : null;
  const signature = JSON.stringify([to, data]);
  const earlier = repeated(signature, title);
  if (earlier && (earlier.isSlow || state !== "live")) tell([ON_ITS_WAY]);
  if (earlier) return false;
  const isDoubleTap = signature === lastTap.signature && performance.now() - lastTap.at < DOUBLE_TAP_MS;
  if ((isDoubleTap && !control.matches("#undo, #redo, form")) || (question && !confirm(question))) return false;
  const at = performance.now();
  const label = labelOf(submitter ?? control, data);
  const answer = await request({ type: "intent", to, data }, { label, signature, title });
  if (!answer) return false;
  lastTap = { signature, at };
  if (to === "quit") setState("quit");
  if (then) await openDialog(then);
  else if (title?.isConnected) closeDialog();
  tellResult(answer);
  return true;
}

// The same thing tapped again while it waits is the same intent. So is a dialog's second answer.
function repeated(signature, title) {
  const earlier = queue.find(
    (item) => item.signature === signature || (title && item.title === title && item.step !== "stale"),
  );
  if (earlier?.step === "stale") sendAgain(earlier);
  return earlier;
}

// For an action with no control of its own.
export async function perform(to, data = {}, { label = "Saving", upload } = {}) {
  const answer = await request({ type: "intent", to, data }, { label, upload });
  if (answer) tellResult(answer);
  return answer;
}

export async function submit(form, submitter) {
  const read = () => readForm(form, submitter);
  const data = read();
  const sent = JSON.stringify(data);
  if (data.command === "heal") for (const flag of [...HIT_FLAGS, "half"]) delete data[flag];
  if (form.id === "damage") return strike(form, data);
  if (form.elements.amount && !dialog.contains(form)) return sendAmount(form, data, submitter);
  // What has been typed since is the next command's.
  if (!(await act(form, data, submitter)) || JSON.stringify(read()) !== sent) return;
  form.reset();
  if (form.isConnected) form.querySelector("[autofocus]")?.focus({ preventScroll: true });
}

// The box empties at once, or on a slow line the next amount would be typed onto this one.
async function sendAmount(form, data, submitter) {
  const filled = [...form.querySelectorAll("input")].map((field) => [field, field.value, field.checked]);
  const sending = act(form, data, submitter);
  form.reset();
  try {
    await sending;
  } catch (error) {
    if (!isFilled(form)) for (const [field, value, checked] of filled) Object.assign(field, { value, checked });
    throw error;
  }
}

async function strike(form, data) {
  const flags = HIT_FLAGS.filter((flag) => data[flag]).map((flag) => `(${flag.replace("non", "not ")})`);
  const verb = data.command === "heal" ? "Heal" : "Hit";
  const label = [verb, data.names?.join(", "), data.amount, ...flags].filter(Boolean).join(" ");
  const signature = JSON.stringify([undefined, data]);
  const problem = !data.names ? form.dataset.needsNames : repeated(signature) && ON_ITS_WAY;
  const sending = !problem && request({ type: "intent", data }, { label, signature });
  if (sending && isAnswerDue()) clearBarSoon();
  else clearBar();
  if (problem) return tellMissed(label, problem);
  try {
    const answer = await sending;
    if (!answer) throw new Refusal("Called off, and not saved.");
    tellResult(answer);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tellMissed(label, error.message);
  }
}

// Nothing of this hit may run into the next, whatever its answer. Keys are held until then, so the
// bar can clear in the same frame as the result. A frame of its own would hold the answer up.
function clearBarSoon() {
  const done = new AbortController();
  const timer = setTimeout(clear, QUICK_ANSWER_MS);
  function clear() {
    done.abort();
    clearTimeout(timer);
    clearBar();
  }
  for (const type of ["line", "pointerdown"]) addEventListener(type, clear, { capture: true, signal: done.signal });
}

// A pick that outlived its dialog would be a target of the next hit.
export function openForPicks(wanted, names = picked().map((box) => box.value)) {
  const [name, given] = wanted.split("?");
  const query = new URLSearchParams(given);
  query.set(name === "character" ? "name" : "names", names.join("\n"));
  clearBar();
  return openDialog(`${name}?${query}`);
}

function labelOf(control, { amount, name, names = [name] }) {
  const words = control.cloneNode(true);
  for (const detail of words.querySelectorAll("small, .odds, option")) detail.remove();
  const text = control.getAttribute("aria-label") ?? words.textContent.replace(/\d+\s*$/, "");
  const who = [names].flat().filter((each) => each && !text.includes(each));
  const what = text.replace(/\s+/g, " ").trim() || "Your change";
  return [what, amount, who.length && `(${who.join(", ")})`].filter(Boolean).join(" ");
}

function tellResult({ lines = [], entry, isTooLateToCancel }) {
  if (isTooLateToCancel) return tell(["Too late to cancel: it had counted already.", ...lines], "refusal");
  // The GM's log is on the screen already, unless a dialog covers it.
  const isLogged = entry && document.getElementById("damage");
  tell(lines, isLogged ? (dialog.open ? "result logged" : "spoken") : "result");
}
