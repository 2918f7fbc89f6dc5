// What surrounds the damage bar: picking a whole list, half marks, and the small screens' menu.

import { picked, showTargets } from "./forms.js";

const root = document.documentElement;
const halfOf = (pick) => pick.closest(".line").querySelector("[name=half]");

function showPicks() {
  root.toggleAttribute("data-picked", picked().length > 0);
  showTargets();
}

function pick(box, isPicked) {
  box.checked = isPicked;
  if (!isPicked) halfOf(box).checked = false;
}

// A second press clears the list.
function pickAll(list) {
  const boxes = [...document.querySelectorAll(`#${list} .line:not(.away) .pick:enabled`)];
  const isWhole = boxes.every((box) => box.checked);
  for (const box of boxes) pick(box, !isWhole);
  showPicks();
}

// Whoever takes half is a target, so one tap on the mark does both.
addEventListener(
  "change",
  ({ target }) => {
    const box = target.closest(".line")?.querySelector(".pick");
    if (!box) return;
    pick(box, box.checked || target.checked);
    showPicks();
    if (target !== box && matchMedia("(pointer: fine)").matches && !target.matches(":focus-visible"))
      document.getElementById("amount").focus();
  },
  true,
);

// A blast dealt from the bar ends open rerolls too, so it asks as the blast's dialog does.
addEventListener(
  "submit",
  (event) => {
    if (event.target.id !== "damage" || event.submitter?.id === "heal") return;
    const waitedFor = JSON.parse(document.getElementById("owed").dataset.waitedFor);
    const picks = picked();
    const names = picks.map((box) => box.value).filter((name) => waitedFor.includes(name));
    if (!names.length || (picks.length === 1 && !halfOf(picks[0]).checked)) return;
    if (confirm(`Deal it without waiting? ${names.join(", ")} may still reroll the save.`)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

document.addEventListener("click", ({ target }) => {
  const list = target.closest("[data-pick]")?.dataset.pick;
  if (list) pickAll(list);
  root.toggleAttribute("data-menu", target.matches(".menu") && !root.hasAttribute("data-menu"));
});
document.addEventListener("reset", () => setTimeout(showPicks));
document.addEventListener("drawn", showPicks);
