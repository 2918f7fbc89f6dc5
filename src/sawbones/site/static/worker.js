// Runs the page's handler. No reply leaves here until what it reports has been stored.

import { install, startPython } from "./python.js";
import { OutOfDate, StoredFolder, readStored } from "./folder.js";

const HOME = "/campaigns";
const otherTabs = new BroadcastChannel("sawbones");
let python, handler;
let latest; // What the page last said of its browser, and the campaign that it is on.
let folder; // None if the browser lets the site store nothing.
let turn = Promise.resolve();
let isOutOfDate = false;
let isGreeted = false; // Until then the page may not have loaded.

function inTurn(task) {
  turn = turn.then(task).catch((error) => {
    postMessage({ failure: { name: error.name, message: error.message } });
    return new Promise(() => {}); // Nothing more may run on what the failure left.
  });
}

function call(method, ...given) {
  const replies = handler[method](...given);
  try {
    return replies.toJs();
  } finally {
    replies.destroy();
  }
}

function send(replies) {
  latest = { ...latest, wantsSample: handler.is_sample, title: handler.title };
  if (isGreeted) postMessage({ replies, isSample: latest.wantsSample, title: latest.title });
}

const describeBrowser = () => JSON.stringify({ ...latest.browser, is_blocked: !folder });

async function start() {
  otherTabs.onmessage = () => {
    if (!isOutOfDate) inTurn(followOtherTab);
    isOutOfDate = true;
  };
  const reading = readStored().catch(() => {});
  python = await startPython((bytes) => postMessage({ bytes }), { SAWBONES_HOME: HOME });
  const stored = await reading;
  if (stored) (folder = new StoredFolder(python.FS, HOME)).load(stored);
  const sawbones = python.pyimport("sawbones.site.start");
  handler = sawbones.start((name) => install(python, name), describeBrowser(), latest.wantsSample, latest.title ?? "");
}

async function store() {
  try {
    if (await folder?.commit()) otherTabs.postMessage("stored");
  } catch (error) {
    if (!(error instanceof OutOfDate) || (await readStored()).revision) throw error;
    folder.forgetStored();
    await store();
  }
}

function whyNotStored(error) {
  if (error instanceof OutOfDate) return "other-tab";
  if (error.pyodide_fatal_error) return "crashed";
  if (error instanceof python.ffi.PythonError) return "fault";
  return error.name === "QuotaExceededError" ? "full" : "refused";
}

async function receive(text) {
  let replies = [];
  isGreeted = true;
  try {
    replies = call("receive", text);
    await store();
  } catch (error) {
    console.error(error);
    // The reader of workbooks aborts on a huge sheet, and here it has no process of its own.
    if (error.pyodide_fatal_error) await start();
    else folder?.load(await readStored());
    replies = call("not_stored", text, whyNotStored(error), python.toPy(replies));
  }
  send(replies);
  await folder?.commitCopies().catch(console.error);
}

async function followOtherTab() {
  isOutOfDate = false;
  folder?.load(await readStored());
  send(call("refresh"));
}

self.onmessage = ({ data }) =>
  inTurn(() => {
    if (data.text) return receive(data.text);
    latest = { ...latest, ...data };
    return handler ? send(call("browser_changed", describeBrowser())) : start();
  });
