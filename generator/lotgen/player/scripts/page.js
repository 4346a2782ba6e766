// Runs the game as a whole page. The address says which puzzle to show, and the page's settings say
// which keys to trust. Only this page installs anything in the browser; an embed never does.

import "./element.js";
import { element } from "./dom.js";

// These parts of the address are also attributes of the element.
const PARAMETERS = ["date", "pack", "puzzle", "board"];

/**
 * Reads the page's settings. If they are not JSON they are passed on as the keys, so that the game
 * refuses to start and never trusts more than the owner meant it to.
 * @returns {Record<string, any>}
 */
function readSettings() {
  const text = document.getElementById("settings")?.textContent?.trim() || "{}";
  try {
    const { series, keys, preview } = JSON.parse(text);
    return { series, keys: keys && JSON.stringify(keys), preview: Boolean(preview) };
  } catch {
    return { keys: text };
  }
}

const settings = readSettings();
const page = window === top;
const link = location.pathname;
const game = element(/** @type {"div"} */ ("lot-lines"), {
  src: ".",
  link,
  level: 1,
  page,
  ...settings,
});

function followAddress() {
  for (const name of PARAMETERS) {
    const value = new URLSearchParams(location.search).get(name);
    if (value === null) game.removeAttribute(name);
    else if (value !== game.getAttribute(name)) game.setAttribute(name, value);
  }
}

function updateAddress() {
  const address = new URL(location.href);
  for (const name of PARAMETERS) {
    const value = game.getAttribute(name);
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  if (address.href !== location.href) history.pushState(null, "", address);
}

/** A folder can have only one service worker, so one that the site's owner put there stays. */
async function registerWorker() {
  const [scope, script] = [".", "lotgen-worker.js"].map(
    (name) => new URL(name, location.href).href,
  );
  const present = await navigator.serviceWorker?.getRegistration();
  if (present?.scope === scope && present.active && present.active.scriptURL !== script) return;
  await navigator.serviceWorker?.register(script);
}

/** Makes the site open offline, and asks the browser not to delete its results. */
function install() {
  registerWorker().catch(console.warn);
  // Firefox puts this question to the player, so it waits until there is a result to keep.
  game.addEventListener("lotgen:finish", () => navigator.storage?.persist?.());
}

followAddress();
addEventListener("popstate", followAddress);
for (const name of ["lotgen:open", "lotgen:practice"]) game.addEventListener(name, updateAddress);
game.addEventListener("lotgen:title", (event) => {
  document.title = /** @type {CustomEvent} */ (event).detail.title;
});
document.getElementById("waiting")?.replaceWith(game);
if (!game.isConnected) document.body.append(game);
if (page && !settings.preview) install();
