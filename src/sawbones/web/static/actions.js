// What a button or a form does: sends its command, and tells what came of it.

import { allowRepeat, send } from "./commands.js";
import { closeDialog, dialog, openDialog } from "./dialog.js";
import { readForm } from "./forms.js";
import { showTargets } from "./keyboard.js";
import { tell } from "./notices.js";
import { Refusal, keepPhoneToken, post } from "./server.js";
import { reconnect } from "./stream.js";

const COMMANDS = "/api/commands";

export async function act(control, data) {
  const path = control.dataset.to ?? COMMANDS;
  if (control.dataset.confirm && !confirm(control.dataset.confirm)) return false;
  if (control.dataset.needsNames && !data.names) throw new Refusal(0, control.dataset.needsNames);
  if ("changes" in control.dataset && !data.values) throw new Refusal(0, "Nothing is changed yet.");
  const answer = await (path === COMMANDS ? send : post)(path, data);
  if (!answer) return false;
  if (path === "/api/claims") {
    keepPhoneToken(answer.token);
    reconnect();
    scrollTo(0, 0);
  }
  if (control.dataset.then) await openDialog(control.dataset.then);
  else if (dialog.contains(control) && !control.closest("[data-stay]")) closeDialog();
  // The GM's log is on the screen already, unless a dialog covers it.
  const isInView = document.getElementById("undo") && !dialog.open;
  tell(
    answer.entry?.lines.slice(0, 6).map((line) => line.text) ?? [],
    isInView ? "spoken" : "result",
  );
  return true;
}

export async function submit(form, submitter) {
  const data = readForm(form, submitter);
  if (data.command === "heal")
    for (const flag of ["hazard", "nonphysical", "spare"]) delete data[flag];
  if (form.id === "damage") return strike(form, data);
  if (!(await act(form, data))) return;
  form.reset();
  if (form.isConnected) form.querySelector("[autofocus]")?.focus();
}

async function strike(form, data) {
  // The bar clears at once, so that the next hit can be typed while this one is saved.
  const { amount } = form.elements;
  const typed = amount.value;
  const ticked = [...form.elements].filter((field) => field.checked);
  form.reset();
  showTargets();
  allowRepeat();
  let done = false;
  try {
    done = await act(form, data);
  } finally {
    if (!done && !amount.value) {
      amount.value = typed;
      for (const box of ticked) box.checked = true;
      showTargets();
    }
  }
}
