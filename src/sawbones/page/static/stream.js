// Follows the table for good: through sleep, lost Wi-Fi and a restarted server.

import { Refusal, answered, request, tokens, useToken } from "./server.js";

const SILENCE_MS = 12_000; // The server sends a heartbeat every five seconds.
let connection = new AbortController();
let wake = () => {};

export function reconnect() {
  connection.abort();
  wake();
}

export async function follow({ onScreen, onState }) {
  addEventListener("online", reconnect);
  addEventListener("offline", reconnect);
  // Browsers allow few connections to one server, so a hidden tab lets go of its own.
  document.addEventListener("visibilitychange", reconnect);
  for (let first = true; ; first = false) {
    connection = new AbortController();
    const state = document.hidden && !first ? "hidden" : await connect(onScreen, onState);
    if (state === "ended") continue;
    if (state !== "hidden") onState(state);
    await new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, state === "offline" ? 700 : 3000);
    });
  }
}

async function connect(onScreen, onState) {
  for (const token of tokens()) {
    useToken(token);
    let heard = false;
    let silence;
    const listen = () => {
      clearTimeout(silence);
      silence = setTimeout(() => {
        onState("offline");
        connection.abort();
      }, SILENCE_MS);
    };
    try {
      listen();
      const response = await request("/page/events", { signal: connection.signal });
      for await (const html of events(response, listen)) {
        heard = true;
        onState("live");
        // A result must not show while its dialog is still open, or its form still filled in.
        await answered();
        onScreen(html);
      }
    } catch (error) {
      if (error instanceof Refusal && error.status === 401) continue;
    } finally {
      clearTimeout(silence);
    }
    return heard ? "ended" : "offline";
  }
  return "locked";
}

// EventSource cannot send a token, so the stream is read by hand.
async function* events(response, onData) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let buffer = "";
  for (let chunk; !(chunk = await reader.read()).done;) {
    onData();
    const whole = (buffer + chunk.value).split("\n\n");
    buffer = whole.pop();
    const latest = whole.findLast((event) => event.startsWith("data: "));
    if (latest) yield latest.replace(/^data: /gm, "");
  }
}
