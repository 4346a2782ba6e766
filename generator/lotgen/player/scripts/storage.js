// Saves games and results on the device, under lotgen/SERIES/. docs/player.md lists the keys.
//
// A game's clock has an entry of its own, so that a tick never overwrites a move from another
// window. A result is written twice, so that one damaged entry loses nothing, and is never deleted.

import { readDate } from "./calendar.js";
import { gameBehind, gameOf, hasMove } from "./entries.js";
import { better, combined, isCount, isResult, resultOf } from "./results.js";
import { newGame } from "./rules.js";

/** @import { Day } from "lotgen" */
/** @import { Result } from "./results.js" */
/** @import { Game } from "./rules.js" */
/** @import { Position } from "./view.js" */

/**
 * @typedef {object} History
 * @property {Result[]} results
 * @property {Set<string>} finished The dates that were played to the end.
 * @property {Set<string>} kept The dates that count for the streak.
 * @property {Set<string>} excused The dates that do not break it.
 *
 * @typedef {{date: string, id: string}} Named A practice puzzle has an empty date.
 * @typedef {{pack: string, number: number, id: string}} Place The practice puzzle last asked for, and its board.
 * @typedef {"blocked" | "lostGame" | "lostResult" | "replaced"} Mishap
 * @typedef {ReturnType<typeof openStorage>} Saves
 */

// A tick within this many milliseconds of another is a second window's, and is not counted.
const SAME_SECOND = 900;

/**
 * @param {import("./device.js").Device} device @param {string} namespace
 * @param {(mishap: Mishap) => void} report
 */
export function openStorage(device, namespace, report) {
  /** A practice puzzle's id stands in for its date. @param {string} kind @param {Named} day */
  const keyOf = (kind, day) => `${namespace}/${kind}/${day.date || day.id}/${day.id}`;
  /** Release 1.0 kept a game under its date alone. @param {string} date */
  const oldKeyOf = (date) => `${namespace}/game/${date}`;
  /** @param {string} key */
  const dateIn = (key) => key.slice(namespace.length).split("/")[2];
  /** @param {string} kind */
  const keysOf = (kind) => device.keys(`${namespace}/${kind}`);

  /** @param {string} key @param {object} entry */
  function write(key, entry) {
    const isSaved = device.write(key, entry);
    if (!isSaved) report("blocked");
    return isSaved;
  }

  /** @param {string} key */
  const copyKeyOf = (key) => key.replace(`${namespace}/result/`, `${namespace}/copy/`);

  /** Gives the result with this key, from its copy if need be. @param {string} key @returns {Result | undefined} */
  const resultAt = (key) =>
    [key, copyKeyOf(key)]
      .map(device.read)
      .find((entry) => isResult(entry) && keyOf("result", entry) === key);

  /**
   * Tells whether a lost result counts for the streak. What is left of it or its copy decides.
   * If that does not say, only one with no copy counts, as release 1.1 made none and counted it.
   * @param {string} key
   */
  function wasInTime(key) {
    const [own, copy] = [key, copyKeyOf(key)].map(device.text);
    const said = /"onTheDay":\s*(true|false)/.exec(`${own} ${copy}`);
    return said ? said[1] === "true" : own !== null && copy === null;
  }

  /** Writes a result and its copy, and tells whether it is safe. @param {Result} result */
  function record(result) {
    const isSaved = write(keyOf("result", result), result);
    if (isSaved) device.write(keyOf("copy", result), result);
    return isSaved;
  }

  /** @param {string[]} keys @param {Mishap} mishap */
  function reportOnce(keys, mishap) {
    const noticed = [device.read(`${namespace}/noticed`)?.keys ?? []].flat();
    const fresh = keys.filter((key) => !noticed.includes(key));
    if (!fresh.length) return;
    report(mishap);
    device.write(`${namespace}/noticed`, { keys: [...noticed, ...fresh] });
  }

  /** @returns {History} */
  function history() {
    const keys = keysOf("result/");
    const results = keys.flatMap((key) => resultAt(key) ?? []);
    const lost = keys.filter((key) => !resultAt(key));
    reportOnce(lost, "lostResult");
    // Earlier releases made no copies.
    for (const result of results) {
      if (!device.read(keyOf("copy", result))) device.write(keyOf("copy", result), result);
    }
    const datesIn = (/** @type {string[]} */ some) =>
      some.map(dateIn).filter((date) => readDate(date) === date);
    const inTime = results.filter((each) => each.onTheDay).map((each) => each.date);
    return {
      results,
      finished: new Set(datesIn(keys)),
      kept: new Set([...inTime, ...datesIn(lost.filter(wasInTime))]),
      excused: new Set(datesIn(keysOf("excused/"))),
    };
  }

  /** Gives the game as it stands on the device, if there is one. @param {Day} day @returns {Game | null} */
  function find(day) {
    const result = resultAt(keyOf("result", day));
    const keys = [keyOf("game", day), oldKeyOf(day.date)];
    const game = keys.map((key) => gameOf(day, device.read(key))).find(Boolean);
    if (result && !game?.isReplay) return gameBehind(day, result);
    return game ? { ...game, seconds: Math.max(game.seconds, timeOf(day).seconds) } : null;
  }

  /** @param {Day} day @returns {{seconds: number, at: number}} */
  function timeOf(day) {
    const time = device.read(keyOf("time", day));
    return isCount(time?.seconds) ? time : { seconds: 0, at: 0 };
  }

  /** Gives the saved game or a new one, and reports any loss. @param {Day} day @param {boolean} isOnTheDay */
  function load(day, isOnTheDay) {
    const { results } = history();
    const game = find(day);
    if (game) {
      // A finish that could not be recorded at the time is recorded now.
      const unrecorded = game.outcome && device.read(keyOf("game", day));
      if (unrecorded) finish(day, game, unrecorded.onTheDay === true);
      return game;
    }
    const saved = keysOf(`game/${day.date || day.id}`);
    const isOtherBoard = (/** @type {string} */ key) => (device.read(key)?.id ?? day.id) !== day.id;
    const unreadable = saved.filter((key) => !isOtherBoard(key));
    const wasFinished = results.some(({ date }) => date && date === day.date);
    if (unreadable.length) reportOnce(unreadable, "lostGame");
    else if (saved.length || wasFinished) report("replaced");
    device.erase(keyOf("time", day));
    return newGame(isOnTheDay);
  }

  /** @param {Day} day */
  function eraseOld(day) {
    if (device.read(oldKeyOf(day.date))?.id === day.id) device.erase(oldKeyOf(day.date));
  }

  /** @param {Day} day @param {Game} game */
  function save(day, game) {
    if (write(keyOf("game", day), { id: day.id, ...game })) eraseOld(day);
  }

  /** Records a result, and only then erases its game. @param {Day} day @param {Game} game @param {boolean} isInTime */
  function finish(day, game, isInTime) {
    const key = keyOf("result", day);
    const onTheDay = isInTime || wasInTime(key);
    const own = resultOf(day, game, onTheDay);
    const first = resultAt(key) ?? own;
    // The first finish stands, unless the puzzle is one that may be played again.
    if (!record(game.isReplay ? better(first, own) : first)) {
      device.write(keyOf("game", day), { id: day.id, ...game, past: [], onTheDay });
      return;
    }
    for (const kind of ["game", "time"]) device.erase(keyOf(kind, day));
    eraseOld(day);
  }

  /** Gives the game a second later. @param {Day} day @param {Game} game @param {number} now @returns {Game} */
  function tick(day, game, now) {
    const time = timeOf(day);
    const seconds = Math.max(game.seconds, time.seconds);
    if (Math.abs(now - time.at) < SAME_SECOND) return { ...game, seconds };
    if (!device.read(keyOf("game", day))) save(day, game);
    write(keyOf("time", day), { seconds: seconds + 1, at: now });
    return { ...game, seconds: seconds + 1 };
  }

  /** Gives the unfinished games of a date, on any of its boards. @param {string} date */
  const gamesOn = (date) => keysOf(`game/${date}`).map(device.read);

  return {
    history,
    find,
    load,
    save,
    finish,
    tick,
    /** Tells whether a move has been made on this board. @param {Named} day */
    isBegun: ({ date, id }) => gamesOn(date || id).some((each) => each?.id === id && hasMove(each)),
    /** @param {string} date */
    hasMoves: (date) => gamesOn(date).some(hasMove),
    /** @param {string} date */
    wasBegunOnTheDay: (date) => gamesOn(date).some((each) => each?.begunOnTheDay === true),
    /** @param {string} date */
    excuse: (date) => device.write(`${namespace}/excused/${date}`, {}),
    /** @param {string} date */
    dropExcuse: (date) => device.erase(`${namespace}/excused/${date}`),
    /** Adds a result from another device, and tells whether it is safe. @param {Result} result */
    merge: (result) => record(combined(resultAt(keyOf("result", result)) ?? result, result)),
    /** Begins a finished puzzle again. Its result stays until a better one is won. @param {Day} day */
    replay(day) {
      const game = { ...newGame(false), isReplay: true };
      save(day, game);
      return game;
    },
    /** @param {Place} place */
    savePlace: (place) => device.write(`${namespace}/place`, place),
    /** @returns {Place | null} */
    findPlace: () => device.read(`${namespace}/place`),
    /** Only the last board's position is kept. @param {Day} day @param {Position} position */
    saveView: (day, position) => device.write(`${namespace}/view`, { id: day.id, ...position }),
    /** @param {Day} day @returns {Position | null} */
    findView(day) {
      const saved = device.read(`${namespace}/view`);
      return saved?.id === day.id && Number.isFinite(saved.unit) ? saved : null;
    },
    /**
     * Calls back when anything saves a move on this date, with whether it was on this board.
     * @param {Day} day @param {(isSameBoard: boolean) => void} watcher @param {AbortSignal} signal
     */
    watch(day, watcher, signal) {
      const starts = ["game", "result"].map(
        (kind) => `${namespace}/${kind}/${day.date || day.id}/`,
      );
      device.watch((key) => {
        if (starts.some((start) => key.startsWith(start))) watcher(key.endsWith(day.id));
      }, signal);
    },
  };
}
