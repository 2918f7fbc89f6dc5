// Starts Python in the worker, from the files that the build put in python/.

import createPyodideModule from "../python/pyodide.asm.js";
import { loadPyodide } from "../python/pyodide.js";

const FOLDER = new URL("../python/", import.meta.url).href;
const PACKAGES = "/packages";

// Pyodide reports no progress, and waits for ever if its WebAssembly fails. So watch both steps.
function watch(onBytes, onFailure) {
  const [{ fetch }, { instantiateStreaming }] = [self, WebAssembly];
  const count = async (reader) => {
    for (let chunk; !(chunk = await reader.read()).done; ) onBytes(chunk.value.length);
  };
  self.fetch = async (url) => {
    const response = await fetch(url).catch(onFailure);
    if (!response.ok) onFailure(new TypeError(`${url}: ${response.status}`));
    count(response.clone().body.getReader()).catch(onFailure);
    return response;
  };
  WebAssembly.instantiateStreaming = async (fetching, imports) => {
    const [response, type] = [await fetching, "application/wasm"];
    // Not every host knows this type, and a browser compiles no other.
    const typed =
      response.headers.get("Content-Type") === type
        ? response
        : new Response(response.body, { headers: { "Content-Type": type } });
    return instantiateStreaming(typed, imports).catch(onFailure);
  };
}

async function load(env) {
  const [python, sawbones] = await Promise.all([
    loadPyodide({
      indexURL: FOLDER,
      stdLibURL: `${FOLDER}standard.zip`,
      lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
      createPyodideModule,
      env: { ...env, PYTHONPATH: PACKAGES },
    }),
    fetch(`${FOLDER}sawbones.zip`).then((response) => response.arrayBuffer()),
  ]);
  unpack(python, sawbones);
  return python;
}

function unpack(python, archive) {
  python.unpackArchive(archive, "zip", { extractDir: PACKAGES });
  python.pyimport("importlib").invalidate_caches();
}

export const startPython = (onBytes, env) =>
  new Promise((resolve, reject) => {
    watch(onBytes, reject);
    load(env).then(resolve, reject);
  });

// An import cannot wait for a promise, so this request blocks, as only a worker's may.
export function install(python, name) {
  const request = new XMLHttpRequest();
  request.open("GET", `${FOLDER}${name}.zip`, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return false;
  }
  if (request.status === 200) unpack(python, request.response);
  return request.status === 200;
}
