// Holds JavaScript to the oldest browsers. It goes by names, since it knows no types.

import { checker, entry, lacking, mdn } from "./support.js";

const { api, css, html, javascript } = mdn;
const { builtins } = javascript;

const INSTANCES = {
  crypto: api.Crypto,
  document: api.Document,
  globalThis: api.Window,
  navigator: api.Navigator,
  performance: api.Performance,
  screen: api.Screen,
  self: api.Window,
  window: api.Window,
};
const EVERYDAY = /^(HTML\w*Element|Element|Node|Document|URL\w*|Blob|Response|\w*Event\w*)$/;
const INTERFACES = [
  ...Object.values(builtins),
  ...Object.keys(api).flatMap((name) => (EVERYDAY.test(name) ? [api[name]] : [])),
];
const ALL_INTERFACES = [...Object.values(builtins), ...Object.values(api)];

// Phones reach the table over plain HTTP, where these are missing. MDN's data does not mark them.
const SECURE_ONLY = new Set([
  "caches",
  "crypto.randomUUID",
  "crypto.subtle",
  "navigator.clipboard",
  "navigator.locks",
  "navigator.serviceWorker",
  "navigator.share",
  "navigator.storage",
  "navigator.wakeLock",
]);

const globalFeature = (name) =>
  entry(api, name) ?? entry(builtins, name) ?? entry(api.Window, name);

function memberFeature(owner, name) {
  if (INSTANCES[owner] === api.Window) return globalFeature(name);
  return (
    entry(INSTANCES[owner], name) ??
    entry(entry(api, owner), `${name}_static`) ??
    entry(entry(builtins, owner), name)
  );
}

// A method of an unknown object is too new only if no interface has long had one of that name.
function methodFeature(name) {
  const among = (interfaces) => interfaces.map((each) => entry(each, name)).filter(Boolean);
  if (among(ALL_INTERFACES).every((feature) => lacking(feature).length))
    return among(INTERFACES)[0];
}

function isTested(node) {
  const { parent } = node;
  if (parent.type === "ChainExpression") return isTested(parent);
  if (parent.type === "LogicalExpression") return parent.left === node || isTested(parent);
  if (parent.optional) return (parent.object ?? parent.callee) === node;
  return parent.test === node || ["!", "typeof"].includes(parent.operator);
}

export default {
  meta: { schema: [{ enum: ["secure", "insecure"] }] },
  create(context) {
    const advice = "Do without it, or test for it in this file.";
    const check = checker(context, advice);
    const uses = [];
    const tested = new Set();

    function use(node, name, feature) {
      const word = name.split(".").at(-1);
      if (isTested(node)) tested.add(word);
      uses.push({ node, name, word, feature });
    }

    function checkSelectors(node, text) {
      for (const [selector, name] of text.matchAll(/::?([a-z-]{3,})/g))
        check({ node }, selector, entry(css.selectors, name));
    }

    return {
      MemberExpression(node) {
        const { object, property, computed, parent } = node;
        if (computed || property.type !== "Identifier") return;
        const { name } = property;
        if (object.type === "Identifier" && context.sourceCode.isGlobalReference(object)) {
          const feature = memberFeature(object.name, name);
          if (feature) return use(node, `${object.name}.${name}`, feature);
        }
        if (parent.callee === node) return use(node, name, methodFeature(name));
        const isData = (object.name ?? object.property?.name) === "dataset";
        if (!isData) use(node, name, entry(api.HTMLElement, name));
      },
      "BinaryExpression[operator='in'] > Literal.left": (node) => tested.add(node.value),
      "CallExpression[callee.property.name=/^(matches|closest|querySelector(All)?)$/] > *.arguments":
        (node) => checkSelectors(node, context.sourceCode.getText(node)),
      "CallExpression[callee.property.name=/^(set|toggle)Attribute$/] > Literal:first-child": (
        node,
      ) => check({ node }, node.value, entry(html.global_attributes, node.value)),
      "Literal[regex.pattern=/\\(\\?<[=!]/]": (node) =>
        check({ node }, "Lookbehind", javascript.regular_expressions.lookbehind_assertion),
      StaticBlock: (node) =>
        check({ node }, "A static block", javascript.classes.static.initialization_blocks),
      "Program:exit"() {
        for (const { name, references } of context.sourceCode.scopeManager.globalScope.variables)
          for (const { identifier } of references) use(identifier, name, globalFeature(name));
        for (const { node, name, word, feature } of uses) {
          if (tested.has(word)) continue;
          check({ node }, name, feature);
          if (context.options.includes("insecure") && SECURE_ONLY.has(name))
            context.report({ node, message: `${name} is missing over plain HTTP. ${advice}` });
        }
      },
    };
  },
};
