// Updates the page in place, so that focus, typed text, ticks and open folds all stay.
// A screen comes as parts: HTML by element id, where <template data-part="ID"> stands for another.

const parts = new Map();
const isPlaceholder = (node) => node.nodeName === "TEMPLATE";
const keyOf = (node) => node.nodeType === 1 && (node.dataset.part || node.id || node.dataset.key);

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function morph(container, html) {
  morphChildren(container, parse(html));
}

export function patch(container, changed) {
  const entries = Object.entries(changed);
  for (const [id, html] of entries) html === null ? parts.delete(id) : parts.set(id, html);
  for (const [id, html] of entries) {
    const old = html !== null && document.getElementById(id);
    if (old) morphPart(old, parse(html).firstElementChild);
  }
  if (!document.getElementById("view")) container.replaceChildren(filled(parse(parts.get("view"))));
}

function morphPart(old, next) {
  if (old.nodeName === next.nodeName) morphNode(old, next);
  else old.replaceWith(filled(next));
}

// The node, with its parts in place of their placeholders.
function filled(node) {
  if (isPlaceholder(node)) return filled(parse(parts.get(node.dataset.part)).firstElementChild);
  for (const inner of node.querySelectorAll?.("template") ?? []) inner.replaceWith(filled(inner));
  return node;
}

function morphChildren(parent, wanted) {
  const keyed = new Map();
  const plain = [];
  for (const node of parent.childNodes) keyOf(node) ? keyed.set(keyOf(node), node) : plain.push(node);

  const pairs = [...wanted.childNodes].map((next) => {
    if (keyOf(next)) {
      const old = keyed.get(keyOf(next));
      return [old && (isPlaceholder(next) || old.nodeName === next.nodeName) ? old : null, next];
    }
    const index = plain.findIndex((old) => old.nodeName === next.nodeName);
    return [index < 0 ? null : plain.splice(index, 1)[0], next];
  });

  const kept = new Set(pairs.map(([old]) => old));
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();

  let cursor = parent.firstChild;
  for (const [old, next] of pairs) {
    // Moving a node would blur it, so the others move around the one with the focus.
    if (old && (old === cursor || old.contains(document.activeElement))) cursor = old.nextSibling;
    else parent.insertBefore(old ?? filled(next), cursor);
    if (old && !isPlaceholder(next) && !old.isEqualNode(next)) morphNode(old, next);
  }
}

function morphNode(old, next) {
  if (old.nodeType !== 1) {
    old.nodeValue = next.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!next.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (!next.dataset.odds) morphChildren(old, next);
}
