// This service worker lets the site's page open with no network. It asks the network first,
// so that a new player arrives as soon as it would without it. It never touches a puzzle file,
// because source.js keeps those, and only after it has verified them.

// lotgen fills these in for each site.
const SETTINGS = { version: "", scripts: [""] };
// After this many milliseconds, a stored copy is served in the place of an answer that hangs.
const PATIENCE = 4000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = worker.registration.scope;
// One origin may hold several sites, and they all share its caches.
const FAMILY = `lotgen player ${SITE} `;
const CACHE = FAMILY + SETTINGS.version;
// The site's owner may edit these two at any time, so each visit stores them again.
const EDITABLE = ["index.html", "theme.css"];
const FILES = [...EDITABLE, "lotgen/start.js", "lotgen/site.css", ...SETTINGS.scripts];

/**
 * Stores a file's body in a new response, as a browser refuses a page that came by a redirect.
 * @param {string} name @param {Response} response
 */
async function store(name, response) {
  if (!response.ok) throw new Error(`${name} gave error ${response.status}`);
  const copy = new Response(await response.blob(), { headers: response.headers });
  await (await caches.open(CACHE)).put(SITE + name, copy);
}

/** @param {string} name */
async function download(name) {
  const cache = SETTINGS.scripts.includes(name) ? "default" : "no-cache";
  await store(name, await fetch(SITE + name, { cache }));
}

async function dropOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** @param {FetchEvent} event @param {string} name */
async function answer(event, name) {
  const stored = await caches.match(SITE + name, { cacheName: CACHE }).catch(() => undefined);
  if (stored && SETTINGS.scripts.includes(name)) return stored;
  const fresh = fetch(event.request).then((response) => {
    if (response.ok && EDITABLE.includes(name)) event.waitUntil(store(name, response.clone()));
    return stored && response.status >= 500 ? stored : response;
  });
  if (!stored) return fresh;
  const settled = fresh.catch(() => stored);
  event.waitUntil(settled);
  return Promise.race([settled, new Promise((give) => setTimeout(give, PATIENCE, stored))]);
}

worker.addEventListener("install", (event) => {
  event.waitUntil(Promise.all(FILES.map(download)).then(() => worker.skipWaiting()));
});
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const name = (origin + pathname).replace(SITE, "") || "index.html";
  if (event.request.method === "GET" && FILES.includes(name)) {
    event.respondWith(answer(event, name));
  }
});
