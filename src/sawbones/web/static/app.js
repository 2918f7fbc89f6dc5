// Wires the page. Markup says what a control does:
//   data-do        a command, on a button or a form (sent to data-to, if that is given)
//   data-dialog    a dialog to open; on a form, with its fields as the query
//   data-then      a dialog to open once the command is done; data-stay keeps this one open
//   data-upload    where a file or a text goes; data-download, a file to fetch

import { allowRepeat, send } from "./commands.js";
import { closeDialog, dialog, fillOdds, openDialog, refreshDialog, showDialog } from "./dialog.js";
import { readForm } from "./forms.js";
import { onKey, showTargets } from "./keyboard.js";
import { morph } from "./morph.js";
import { attempt, tell } from "./notices.js";
import { Refusal, keepPhoneToken, post, request } from "./server.js";
import { dismissStage, showStage } from "./stage.js";
import { follow, reconnect } from "./stream.js";

const screen = document.getElementById("screen");
const COMMANDS = "/api/commands";

async function act(control, data) {
  const path = control.dataset.to ?? COMMANDS;
  if (control.dataset.confirm && !confirm(control.dataset.confirm)) return false;
  if (control.dataset.needsNames && !data.names) throw new Refusal(0, control.dataset.needsNames);
  if ("changes" in control.dataset && !data.values && !data.settings) throw new Refusal(0, "Nothing is changed yet.");
  const isCommand = path === COMMANDS || path.startsWith("/page/");
  const answer = await (isCommand ? send : post)(path, data);
  if (!answer) return false;
  if (path === "/api/claims") {
    keepPhoneToken(answer.token);
    reconnect();
  }
  if (control.dataset.then) await openDialog(control.dataset.then);
  else if (dialog.contains(control) && !control.closest("[data-stay]")) closeDialog();
  // The GM's log is on the screen already, unless a dialog covers it.
  const isInView = document.getElementById("undo") && !dialog.open;
  tell(answer.entry?.lines.slice(0, 6).map((line) => line.text) ?? [], isInView ? "spoken" : "result");
  return true;
}

async function submit(form, submitter) {
  const data = readForm(form, submitter);
  if (data.command === "heal") for (const flag of ["hazard", "nonphysical", "spare"]) delete data[flag];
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

async function upload(path, body, filename) {
  const response = await request(`${path}?${new URLSearchParams({ filename })}`, { method: "POST", body });
  if (path.startsWith("/page/")) showDialog(await response.text());
  else closeDialog();
}

async function download({ download: path, as }) {
  const href = URL.createObjectURL(await (await request(`/api/files/${path}`)).blob());
  if (as) Object.assign(document.createElement("a"), { href, download: as }).click();
  else open(href);
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function withQuery(form) {
  const [name] = form.dataset.dialog.split("?");
  return `${name}?${new URLSearchParams(new FormData(form))}`;
}

function setTheme(theme) {
  localStorage.setItem("theme", theme);
  document.documentElement.dataset.theme = theme;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const onStage = button?.closest(".stage") && button.dataset.do;
  if (!onStage && event.detail && dismissStage()) return event.preventDefault();
  if (event.target === dialog) return closeDialog();
  if (!button) return;
  // The second click of a double click may land on whatever has taken the first one's place.
  if (event.detail > 1 && button.id !== "undo" && button.id !== "redo") return event.preventDefault();
  const { dataset } = button;
  if (dataset.do) attempt(() => act(button, JSON.parse(dataset.do)));
  else if (dataset.dialog) attempt(() => openDialog(dataset.dialog));
  else if (dataset.download) attempt(() => download(dataset));
  else if (dataset.show) document.getElementById(dataset.show).scrollIntoView({ behavior: "smooth" });
  else if (dataset.theme) setTheme(dataset.theme);
  else if (dataset.copy) navigator.clipboard.writeText(document.getElementById(dataset.copy).value).then(() => tell(["Copied."]));
  else if ("close" in dataset) dismissStage() || button.closest("dialog").close();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (form.dataset.do) attempt(() => submit(form, event.submitter));
  else if (form.dataset.upload) attempt(() => upload(form.dataset.upload, form.elements.text.value, "pasted.txt"));
  else if (form.dataset.dialog) attempt(() => openDialog(withQuery(form)));
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[form=damage][name=names]")) {
    showTargets();
    if (document.activeElement !== target || !target.matches(":focus-visible")) document.getElementById("amount").focus();
  } else if (target.files?.length) {
    const [file] = target.files;
    attempt(() => upload(target.dataset.upload, file, file.name)).then(() => (target.value = ""));
  } else if (target.dataset.do && target.value) {
    const data = { ...JSON.parse(target.dataset.do), [target.name]: target.value };
    attempt(() => act(target, data)).then(() => (target.value = ""));
  } else if ("redraw" in target.dataset) {
    attempt(() => openDialog(withQuery(target.form)));
  }
});

document.addEventListener("keydown", (event) => {
  const isForStage = event.target.closest(".stage") || ["Tab", "Shift"].includes(event.key);
  if ((event.key === "Escape" || !isForStage) && dismissStage() && event.key === "Escape") return event.preventDefault();
  onKey(event);
});
document.addEventListener("open-dialog", ({ detail }) => attempt(() => openDialog(detail)));

setTheme(localStorage.getItem("theme") ?? "auto");
follow({
  onScreen(html) {
    morph(screen, html);
    showTargets();
    showStage();
    refreshDialog().then(fillOdds);
  },
  onState(state) {
    document.body.dataset.state = state;
    document.getElementById("offline").hidden = state !== "offline";
    document.getElementById("locked").hidden = state !== "locked";
    if (state !== "locked") return;
    screen.replaceChildren();
    closeDialog();
  },
});
