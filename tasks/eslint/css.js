// Holds CSS to the oldest browsers. What is newer needs a fallback before it, or @supports.

import { checker, entry, lacking, mdn } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = mdn.css;

const UNITS = [
  [/^dv/, types.length.viewport_percentage_units_dynamic],
  [/^lv/, types.length.viewport_percentage_units_large],
  [/^sv/, types.length.viewport_percentage_units_small],
  [/^cq/, types.length.container_query_length_units],
];
const FUNCTIONS = [types, types.color, types.image, types.gradient, types["easing-function"]];

// A browser can ignore these and lose nothing, or MDN's data on them is about flex layout alone.
const HINTS = /^(-webkit-|-moz-|@page|align-content|break-|cursor|resize)/;

export default {
  create(context) {
    const { sourceCode } = context;
    const report = checker(context, "Give a fallback before it, or put it in @supports.");
    const siblings = (declaration) => [...(sourceCode.getParent(declaration).children ?? [])];
    const declarationOf = (node) =>
      sourceCode.getAncestors(node).findLast(({ type }) => type === "Declaration");

    function check(node, name, ...feature) {
      const isGuarded = sourceCode.getAncestors(node).some(({ name }) => name === "supports");
      if (!isGuarded && !HINTS.test(name.replace(/^:/, "")))
        report({ loc: node.loc }, name, ...feature);
    }

    // With a variable in play, a browser takes the new value unread, and the fallback is lost.
    function checkValue(node, name, feature) {
      const declaration = declarationOf(node);
      const all = declaration ? siblings(declaration) : [];
      const hasFallback = all
        .slice(0, all.indexOf(declaration))
        .some(({ property }) => property === declaration.property);
      if (!hasFallback || /^--|var\(/.test(sourceCode.getText(declaration)))
        check(node, name, feature);
    }

    const checkFunction = (node, name, checkIt) =>
      checkIt(node, `${name}()`, FUNCTIONS.map((table) => entry(table, name)).find(Boolean));
    const unit = (name) =>
      UNITS.find(([pattern]) => pattern.test(name))?.[1] ?? entry(types.length, name);
    const checkSelector = (node) => check(node, `:${node.name}`, entry(selectors, node.name));

    return {
      Atrule: (node) => check(node, `@${node.name}`, entry(atRules, node.name)),
      Feature: (node) => check(node, node.name, entry(atRules.media, node.name)),
      FeatureRange: (node) => check(node, "A range in a media query", atRules.media.range_syntax),
      "Rule Rule, Rule Atrule": (node) => check(node, "Nesting", selectors.nesting),
      PseudoClassSelector: checkSelector,
      PseudoElementSelector: checkSelector,
      Declaration(node) {
        const prefixes = ["-webkit-", "-moz-"].filter((prefix) =>
          siblings(node).some(({ property }) => property === prefix + node.property),
        );
        check(node, node.property, entry(properties, node.property), prefixes);
      },
      // The value of a custom property comes unparsed.
      "Declaration Raw"(node) {
        for (const [, name] of node.value.matchAll(/([a-z-]+)\(/g))
          checkFunction(node, name, check);
        for (const [, name] of node.value.matchAll(/\b\d+([a-z]+)\b/g))
          check(node, name, unit(name));
      },
      Function: (node) => checkFunction(node, node.name, checkValue),
      Dimension: (node) => checkValue(node, node.unit, unit(node.unit)),
      "Declaration > Value > Identifier"(node) {
        const { property } = declarationOf(node);
        // A browser without the property has been reported already, or has it under a prefix.
        if (!lacking(entry(properties, property)).length)
          checkValue(node, `${property}: ${node.name}`, entry(properties[property], node.name));
      },
    };
  },
};
