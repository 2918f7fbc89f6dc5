// The line to the server, kept up for good: through sleep, lost Wi-Fi and a restart.
// A token travels in the link's fragment, which no server or log sees.

import { newId } from "./line.js";
import { recall, remember } from "./storage.js";

const SILENCE_MS = 6000; // The server sends a beat every two seconds.
const PATIENCE_MS = 60_000; // A file that is on its way down holds the beats back.
const RETRY_MS = [200, 500, 1000, 2000];
const link = new URLSearchParams(location.hash.slice(1));
const ownToken = link.has("join") ? phoneToken(link.get("join")) : gmToken(link.get("gm"));
let socket;
let watch = () => {};

addEventListener("hashchange", () => /(gm|join)=/.test(location.hash) && location.reload());

function gmToken(given) {
  // Players can often see the GM's address bar.
  if (given && remember("gm", given)) history.replaceState(null, "", location.pathname);
  return given ?? recall("gm") ?? "";
}

// A phone makes its token before it claims anyone, so that no answer has to bring it back.
function phoneToken(joinToken) {
  const made = recall(`phone:${joinToken}`) ?? `${joinToken}.${newId()}`;
  remember(`phone:${joinToken}`, made);
  return made;
}

export const token = () => ownToken;

export function send(text, { isSlow = false } = {}) {
  socket.send(text);
  if (isSlow) watch(PATIENCE_MS);
}

export function connect({ onOpen, onMessage, onClose }) {
  let timer;
  let drops = 0;
  let heardAt = Date.now();
  const after = (ms, work) => {
    clearTimeout(timer);
    timer = setTimeout(work, ms);
  };
  watch = (ms) => after(ms, drop);

  function open() {
    let messages = 0;
    socket = new WebSocket(new URL("line", location.href).href.replace(/^http/, "ws"));
    socket.onopen = onOpen;
    socket.onclose = drop;
    socket.onmessage = ({ data }) => {
      // A line that is refused ends after one message.
      if (messages++) drops = 0;
      heardAt = Date.now();
      watch(SILENCE_MS);
      onMessage(data);
    };
    watch(2 * SILENCE_MS);
  }

  function drop() {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    after(RETRY_MS[drops++] ?? RETRY_MS.at(-1), open);
    onClose();
  }

  addEventListener("offline", drop);
  // A phone's timers sleep with it, so on waking they have not yet noticed the silence.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || Date.now() - heardAt < SILENCE_MS) return;
    drops = 0;
    drop();
  });
  open();
}
