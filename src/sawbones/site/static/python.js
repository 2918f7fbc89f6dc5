// Starts Python in the worker, from the files that the build put in python/.

import createPyodideModule from "../python/pyodide.asm.js";
import { loadPyodide } from "../python/pyodide.js";

const FOLDER = new URL("../python/", import.meta.url).href;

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

export function startPython(onBytes, env) {
  return new Promise((resolve, reject) => {
    watch(onBytes, reject);
    loadPyodide({
      indexURL: FOLDER,
      stdLibURL: `${FOLDER}python.zip`,
      lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
      createPyodideModule,
      env,
    }).then(resolve, reject);
  });
}

// An import cannot wait for a promise, so this request blocks, as only a worker's may.
export function fetchArchive(python, name) {
  const request = new XMLHttpRequest();
  request.open("GET", `${FOLDER}${name}.zip`, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  if (request.status !== 200) return undefined;
  python.FS.writeFile(`/lib/${name}.zip`, new Uint8Array(request.response), { canOwn: true });
  return `/lib/${name}.zip`;
}
