// The oldest browsers that the page works in, and what MDN's data says that they lack.

import { createRequire } from "node:module";

export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari: 15.4, safari_ios: 15.4, chrome: 100, chrome_android: 100, firefox: 115 };

function holdsFrom(version, statement, prefixes) {
  const { version_added, version_removed, flags, prefix, alternative_name } = statement;
  if (flags || alternative_name || (prefix && !prefixes.includes(prefix))) return false;
  const number = (text) => parseFloat(String(text).replace("≤", ""));
  return number(version_added) <= version && !(number(version_removed) <= version);
}

// The browsers that lack a feature. `prefixes` are those under which the code also gives it.
export function lacking(feature, prefixes = []) {
  const support = feature?.__compat?.support;
  if (!support) return [];
  return Object.entries(OLDEST)
    .filter(([id, version]) => ![support[id]].flat().some((s) => holdsFrom(version, s, prefixes)))
    .map(([id, version]) => `${mdn.browsers[id].name} ${version}`);
}

// Gives a rule its `check(place, name, feature)`. `place` is `{ node }` or `{ loc }`.
export function checker(context, advice) {
  return (place, name, feature, prefixes) => {
    const browsers = lacking(feature, prefixes).join(", ");
    if (browsers) context.report({ ...place, message: `${name} is not in ${browsers}. ${advice}` });
  };
}

// MDN's tables are plain objects, and code may well use a name such as `constructor`.
export function entry(table, name) {
  return table && Object.hasOwn(table, name) ? table[name] : undefined;
}
