// Loads one version's scripts, and offers a retry if they fail. Its own address never changes, so a
// cache may hold an old copy of it, but then gets that version whole.

// lotgen fills these in for each site.
const SETTINGS = { entry: "", parts: [""], failed: "", retry: "" };
const { entry, parts, failed, retry } = SETTINGS;
// Scripts that hang for this many milliseconds count as failed. If they come after all, they take over.
const PATIENCE = 15_000;

/** Reloads the page and this script, as a browser never asks twice for a module that failed. */
async function reload() {
  const signal = AbortSignal.timeout(PATIENCE / 5);
  await fetch(import.meta.url, { cache: "reload", signal }).catch(console.warn);
  location.reload();
}

/** @param {unknown} cause */
function offerRetry(cause) {
  console.warn("lot-lines:", cause);
  for (const each of document.querySelectorAll("lot-lines, #loading")) {
    const button = Object.assign(document.createElement("button"), { textContent: retry });
    button.addEventListener("click", reload);
    each.replaceChildren(`${failed} `, button);
  }
}

// All scripts are asked for at once, or each level of imports would cost a round trip.
for (const part of parts) {
  const link = { rel: "modulepreload", href: new URL(part, import.meta.url).href };
  document.head.append(Object.assign(document.createElement("link"), link));
}
const timer = setTimeout(offerRetry, PATIENCE, `${entry} did not arrive`);
import(entry).catch(offerRetry).finally(() => clearTimeout(timer));
