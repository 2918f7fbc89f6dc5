// Holds pages and templates to the oldest browsers, and hands their scripts and styles to ESLint.

import { checker, entry, mdn } from "./support.js";

const { elements, global_attributes: everywhere } = mdn.html;

// Hints, which a browser can ignore and lose nothing.
const HINTS = new Set([
  "autocapitalize",
  "autocorrect",
  "autofocus",
  "list",
  "spellcheck",
  "title",
]);

// Jinja is not HTML, so the rule reads the text and needs no tree.
export const parser = {
  parse(text) {
    const start = { line: 1, column: 0 };
    const place = { range: [0, text.length], loc: { start, end: start } };
    return { type: "Program", body: [], tokens: [], comments: [], ...place };
  },
};

export const processor = {
  preprocess(text) {
    const blocks = [...text.matchAll(/<(script|style)([^>]*)>(.+?)<\/\1>/gs)]
      .filter(([, , attributes, body]) => !/json|src=/.test(attributes) && !/\{[{%]/.test(body))
      .map(({ 1: tag, 3: body, index }) => ({
        text: text.slice(0, index).replace(/[^\n]/g, "") + body,
        filename: tag === "style" ? "inline.css" : "inline.js",
      }));
    return [text, ...blocks];
  },
  postprocess: (messages) => messages.flat(),
};

export default {
  create(context) {
    const { sourceCode } = context;
    const check = checker(context, "Do without it.");
    return {
      Program() {
        for (const { 1: tag, 2: rest, index } of sourceCode.text.matchAll(/<(\w+)([^>]*)>/g)) {
          const place = { loc: sourceCode.getLocFromIndex(index) };
          const element = entry(elements, tag);
          check(place, `<${tag}>`, element);
          if (rest.includes("importmap")) check(place, "importmap", element.type.importmap);
          const names = rest.replace(/"[^"]*"|\{[{%].*?[%}]\}/gs, " ").match(/[\w-]+/g) ?? [];
          for (const name of names.filter((name) => !HINTS.has(name)))
            check(place, name, entry(element, name) ?? entry(everywhere, name));
        }
      },
    };
  },
};
