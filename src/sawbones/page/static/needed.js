// Points a player to a question that is out of view. Scrolling to it would move what is under a finger.

import { closeDialog, dialog } from "./dialog.js";

const notice = document.getElementById("needed");
const isInView = new Map();
// Once seen, a card is pointed to no more: the player has moved on by choice.
const seen = new WeakSet();
const unseen = () =>
  [...document.querySelectorAll(".phone .owed")].find((card) => isInView.has(card) && !seen.has(card));

function point() {
  for (const [card, isOnScreen] of isInView) if (isOnScreen && !dialog.open) seen.add(card);
  const card = unseen();
  notice.hidden = !card;
  if (card) notice.firstChild.textContent = card.querySelector("p").textContent;
}

const watcher = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) isInView.set(target, isIntersecting);
  point();
});

document.addEventListener("drawn", () => {
  for (const card of isInView.keys()) {
    if (card.isConnected) continue;
    watcher.unobserve(card);
    isInView.delete(card);
  }
  for (const card of document.querySelectorAll(".phone .owed")) if (!isInView.has(card)) watcher.observe(card);
  if (!notice.hidden) point();
});

dialog.addEventListener("close", point);

notice.addEventListener("click", () => {
  const card = unseen();
  if (dialog.open) closeDialog();
  card?.scrollIntoView({ block: "center" });
});
