// The one dialog, drawn by the handler and kept live while it is open. Also the odds beside choices.

import { announce, aside, request, state } from "./line.js";
import { morph } from "./morph.js";
import { placeNotices, tell } from "./notices.js";

const ODDS_DELAY_MS = 40;
export const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");
let path = ""; // Of the dialog that is open. A preview has none.
let covered = { nodes: [] };
let oddsTimer;

dialog.addEventListener("close", () => dialog.open || !body.firstChild || closeDialog());
addEventListener("close", () => refocus(document.activeElement), true);

document.addEventListener("state", () => {
  if (state !== "live") return;
  if (path) watch(path);
  noteDrawn();
});

function watch(wanted) {
  path = wanted;
  aside({ type: "watch", dialog: path });
}

// After any dialog, Chromium gives a field its focus back but not its caret, so it ignores keys.
export function refocus(field) {
  field.blur();
  field.focus({ preventScroll: true });
}

export function closeDialog() {
  watch("");
  dialog.close();
  body.replaceChildren();
  placeNotices();
}

export async function openDialog(wanted) {
  const wasOpen = dialog.open;
  const { html } = await request({ type: "open", dialog: wanted });
  // The dialog that led here was closed while this one was on its way.
  if (wasOpen && !dialog.open) return closeDialog();
  const isSame = dialog.open && path.split("?")[0] === wanted.split("?")[0];
  watch(wanted);
  isSame ? redrawDialog([path, html]) : show(html);
}

export function redrawDialog([drawn, html]) {
  if (drawn !== path) return;
  if (html === null) return closeDialog();
  const focused = document.activeElement;
  morph(body, html);
  if (!focused.isConnected) body.querySelector("[autofocus][data-pad]")?.focus({ preventScroll: true });
  noteDrawn();
}

function show(html) {
  body.innerHTML = html;
  if (!dialog.open) dialog.showModal();
  body.scrollTop = 0;
  (body.querySelector("[autofocus]") ?? body.querySelector("h2")).focus();
  tell([]);
  noteDrawn();
}

// A preview covers the form that it came from, which comes back just as it was typed.
export function showPreview(html) {
  if (path) covered = { path, nodes: [...body.childNodes] };
  watch("");
  covered.nodes.forEach((node) => node.remove());
  show(html);
}

export function goBack() {
  body.replaceChildren(...covered.nodes);
  watch(covered.path);
  body.querySelector("h2").focus();
  noteDrawn();
}

export function noteDrawn() {
  dialog.classList.toggle("wide", Boolean(body.querySelector("h2.wide")));
  announce("drawn");
  // They wait a little, so that every other screen gets its update first.
  clearTimeout(oddsTimer);
  oddsTimer = setTimeout(fillOdds, ODDS_DELAY_MS);
}

function fillOdds() {
  const slots = [...document.querySelectorAll("[data-odds]")];
  if (!slots.length) return;
  aside({ type: "odds", slots: slots.map((slot) => slot.dataset.odds) }, ({ odds = {} }) => {
    for (const slot of slots) {
      const line = odds[slot.dataset.odds] ?? "";
      if (slot.textContent !== line) slot.textContent = line;
    }
  });
}
