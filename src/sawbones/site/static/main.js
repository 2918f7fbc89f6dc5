// The site's entry, in place of the page's own, which opens a socket.

import { start } from "./app.js";
import { tell } from "./notices.js";
import { live, transport } from "./transport.js";

// Only after the first screen, which the rest of the download must not hold up.
async function keepForOffline() {
  if (!navigator.serviceWorker.controller)
    navigator.serviceWorker.ready.then(() => tell(["Sawbones now works offline on this device."]));
  await navigator.serviceWorker.register("service-worker.js");
}

start(transport);
if ("serviceWorker" in navigator) live.then(keepForOffline).catch(console.error);
