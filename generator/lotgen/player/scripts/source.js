// Fetches the site's files. No puzzle leaves this module unverified.
//
// On the site's own page, each verified file is also kept in the browser for use offline. A kept
// file is verified again whenever it is read, against the newest keys and index that are known.

import { canonical, verify } from "./verify.js";

/** @import { Day, Index, Listing, Pack } from "lotgen" */

/**
 * @typedef {object} Source Where a site is, and what is trusted there.
 * @property {string} src
 * @property {string | null} keys The trusted keys as JSON. Without them, the site's own are trusted.
 * @property {string | null} series
 * @property {boolean} keepsCopies
 *
 * @typedef {object} Site
 * @property {Source} source
 * @property {object} keys
 * @property {Index} index
 * @property {Trouble | null} trouble Why the index is only a kept copy, if it is.
 * @property {boolean} asksNothing Whether its files may come only from the kept copies.
 *
 * @typedef {NonNullable<Index["packs"]>[number]} PackListing
 * @typedef {"offline" | "unavailable" | "damaged" | "newer" | "browser" | "insecure" | "setup"} Kind
 */

// A request is given up after this many milliseconds.
const PATIENCE = 15_000;
const CACHE = "lotgen files";

/** A failure to load. Its kind is for players, and its message is for whoever runs the site. */
export class Trouble extends Error {
  /** @param {Kind} kind @param {string} message */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

/** @param {string} text @param {Trouble} trouble */
function parsed(text, trouble) {
  try {
    return JSON.parse(text);
  } catch {
    throw trouble;
  }
}

/** Fetches a JSON file, without verifying it. @param {Source} source @param {string} name */
export async function fetched({ src }, name) {
  const signal = AbortSignal.timeout(PATIENCE);
  try {
    const response = await fetch(new URL(name, src), { cache: "no-cache", signal });
    if (!response.ok) throw new Trouble("unavailable", `${name} gave error ${response.status}`);
    return parsed(await response.text(), new Trouble("damaged", `${name} is not JSON`));
  } catch (error) {
    if (error instanceof Trouble) throw error;
    if (signal.aborted && navigator.onLine) {
      throw new Trouble("unavailable", `${name} did not arrive in time`);
    }
    throw new Trouble("offline", `${name} did not arrive. From another origin it needs CORS`);
  }
}

/** Keeps a copy of a file, if the browser allows it. @param {Source} source @param {string} name @param {unknown} file */
async function keep({ src, keepsCopies }, name, file) {
  if (!keepsCopies) return;
  try {
    await (await caches.open(CACHE)).put(new URL(name, src), Response.json(file));
  } catch (error) {
    console.warn(`lot-lines: ${name} cannot be kept for use offline:`, error);
  }
}

/** Gives the kept copy of a file, or undefined. @param {Source} source @param {string} name */
async function kept({ src, keepsCopies }, name) {
  if (!keepsCopies) return undefined;
  try {
    return await (await caches.match(new URL(name, src), { cacheName: CACHE }))?.json();
  } catch {
    return undefined;
  }
}

/** @param {string} name @param {unknown} file @param {Parameters<typeof verify>[1]} expected */
async function verified(name, file, expected) {
  try {
    return await verify(file, expected);
  } catch (caught) {
    const error = /** @type {Error} */ (caught);
    const message = `${name} is refused: ${error.message}`;
    if (error.name === "NotSupportedError") throw new Trouble("browser", message);
    throw new Trouble(error.cause === "format" ? "newer" : "damaged", message);
  }
}

/**
 * Gives a file from the site or, if the site does not give it, the kept copy and the reason.
 * @param {Source} source @param {string} name
 * @returns {Promise<{file: any, trouble: Trouble | null}>}
 */
async function newest(source, name) {
  try {
    return { file: await fetched(source, name), trouble: null };
  } catch (error) {
    const file = await kept(source, name);
    if (!file) throw error;
    return { file, trouble: /** @type {Trouble} */ (error) };
  }
}

/** @type {typeof newest} */
async function keptOnly(source, name) {
  const trouble = new Trouble("unavailable", `${name} is slow to arrive`);
  const file = await kept(source, name);
  if (!file) throw trouble;
  return { file, trouble };
}

/** Lists the dates whose file is kept. @param {Source} source */
export async function keptDates({ src, keepsCopies }) {
  try {
    const requests = keepsCopies ? await (await caches.open(CACHE)).keys() : [];
    return new Set(requests.map(({ url }) => url.replace(src, "").replace(/\.json$/, "")));
  } catch {
    return new Set();
  }
}

/** Loads the trusted keys and the index. @param {Source} source @returns {Promise<Site>} */
export async function loadSite(source, asksNothing = false) {
  if (!globalThis.crypto?.subtle) throw new Trouble("insecure", "the page must have HTTPS");
  const read = asksNothing ? keptOnly : newest;
  async function readKeys() {
    if (source.keys === null) return (await read(source, "keys.json")).file;
    return parsed(source.keys, new Trouble("setup", "the trusted keys are not JSON"));
  }
  const [keys, { file, trouble }] = await Promise.all([readKeys(), read(source, "index.json")]);
  const expected = { keys, type: "lotgen/index", series: source.series ?? file?.signed?.series };
  const index = await verified("index.json", file, expected);
  // Writing back what was kept could overwrite an answer that has come meanwhile.
  if (!asksNothing)
    await Promise.all([keep(source, "keys.json", keys), keep(source, "index.json", file)]);
  return { source, keys, index, trouble, asksNothing };
}

/** @param {unknown} signed */
async function sha256(signed) {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(canonical(signed)));
  return Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Loads a file that the index lists. A kept copy serves if it has the listed hash and passes the
 * same check.
 * @template T
 * @param {Site} site @param {string} name @param {string} hash
 * @param {(file: any) => Promise<T>} check
 */
async function loadListed({ source, trouble, asksNothing }, name, hash, check) {
  const copy = await kept(source, name);
  const good = copy && (await check(copy).catch(() => null));
  if (good && (await sha256(good)) === hash) return /** @type {T} */ (good);
  if (asksNothing) throw trouble;
  const file = await fetched(source, name).catch((error) => {
    // The index has just arrived, so the player's connection is not to blame.
    const isHostsFault = error.kind === "offline" && !trouble && navigator.onLine;
    throw isHostsFault ? new Trouble("unavailable", error.message) : error;
  });
  const content = await check(file);
  await keep(source, name, file);
  return content;
}

/** @param {string} name */
const replaced = (name) =>
  new Trouble("unavailable", `${name} has been replaced, and this is an old copy`);

/** @param {Site} site @param {Listing} listing @returns {Promise<Day>} */
export function loadDay(site, { date, revision, sha256: listed }) {
  const name = `${date}.json`;
  const expected = { keys: site.keys, type: "lotgen/day", series: site.index.series, date };
  const check = async (/** @type {unknown} */ file) => {
    const day = await verified(name, file, expected);
    // Files are published before the index, so a later revision is no fault.
    if (day.revision <= revision && (await sha256(day)) !== listed) throw replaced(name);
    return day;
  };
  return loadListed(site, name, listed, check);
}

/** @param {Site} site @param {PackListing} listing @returns {Promise<Pack>} */
export function loadPack(site, { file: name, sha256: listed }) {
  const check = async (/** @type {any} */ file) => {
    // The index vouches for this very pack by its hash, whichever series it was made for.
    const expected = { keys: site.keys, type: "lotgen/pack", series: file?.signed?.series };
    const pack = await verified(name, file, expected);
    if ((await sha256(pack)) !== listed) throw replaced(name);
    return pack;
  };
  return loadListed(site, name, listed, check);
}
