// Points a player to a question that is out of view. Scrolling to it would move what is under a finger.

const notice = document.getElementById("needed");
const isInView = new Map();
const unseen = () => [...document.querySelectorAll(".phone .owed")].find((card) => isInView.get(card) === false);

function point() {
  const card = unseen();
  notice.hidden = !card;
  if (card) notice.firstChild.textContent = card.querySelector("p").textContent;
}

// Once seen, a card is pointed to no more: the player has scrolled on by choice.
const watcher = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) {
    isInView.set(target, isIntersecting);
    if (isIntersecting) watcher.unobserve(target);
  }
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

notice.addEventListener("click", () => unseen()?.scrollIntoView({ block: "center" }));
