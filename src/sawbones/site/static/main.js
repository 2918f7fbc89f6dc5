// The site's entry, in place of the page's own, which opens a socket.

import { start } from "./app.js";
import { tell } from "./notices.js";
import { live, transport } from "./transport.js";

// It comes at any moment, and must not take the place of a result or a refusal.
function tellOffline() {
  if (document.getElementById("toast").hasChildNodes()) setTimeout(tellOffline, 1000);
  else tell(["Sawbones now works offline on this device."]);
}

// Only after the first screen, which the rest of the download must not hold up.
async function keepForOffline() {
  if (!navigator.serviceWorker.controller) navigator.serviceWorker.ready.then(tellOffline);
  await navigator.serviceWorker.register("service-worker.js");
}

start(transport);
if ("serviceWorker" in navigator) live.then(keepForOffline).catch(console.error);
