// Reads and writes JSON entries in localStorage, which may be blocked, full or shared with a later release.

const VERSION = 1;

/** @typedef {ReturnType<typeof openDevice>} Device */

/** @param {string | null} text @returns {any} */
function parsed(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** @param {() => Storage} store It is a function, as even reaching the storage may throw. */
export function openDevice(store) {
  /** What could not be stored still lasts as long as the page does. @type {Map<string, string>} */
  const unsaved = new Map();
  /** @type {Set<(key: string) => void>} */
  const watchers = new Set();

  /** @template T @param {(store: Storage) => T} action @param {T} otherwise */
  function attempt(action, otherwise) {
    try {
      return action(store());
    } catch {
      return otherwise;
    }
  }

  /** @param {string} key */
  const stored = (key) => attempt((each) => each.getItem(key), null);
  /** @param {string} key */
  const text = (key) => unsaved.get(key) ?? stored(key);
  /** @param {string} key */
  const isLater = (key) => parsed(stored(key))?.version > VERSION;

  /** Tells the watchers, once the writer has finished what it was doing. @param {string} key */
  function changed(key) {
    queueMicrotask(() => {
      for (const watcher of watchers) watcher(key);
    });
  }

  return {
    text,
    changed,
    /** Gives an entry, or null unless it is one of this version. @param {string} key */
    read(key) {
      const entry = parsed(text(key));
      return entry?.version === VERSION ? entry : null;
    },
    /** Writes an entry, and tells whether it reached the disk. @param {string} key @param {object} entry */
    write(key, entry) {
      const json = JSON.stringify({ version: VERSION, ...entry });
      const put = (/** @type {Storage} */ storage) => {
        storage.setItem(key, json);
        return true;
      };
      const isSaved = !isLater(key) && attempt(put, false);
      if (isSaved) unsaved.delete(key);
      else unsaved.set(key, json);
      changed(key);
      return isSaved;
    },
    /** @param {string} key */
    erase(key) {
      unsaved.delete(key);
      if (!isLater(key)) attempt((each) => each.removeItem(key), undefined);
    },
    /** @param {string} prefix */
    keys: (prefix) =>
      [...new Set([...attempt(Object.keys, []), ...unsaved.keys()])].filter((key) =>
        key.startsWith(prefix),
      ),
    /** @param {(key: string) => void} watcher @param {AbortSignal} signal */
    watch(watcher, signal) {
      watchers.add(watcher);
      signal.addEventListener("abort", () => watchers.delete(watcher));
    },
  };
}

export const device = openDevice(() => localStorage);
