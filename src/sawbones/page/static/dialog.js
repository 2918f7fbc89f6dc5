// The one dialog, drawn by the server and kept live while it is open. Also the odds beside choices.

import { morph } from "./morph.js";
import { placeNotices, tell } from "./notices.js";
import { Refusal, request } from "./server.js";

export const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");
let source = null;
let covered = { nodes: [] };
let latestDraw = 0;
let latestOdds = 0;

dialog.addEventListener("close", () => dialog.open || forget());
addEventListener("close", () => refocus(document.activeElement), true);

function forget() {
  source = null;
  body.replaceChildren();
  placeNotices();
}

// After any dialog, Chromium gives a field its focus back but not its caret, so it ignores keys.
export function refocus(field) {
  field.blur();
  field.focus({ preventScroll: true });
}

export function closeDialog() {
  latestDraw++;
  dialog.close();
  forget();
}

export async function openDialog(path) {
  const draw = ++latestDraw;
  const isSame = dialog.open && source?.split("?")[0] === path.split("?")[0];
  const before = source;
  source = null; // No refresh of the old dialog may overtake this one.
  try {
    const html = await (await request(`/page/dialog/${path}`)).text();
    if (draw !== latestDraw) return;
    isSame ? morph(body, html) : showDialog(html);
    source = path;
    fillOdds();
  } catch (error) {
    source = before;
    throw error;
  }
}

function showDialog(html) {
  latestDraw++;
  source = null;
  body.innerHTML = html;
  if (!dialog.open) dialog.showModal();
  body.scrollTop = 0;
  (body.querySelector("[autofocus]") ?? body.querySelector("h2")).focus();
  tell([]);
}

// A preview covers the form that it came from, which comes back just as it was typed.
export function showPreview(html) {
  if (source) covered = { source, nodes: [...body.childNodes] };
  covered.nodes.forEach((node) => node.remove());
  showDialog(html);
}

export function goBack() {
  body.replaceChildren(...covered.nodes);
  source = covered.source;
  body.querySelector("h2").focus();
}

export async function refreshDialog() {
  if (!source) return;
  const draw = ++latestDraw;
  try {
    const html = await (await request(`/page/dialog/${source}`)).text();
    if (draw === latestDraw && dialog.open) morph(body, html);
  } catch (error) {
    const isGone = error instanceof Refusal && error.status < 500;
    if (isGone && draw === latestDraw) closeDialog();
  }
}

export async function fillOdds() {
  const slots = [...document.querySelectorAll("[data-odds]")];
  if (!slots.length) return;
  const asked = ++latestOdds;
  const query = new URLSearchParams(slots.slice(0, 60).map((slot) => ["slot", slot.dataset.odds]));
  const lines = await request(`/page/odds?${query}`).then(
    (r) => r.json(),
    () => ({}),
  );
  if (asked === latestOdds)
    for (const slot of slots) slot.textContent = lines[slot.dataset.odds] ?? "";
}
