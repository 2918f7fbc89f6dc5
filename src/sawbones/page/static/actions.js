// What a button or a form does: sends its command, and tells what came of it.

import { COMMANDS, send } from "./commands.js";
import { closeDialog, dialog, openDialog } from "./dialog.js";
import { clearBar, readForm } from "./forms.js";
import { tell, tellMissed } from "./notices.js";
import { Refusal, keepPhoneToken, post } from "./server.js";
import { reconnect } from "./stream.js";
import { expectEntry, inTurn } from "./turns.js";

const DOUBLE_TAP_MS = 500;
const HIT_FLAGS = ["hazard", "nonphysical", "spare"];
let lastTap = {};

// Resolves to false if it was a second tap, or was called off.
export async function tap(control, data) {
  const order = orderFrom(control, data);
  const text = JSON.stringify([order.to, data]);
  const isSoon = lastTap.isOpen || performance.now() - lastTap.at < DOUBLE_TAP_MS;
  const isAnswered = lastTap.isOpen && order.titleToClose?.isSameNode(lastTap.titleToClose);
  if ((text === lastTap.text && isSoon) || isAnswered) return false;
  if (order.confirm && !confirm(order.confirm)) return false;
  const thisTap = (lastTap = { ...order, text, at: performance.now(), isOpen: true });
  let isDone = false;
  try {
    isDone = await inTurn(() => carryOut(order));
  } finally {
    thisTap.isOpen = false;
    if (!isDone) thisTap.text = null;
  }
  return isDone;
}

// For a key, which has its turn already and is meant every time.
export function press({ dataset }) {
  if (dataset.dialog) return openDialog(dataset.dialog);
  return carryOut({ data: JSON.parse(dataset.do) });
}

export async function submit(form, submitter) {
  const data = readForm(form, submitter);
  if (data.command === "heal") for (const flag of HIT_FLAGS) delete data[flag];
  if (form.id === "damage") return strike(form, data);
  if (!(await tap(form, data))) return;
  form.reset();
  if (form.isConnected) form.querySelector("[autofocus]")?.focus();
}

// Read at once, since an update may redraw the control before its turn or its answer comes.
function orderFrom(control, data) {
  const { dataset } = control;
  if (dataset.needsNames && !data.names) throw new Refusal(0, dataset.needsNames);
  if ("changes" in dataset && !data.values) throw new Refusal(0, "Nothing is changed yet.");
  const closes = dialog.contains(control) && !control.closest("[data-stay]");
  return { ...dataset, data, titleToClose: closes ? dialog.querySelector("h2") : null };
}

async function carryOut({ to = COMMANDS, data, then, titleToClose }) {
  const answer = await (to === COMMANDS ? send(data) : post(to, data));
  if (!answer) return false;
  if (answer.entry) expectEntry(answer.entry.id);
  if (to === "/api/claims") {
    keepPhoneToken(answer.token);
    reconnect();
    scrollTo(0, 0);
  }
  if (then) await openDialog(then);
  else if (titleToClose?.isConnected) closeDialog();
  // The GM's log is on the screen already, unless a dialog covers it.
  const isInView = document.getElementById("undo") && !dialog.open;
  tell(
    answer.entry?.lines.slice(0, 6).map((line) => line.text) ?? [],
    isInView ? "spoken" : "result",
  );
  return true;
}

// The bar clears at once and stays clear, so that nothing of this hit can run into the next.
async function strike(form, data) {
  clearBar();
  try {
    const order = orderFrom(form, data);
    if (!(await inTurn(() => carryOut(order)))) throw new Refusal(0, "Called off, and not saved.");
  } catch (error) {
    const verb = data.command === "heal" ? "Heal" : "Hit";
    const flags = HIT_FLAGS.filter((flag) => data[flag]).map((flag) => `(${flag})`);
    const words = [verb, data.names?.join(", "), data.amount, ...flags];
    tellMissed(words.filter(Boolean).join(" "), error);
  }
}
