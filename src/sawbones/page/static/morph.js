// Updates the page in place, so that focus, typed text, ticks and open folds all stay.

const keyOf = (node) => node.nodeType === 1 && (node.id || node.dataset.key);

export function morph(container, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(container, template.content);
}

function morphChildren(parent, wanted) {
  const keyed = new Map();
  const plain = [];
  for (const node of parent.childNodes)
    keyOf(node) ? keyed.set(keyOf(node), node) : plain.push(node);

  const pairs = [...wanted.childNodes].map((next) => {
    if (keyOf(next)) {
      const old = keyed.get(keyOf(next));
      return [old?.nodeName === next.nodeName ? old : null, next];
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
    else parent.insertBefore(old ?? next, cursor);
    if (old && !old.isEqualNode(next)) morphNode(old, next);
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
