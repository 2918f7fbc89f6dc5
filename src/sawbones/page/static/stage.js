// Shows a death check on every screen, without taking the focus from anyone.

let seen = null;

export function showStage() {
  const stage = document.querySelector(".stage");
  const entry = stage?.dataset.key ?? "";
  // A verdict from before this page was opened is old news, unless a choice still hangs on it.
  if (seen === null) seen = stage?.dataset.verdict === "pending" ? "" : entry;
  if (stage && entry !== seen && !stage.matches(":popover-open")) stage.showPopover();
}

export function dismissStage() {
  const stage = document.querySelector(".stage:popover-open");
  if (!stage) return false;
  seen = stage.dataset.key;
  stage.hidePopover();
  return true;
}
