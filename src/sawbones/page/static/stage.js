// Shows each death check once, in turn, on every screen.

const seen = new Set();
let newsAfter = 0;

export const openStage = () => document.querySelector(".stage[open]");

// A verdict from before the page was opened is old news, unless a choice still hangs on it.
export function beginAfter([campaign, entry]) {
  if (seen.has(campaign)) return;
  seen.clear();
  seen.add(campaign);
  newsAfter = entry;
}

const isNews = ({ id, dataset }) =>
  !seen.has(id) && (Number(dataset.entry) > newsAfter || dataset.verdict === "waiting");

export function showNextStage() {
  if (document.querySelector(".stage[open], #die[open]")) return;
  const stage = [...document.querySelectorAll("dialog.stage")].find(isNews);
  if (!stage) return;
  seen.add(stage.id);
  stage.showModal();
  // The focus is on no button, so that a key that was meant for the table accepts no death.
  stage.tabIndex = -1;
  stage.focus({ preventScroll: true });
}

export const isRevealed = (stage) =>
  (stage.querySelector(".verdict")?.getAnimations() ?? []).every(({ playState }) => playState === "finished");
