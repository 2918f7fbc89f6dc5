// The token, and every request. A token travels in the link's fragment, which no server or log sees.

const RETRIES = 4;
const link = new URLSearchParams(location.hash.slice(1));

if (link.has("gm")) {
  localStorage.setItem("gm", link.get("gm"));
  history.replaceState(null, "", "/"); // Players can often see the GM's address bar.
}
addEventListener("hashchange", () => /(gm|join)=/.test(location.hash) && location.reload());

const joinToken = link.get("join");
const phoneKey = `phone:${joinToken}`;
let token = tokens()[0];
let latestAnswer;

// A phone falls back on the join link if the GM has taken its characters away.
export function tokens() {
  return joinToken
    ? [localStorage.getItem(phoneKey), joinToken].filter(Boolean)
    : [localStorage.getItem("gm") ?? ""];
}

export function useToken(next) {
  token = next;
}

export function keepPhoneToken(phoneToken) {
  localStorage.setItem(phoneKey, phoneToken);
}

export class Refusal extends Error {
  constructor(status, message, fix) {
    super(message);
    Object.assign(this, { status, fix });
  }
}

export async function request(path, options = {}) {
  const response = await fetch(path, { ...options, headers: { Authorization: `Bearer ${token}` } });
  if (response.ok) return response;
  const { error, fix } = await response
    .json()
    .catch(() => ({ error: "Sawbones could not do that." }));
  throw new Refusal(response.status, error, fix);
}

export function post(path, data) {
  const answer = postWithRetries(path, data);
  latestAnswer = answer.catch(() => {});
  return answer;
}

// Resolves when this page's latest post has its answer, or has had time enough.
export const answered = () => Promise.race([latestAnswer, pause(1000)]);

// Only what has a request id is tried again, since the server counts that once.
async function postWithRetries(path, data) {
  for (let attempt = 1; ; attempt++) {
    try {
      const signal = AbortSignal.timeout(30_000);
      return await (
        await request(path, { method: "POST", body: JSON.stringify(data), signal })
      ).json();
    } catch (error) {
      if (error instanceof Refusal || !data.request_id || attempt === RETRIES) throw error;
      await pause(300 * attempt);
    }
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
