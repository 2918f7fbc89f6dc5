// The steps of the site's build that need Node: bytecode made by Pyodide itself, and the icons.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [packages, root, site, picture] = process.argv.slice(2);
const require = createRequire(join(packages, "package.json"));

// Node would print the line that threw, and all of Pyodide is on one line.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const python = await require("pyodide").loadPyodide({ env: { SAWBONES_HOME: "/campaigns" } });
python.mountNodeFS("/wheels", join(packages, "wheels"));
python.mountNodeFS("/checkout", root);
python.mountNodeFS("/site", site);
python.runPython(readFileSync(new URL("bundle.py", import.meta.url), "utf8"));
writeFileSync(picture, python.runPython("main()"));

const { initWasm, Resvg } = require("@resvg/resvg-wasm");
await initWasm(readFileSync(require.resolve("@resvg/resvg-wasm/index_bg.wasm")));
// The saw stays inside the middle, since a home screen may cut the corners off.
const saw = readFileSync(join(site, "static", "icon.svg"), "utf8");
const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 72 72">
  <rect width="72" height="72" fill="#2a211b"/>
  ${saw.replace("<svg", '<svg x="12" y="20" width="48" height="32"')}
</svg>`;
for (const size of [192, 512]) {
  const image = new Resvg(icon, { fitTo: { mode: "width", value: size } }).render();
  writeFileSync(join(site, "static", `icon-${size}.png`), image.asPng());
}
