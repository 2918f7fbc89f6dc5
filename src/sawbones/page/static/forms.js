// Reads what is filled in and picked. A field's name is its key in a command; `values.hp` nests.

export function readForm(form, submitter) {
  const data = JSON.parse(form.dataset.do);
  const onlyChanges = "changes" in form.dataset;
  for (const field of form.elements) {
    if (!field.name || field.disabled || field.matches("button")) continue;
    if (onlyChanges ? !isChanged(field) : isEmpty(field)) continue;
    if ("list" in field.dataset) (data[field.name] ??= []).push(field.value);
    else put(data, field.name, valueOf(field));
  }
  return { ...data, ...JSON.parse(submitter?.dataset.with ?? "{}") };
}

function isEmpty(field) {
  const isTick = field.type === "checkbox" || field.type === "radio";
  return (isTick && !field.checked) || !field.value.trim();
}

function isChanged(field) {
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (field.options) return !field.selectedOptions[0].defaultSelected;
  return field.value !== field.defaultValue;
}

function valueOf(field) {
  const text = field.value.trim();
  if (field.type === "checkbox") return field.checked;
  if (field.dataset.as === "numbers") return (text.match(/\d+/g) ?? []).map(Number);
  if (field.dataset.as === "uses") return usesIn(text);
  const isNumber = field.type === "number" || field.dataset.as === "number";
  return isNumber && text ? Number(text) : text;
}

// "Adaptable 4, Rage: 2". What has no number is sent as it is, for the server to explain.
function usesIn(text) {
  const items = text
    .split(/[,;]/)
    .map((item) => item.trim())
    .filter(Boolean);
  return Object.fromEntries(
    items.map((item) => {
      const [, name, uses] = item.match(/^(.+?)[\s:]+(\d+)$/) ?? [];
      return name ? [name, Number(uses)] : [item, "no number"];
    }),
  );
}

function put(data, name, value) {
  const [, outer, inner] = name.match(/^([^.]+)\.(.+)$/) ?? [];
  if (outer) (data[outer] ??= {})[inner] = value;
  else if (name === "new-ability") addAbilities(data, value);
  else data[name] = value;
}

function addAbilities(data, uses) {
  for (const [name, most] of Object.entries(uses)) (data.values ??= {})[`max-${name}`] = most;
}

export const picked = () => [
  ...document.querySelectorAll("[form=damage][name=names]:checked:enabled"),
];

export function showTargets() {
  const targets = document.getElementById("targets");
  if (targets)
    targets.value = picked()
      .map((box) => box.value)
      .join(", ");
}

export function clearBar() {
  document.getElementById("damage").reset();
  showTargets();
}
