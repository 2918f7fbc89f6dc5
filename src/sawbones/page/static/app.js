// Wires the page. Markup says what a control does:
//   data-do        a command, on a button or a form; with data-to, the data of that action
//   data-dialog    a dialog to open; on a form, with its fields as the query; with data-picked, for the picks
//   data-then      a dialog to open once the command is done; data-stay keeps this one open
//   data-upload    what a file or a text is for; data-reread sends it again with another query
//   data-download  a file to fetch, saved by the name in data-as, or else opened
// The document gets "drawn" after each change to the screen or the dialog.

import { act, openForPicks, submit } from "./actions.js";
import "./bar.js";
import { closeDialog, dialog, goBack, noteDrawn, openDialog, redrawDialog } from "./dialog.js";
import { recheckDie } from "./die.js";
import { copy, download, reread, upload } from "./files.js";
import { isFilled, readForm, showTargets } from "./forms.js";
import "./keyboard.js";
import { follow, state } from "./line.js";
import { morph, patch } from "./morph.js";
import "./needed.js";
import { attempt, placeNotices, withdrawOffer } from "./notices.js";
import "./pad.js";
import { beginAfter, isRevealed, openStage, showNextStage } from "./stage.js";
import { recall, remember } from "./storage.js";
import { playSoon } from "./typeahead.js";

const REPEAT_MS = 250;
const SEARCH_DELAY_MS = 200;
const screen = document.getElementById("screen");
let lastClick = {};
let pressedOn = null;
let searchTimer;

function withQuery(form) {
  const [name] = form.dataset.dialog.split("?");
  return `${name}?${new URLSearchParams(new FormData(form))}`;
}

function setTheme(theme) {
  remember("theme", theme);
  document.documentElement.dataset.theme = theme;
}

const BUTTONS = {
  do: (button) => act(button, JSON.parse(button.dataset.do)),
  dialog: ({ dataset }) => ("picked" in dataset ? openForPicks : openDialog)(dataset.dialog),
  download: ({ dataset }) => download(dataset),
  reread: ({ dataset }) => reread(dataset.reread),
  theme: ({ dataset }) => setTheme(dataset.theme),
  show: ({ dataset }) => document.getElementById(dataset.show).scrollIntoView(),
  back: goBack,
  close: (button) => button.closest("dialog").close(),
  copy,
};

// The second click of a double click may land on whatever has taken the first one's place.
// A browser counts slow clicks as one run too, and on Undo and Redo each of those is meant.
function isSecondClick({ detail, timeStamp }, button) {
  const isMeant = button?.matches("#undo, #redo") && button.id === lastClick.id && timeStamp - lastClick.at > REPEAT_MS;
  lastClick = { id: button?.id, at: timeStamp };
  return detail > 1 && !isMeant;
}

const isHalfWritten = () => [...dialog.querySelectorAll("form")].some(isFilled);

addEventListener("pointerdown", ({ target }) => (pressedOn = target), true);

document.addEventListener("click", (event) => {
  const { target } = event;
  const button = target.closest("button");
  if (isSecondClick(event, button)) return button && event.preventDefault();
  const kind = button && Object.keys(BUTTONS).find((name) => name in button.dataset);
  if (kind) attempt(() => BUTTONS[kind](button));
  // A drag that began in a field and ended outside is a click on the backdrop too.
  else if (target === dialog && pressedOn === dialog && !isHalfWritten()) closeDialog();
  else if (openStage()?.contains(target) && isRevealed(openStage())) openStage().close();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (form.dataset.upload) {
    const text = form.dataset.do ? JSON.stringify(readForm(form)) : form.elements.text.value;
    attempt(() => upload(form.dataset.upload, new Blob([text])));
  } else if (form.dataset.do) {
    attempt(() => submit(form, event.submitter));
  } else if (form.dataset.dialog) {
    attempt(() => openDialog(withQuery(form)));
  }
});

// Enter on a tick would press the form's first button, which is seldom the one that was meant.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" || !target.matches("dialog :is([type=checkbox], [type=radio])")) return;
  if (target.form?.querySelectorAll("button:not([type=button])").length > 1) event.preventDefault();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[form=damage][name=names]")) {
    showTargets();
    const isByTab = document.activeElement === target && target.matches(":focus-visible");
    if (!isByTab && !matchMedia("(pointer: coarse)").matches) {
      document.getElementById("amount").focus({ preventScroll: true });
    }
  } else if (target.files?.length && target.dataset.upload) {
    const [file] = target.files;
    attempt(() => upload(target.dataset.upload, file, { filename: file.name })).then(() => (target.value = ""));
  } else if (target.dataset.do && target.value) {
    const data = { ...JSON.parse(target.dataset.do), [target.name]: target.value };
    attempt(() => act(target, data)).then(() => (target.value = ""));
  } else if ("reread" in target.dataset) {
    attempt(() => reread({ [target.name]: target.value }));
  } else if ("redraw" in target.dataset && target.type !== "search") {
    attempt(() => openDialog(withQuery(target.form)));
  }
});

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[type=search][data-redraw]")) return;
  clearTimeout(searchTimer);
  const search = () => target.isConnected && attempt(() => openDialog(withQuery(target.form)));
  searchTimer = setTimeout(search, SEARCH_DELAY_MS);
});

function afterDialogs() {
  showNextStage();
  placeNotices();
  playSoon();
}
addEventListener("close", afterDialogs, true);

document.addEventListener("state", () => {
  document.body.dataset.state = state;
  for (const id of ["offline", "locked", "quit"]) document.getElementById(id).hidden = state !== id;
  if (state === "live") recheckDie();
  if (state !== "locked" && state !== "quit") return;
  for (const id of ["screen", "banner", "problem"]) document.getElementById(id).replaceChildren();
  closeDialog();
});

function onUpdate({ parts, opened, dialog: redrawn, banner, problem }) {
  if (opened) beginAfter(opened);
  if (banner !== undefined) morph(document.getElementById("banner"), banner);
  if (problem !== undefined) document.getElementById("problem").textContent = problem;
  if (parts) {
    patch(screen, parts);
    placeNotices();
    showTargets();
    withdrawOffer();
    recheckDie();
    noteDrawn();
    // After the answer has been acted on, which may close a dialog or a die's prompt first.
    queueMicrotask(() => queueMicrotask(afterDialogs));
    // A browser heeds autofocus only once, and a new campaign's form comes later.
    if (document.getElementById("welcome")) requestAnimationFrame(focusWelcome);
  }
  if (redrawn) redrawDialog(redrawn);
}

function focusWelcome() {
  if (document.activeElement !== document.body) return;
  document.querySelector("#welcome [autofocus]")?.focus({ preventScroll: true });
}

export function start(transport) {
  if (!document.getElementById("too-old").hidden) return;
  setTheme(recall("theme") ?? "auto");
  follow(transport, onUpdate);
}
