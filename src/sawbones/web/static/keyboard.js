// The GM's keys: a letter picks a target, digits are the amount, Enter hits and Shift+Enter heals.

export function onKey(event) {
  const amount = document.getElementById("amount");
  const isTyping =
    event.target !== amount && event.target.matches("textarea, select, input:not([type=checkbox])");
  if (!amount || isTyping || event.altKey || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  const press = (selector) => {
    event.preventDefault();
    if (!event.repeat) document.querySelector(selector)?.click();
  };

  if (event.ctrlKey || event.metaKey) {
    if (key === "z" || key === "y") press(key === "y" || event.shiftKey ? "#redo" : "#undo");
  } else if (key === "escape") {
    amount.form.reset();
    showTargets();
  } else if (key === "enter" && (event.target === amount || event.target.name === "names")) {
    press(event.shiftKey ? "#heal" : "#hit");
  } else if (/^[\dd+-]$/.test(key)) {
    amount.focus();
  } else if (event.shiftKey && key === "n") {
    event.preventDefault();
    document.querySelector("#owed button")?.focus();
  } else if (event.shiftKey && (key === "o" || key === "r")) {
    event.preventDefault();
    const name = picked().at(-1)?.value;
    const path = `${key === "o" ? "character" : "roll"}?${new URLSearchParams({ name })}`;
    if (name) document.dispatchEvent(new CustomEvent("open-dialog", { detail: path }));
  } else if (/^[a-z?]$/.test(key)) {
    press(
      `[aria-keyshortcuts="${event.shiftKey && key !== "?" ? "Shift+" : ""}${key.toUpperCase()}"]`,
    );
  }
}

const picked = () => [...document.querySelectorAll("[form=damage][name=names]:checked:enabled")];

export function showTargets() {
  const targets = document.getElementById("targets");
  if (targets)
    targets.value = picked()
      .map((box) => box.value)
      .join(", ");
}
