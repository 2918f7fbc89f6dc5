// The one ordered line. Requests wait in one queue, go one at a time, and an answer comes with its
// screen. An intent keeps its id however often it is sent, so the handler counts it once.
//
// A transport has connect({ onOpen, onMessage, onClose }), send(text) and token().
// The document gets a "state" event when the state changes, and "line" when either that or the queue does.

const CHUNK_BYTES = 300_000;

// Each item is { message, label, upload, step }, and its step is one of:
//   queued    not sent yet            sent     on its way, or to be sent again on the next line
//   rolling   waits for a real die    stale    came too late, and waits to be sent again or cancelled
export const queue = [];
export let state = "starting"; // or live, offline, locked, quit

const asides = new Map();
let transport;
let clockOffset = null;

export class Refusal extends Error {
  constructor(message, offer) {
    super(message);
    this.offer = offer;
  }
}

// crypto.randomUUID needs HTTPS, which a laptop at the table does not have.
export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36).padStart(7, "0")).join("");

export const announce = (type, detail) => document.dispatchEvent(new CustomEvent(type, { detail }));
export const current = () => queue.find((item) => item.step !== "stale");
export const isAnswerDue = () => state === "live" && current()?.step === "sent";
const isIntent = (item) => Boolean(item.label);
const handlersClock = () => (clockOffset === null ? null : Date.now() / 1000 + clockOffset);

export function follow(chosen, onUpdate) {
  let isNewLine = false;
  transport = chosen;
  transport.connect({
    onOpen() {
      isNewLine = true;
      transport.send(JSON.stringify({ type: "hello", token: transport.token() }));
    },
    onClose: () => state === "locked" || setState("offline"),
    onMessage(text) {
      // A server that is quitting may still send a beat. Only one that has started again counts.
      if (state === "quit" && !isNewLine) return;
      isNewLine = false;
      const update = JSON.parse(text);
      clockOffset = update.now - Date.now() / 1000;
      if (update.is_locked) return setState("locked");
      onUpdate(update);
      if (update.answer) takeAnswer(update.answer);
      if (state !== "live") setState("live");
    },
  });
}

export function setState(next) {
  if (next === state || (state === "quit" && next !== "live")) return;
  state = next;
  asides.clear();
  const isLost = (item) => next === "locked" || (next === "offline" && !isIntent(item));
  for (const item of queue.filter(isLost)) {
    finish(item).reject(new Refusal("That needs the table, which is out of touch."));
  }
  announce("state");
  if (next === "live" && current()?.step === "sent") transmit(current());
  advance();
}

// Resolves to the answer, or to null if it was cancelled. With a label, it is an intent.
export function request(message, more = {}) {
  return new Promise((resolve, reject) => {
    const item = { ...more, message: { ...message, id: newId() }, step: "queued", resolve, reject };
    if (isIntent(item)) item.message.at = handlersClock();
    else if (state === "offline") throw new Refusal("That needs the table, which is out of touch.");
    queue.push(item);
    advance();
  });
}

// For what changes nothing, and is asked again if it is lost. Only the latest of a type is answered.
export function aside(message, onAnswer) {
  if (state !== "live") return;
  const id = newId();
  if (onAnswer) asides.set(message.type, { id, onAnswer });
  transport.send(JSON.stringify({ ...message, id }));
}

// The user has asked for it afresh, by a die or by "Send it now".
export function sendAgain(item, changes = {}) {
  if (item.step === "stale") queue.push(finish(item));
  Object.assign(item.message, changes, { at: handlersClock() });
  item.step = "queued";
  advance();
}

// What has been sent may have counted, and only the handler can say.
export function cancel(item) {
  if (item.step !== "sent") finish(item).resolve(null);
  else if (!item.isCancelled) {
    item.isCancelled = true;
    if (state === "live") transmit(item);
  }
  advance();
}

function finish(item) {
  queue.splice(queue.indexOf(item), 1);
  return item;
}

function advance() {
  const item = current();
  if (state === "live" && item?.step === "queued") transmit(item);
  announce("line");
}

function transmit(item) {
  const { message, upload = [] } = item;
  item.step = "sent";
  if (item.isCancelled) return transport.send(JSON.stringify({ type: "withdraw", id: message.id }));
  for (let start = 0; start < upload.length; start += CHUNK_BYTES) {
    transport.send(JSON.stringify({ type: "chunk", data: base64(upload.subarray(start, start + CHUNK_BYTES)) }));
  }
  transport.send(JSON.stringify(message), { isSlow: message.type === "fetch" });
}

const base64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

function takeAnswer(answer) {
  for (const { id, onAnswer } of asides.values()) if (id === answer.id) return onAnswer(answer);
  const item = current();
  if (item?.message.id !== answer.id || item.step !== "sent") return;
  const isUnplayed = answer.die || answer.is_stale || answer.is_withdrawn;
  if (item.isCancelled && isUnplayed) finish(item).resolve(null);
  else if (answer.is_stale) item.step = "stale";
  else if (answer.die) Object.assign(item, { step: "rolling", die: answer.die });
  else if (answer.refusal) finish(item).reject(new Refusal(answer.refusal, answer.offer));
  else finish(item).resolve({ ...answer, isTooLateToCancel: item.isCancelled });
  announce("answered", { request: item.message, answer });
  advance();
}
