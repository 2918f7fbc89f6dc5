// Keeps one whole version of the site for use offline. The build puts RELEASE above this.
// A new version waits, as browsers have it by default, until every tab of the old one is closed.
/* global RELEASE */

const { scope } = self.registration;
const CACHE = `${scope} ${RELEASE.version}`;

// A file that is missing or has another hash fails the install, so versions never mix.
async function install() {
  const requests = Object.entries(RELEASE.files).map(
    ([file, integrity]) => new Request(file, { integrity, cache: "no-cache" }),
  );
  await (await caches.open(CACHE)).addAll(requests);
}

async function activate() {
  const older = (await caches.keys()).filter((key) => key.startsWith(`${scope} `) && key !== CACHE);
  await Promise.all(older.map((key) => caches.delete(key)));
  await self.clients.claim();
}

async function answer(request) {
  const file = request.url.split(/[?#]/)[0].slice(scope.length) || "index.html";
  const kept = await caches.match(file, { cacheName: CACHE, ignoreVary: true });
  // Some hosts redirect index.html to its folder, and a browser opens no redirected response.
  if (kept?.redirected) return new Response(kept.body, kept);
  return kept ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
