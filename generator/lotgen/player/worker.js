// This service worker lets the site's page open with no network. It asks the network first,
// so that a new player arrives as soon as it would without it. It never touches a puzzle file,
// because source.js keeps those, and only after it has verified them.

// lotgen fills these in for each site.
const SETTINGS = { version: "", scripts: [""] };
// After this many milliseconds, a stored copy is served in the place of an answer that hangs.
const PATIENCE = 800;
// Once an answer has hung, the rest of that page's files are not waited for, for this long.
const DOUBT = 5000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = worker.registration.scope;
// One origin may hold several sites, and they all share its caches.
const FAMILY = `lotgen player ${SITE} `;
const CACHE = FAMILY + SETTINGS.version;
// The site's owner may edit these two at any time, so each visit stores them again.
const EDITABLE = ["index.html", "theme.css"];
const FILES = [...EDITABLE, "lotgen/start.js", "lotgen/site.css", ...SETTINGS.scripts];
let doubtsUntil = 0;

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

/**
 * Gives the site's answer once all of it has come, as a body may stall after a good start.
 * @param {Request} request @param {string} name @param {Response} stored It serves if the site fails.
 */
async function wholeAnswer(request, name, stored) {
  try {
    const response = await fetch(request);
    if (response.type === "opaqueredirect") return response;
    if (!response.ok) return stored;
    await response.clone().blob();
    if (EDITABLE.includes(name)) await store(name, response.clone()).catch(console.warn);
    return response;
  } catch {
    return stored;
  }
}

/** @param {FetchEvent} event @param {string} name */
async function answer(event, name) {
  const stored = await caches.match(SITE + name, { cacheName: CACHE }).catch(() => undefined);
  if (!stored) return fetch(event.request);
  if (SETTINGS.scripts.includes(name)) return stored;
  const fresh = wholeAnswer(event.request, name, stored);
  event.waitUntil(fresh);
  if (event.request.mode === "navigate") doubtsUntil = 0;
  if (Date.now() < doubtsUntil) return stored;
  /** @type {Promise<null>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, null));
  const response = await Promise.race([fresh, late]);
  if (!response) doubtsUntil = Date.now() + DOUBT;
  return response ?? stored;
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
