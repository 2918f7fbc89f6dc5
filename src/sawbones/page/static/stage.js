// Shows each death check once, in turn, on every screen.

const seen = new Set();
let story = { campaign: null, newsAfter: 0, lastShown: 0 };

export const openStage = () => document.querySelector(".stage[open]");

// A verdict from before the page was opened is old news, unless a choice still hangs on it.
// One that came while the line was down is not, so only another story starts afresh.
export function beginAfter([campaign, entry]) {
  if (campaign === story.campaign && entry >= story.lastShown) return;
  seen.clear();
  story = { campaign, newsAfter: entry, lastShown: entry };
}

const isNews = ({ id, dataset }) =>
  !seen.has(id) && (Number(dataset.entry) > story.newsAfter || dataset.verdict === "waiting");

export function showNextStage() {
  if (document.querySelector(".stage[open], #die[open]")) return;
  const stage = [...document.querySelectorAll("dialog.stage")].find(isNews);
  if (!stage) return;
  seen.add(stage.id);
  story.lastShown = Math.max(story.lastShown, Number(stage.dataset.entry));
  stage.showModal();
  // The focus is on no button, so that a key that was meant for the table accepts no death.
  stage.tabIndex = -1;
  stage.focus({ preventScroll: true });
}

export const isRevealed = (stage) =>
  (stage.querySelector(".verdict")?.getAnimations() ?? []).every(({ playState }) => playState === "finished");
