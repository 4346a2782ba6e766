// Tells a site how its days are played, if its index asks for that. A record is the query of a
// request, so any web server's log keeps it, and it holds nothing that tells one player from another.
//
// Each record has an entry on the device. That holds the query until it has gone, and then stays,
// empty, so that no other tab or visit sends it again.

import { device } from "./device.js";
import { isTouched } from "./rules.js";
import { refusesTracking, settings } from "./settings.js";

/** @import { Day } from "lotgen" */
/** @import { Site } from "./source.js" */

// A request is given up after this many milliseconds.
const PATIENCE = 15_000;
// A browser may refuse the answer of a collector that has the record, and that looks like any other
// failure. So a record is dropped once it has failed this often while the site was within reach.
const MOST_FAILURES = 3;

/** @param {Site} site */
const folderOf = ({ index }) => `lotgen/${index.series}/report/`;

const isWithheld = () => refusesTracking() || settings.isOn("withholdsResults");

/** Gives the address that a site's records go to, or null. @param {Site} site */
export function collectorOf({ index: { results }, source }) {
  if (!results) return null;
  return new URL(results === "site" ? "lotgen/ping.txt" : results, source.src);
}

/** Sends one record, and tells whether it may have arrived. @param {URL} collector @param {string} query */
async function send(collector, query) {
  const url = new URL(collector);
  url.search = url.search ? `${url.search}&${query}` : query;
  const signal = AbortSignal.timeout(PATIENCE);
  try {
    await fetch(url, {
      mode: "no-cors",
      credentials: "omit",
      referrerPolicy: "no-referrer",
      cache: "no-store",
      keepalive: true,
      signal,
    });
    return true;
  } catch {
    // A host that only failed to answer has the record, and must not get it twice.
    return signal.aborted;
  }
}

/** @param {Site} site */
async function sendInTurn(site) {
  const collector = collectorOf(site);
  // In this order a game's start comes before its finish.
  for (const key of device.keys(folderOf(site)).sort().reverse()) {
    const { query, failures = 0 } = device.read(key) ?? {};
    if (!query) continue;
    // The entry is emptied first, as the page may close while the request goes on.
    device.write(key, {});
    if (!collector || isWithheld()) continue;
    if (navigator.onLine && (await send(collector, query))) continue;
    const counted = navigator.onLine && !site.trouble ? failures + 1 : failures;
    if (counted < MOST_FAILURES) device.write(key, { query, failures: counted });
    return;
  }
}

/** Sends the records that are waiting, in one tab at a time. @param {Site} site */
export function sendWaiting(site) {
  const run = () => sendInTurn(site);
  // A browser that blocks storage refuses the lock too, but then its tabs share no records.
  navigator.locks.request(folderOf(site), run).catch(run);
}

/** Records how a game stands after a move. @param {Site} site @param {Day} day @param {import("./rules.js").Game} game */
export function report(site, { series, date, id }, game) {
  if (!collectorOf(site) || isWithheld() || !isTouched(game)) return;
  const { outcome, seconds, placements } = game;
  const start = { lotgen: "start", series, date, id };
  const score = { outcome, seconds, placements, hints: game.locked.length };
  const records = outcome ? [start, { ...start, lotgen: "finish", ...score }] : [start];
  for (const record of records) {
    const key = `${folderOf(site)}${date}/${id}/${record.lotgen}`;
    if (device.read(key)) continue;
    device.write(key, { query: String(new URLSearchParams(record)) });
    sendWaiting(site);
  }
}
