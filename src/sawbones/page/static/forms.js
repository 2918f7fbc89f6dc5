// Reads what is filled in and picked, as it was typed: the handler works out what it means.
// A field's name is its key in a command, and `values.hp` nests.

export function readForm(form, submitter) {
  const data = JSON.parse(form.dataset.do);
  const onlyChanges = "changes" in form.dataset;
  for (const field of form.elements) {
    if (!field.name || field.disabled || field.matches("button")) continue;
    if (onlyChanges ? !isChanged(field) : isEmpty(field)) continue;
    const value = field.type === "checkbox" ? field.checked : field.value.trim();
    const [, outer, inner] = field.name.match(/^([^.]+)\.(.+)$/) ?? [];
    if ("list" in field.dataset) (data[field.name] ??= []).push(field.value);
    else if (outer) (data[outer] ??= {})[inner] = value;
    else data[field.name] = value;
  }
  return { ...data, ...JSON.parse(submitter?.dataset.with ?? "{}") };
}

function isEmpty(field) {
  const isTick = field.type === "checkbox" || field.type === "radio";
  return (isTick && !field.checked) || !field.value.trim();
}

function isChanged(field) {
  if (field.type === "checkbox" || field.type === "radio") return field.checked !== field.defaultChecked;
  if (field.options) {
    return field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
  }
  return field.value !== field.defaultValue;
}

export const picked = () => [...document.querySelectorAll("[form=damage][name=names]:checked:enabled")];

export function showTargets() {
  const targets = document.getElementById("targets");
  const names = picked().map((box) => box.value);
  if (targets && targets.value !== names.join(", ")) targets.value = names.join(", ");
}

export const isFilled = (form) =>
  [...form.elements].some((field) => field.matches("input:not([type=search]), textarea, select") && isChanged(field));

export const isBarFilled = () => isFilled(document.getElementById("damage"));

export function clearBar() {
  document.getElementById("damage")?.reset();
  showTargets();
}
