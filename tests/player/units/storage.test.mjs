import assert from "node:assert/strict";
import { test } from "node:test";
import { draw, hint, newGame } from "../../../generator/lotgen/player/scripts/rules.js";
import { DAY, Disk, FOUR, THREE, TWO, tab } from "./kit.mjs";

const [GAME, RESULT, COPY] = ["game", "result", "copy"].map(
  (kind) => `lotgen/s/${kind}/${DAY.date}/${DAY.id}`,
);
const OLD_GAME = `lotgen/s/game/${DAY.date}`;
const BEGUN = draw(DAY, hint(DAY, newGame(true)), THREE);
const SOLVED = draw(DAY, BEGUN, TWO);
const REORDERED = { ...DAY, hints: DAY.hints.toReversed() };

test("a game comes back whole, also when the day's hints have been reordered", () => {
  const disk = new Disk();
  tab(disk).save(DAY, BEGUN);
  assert.deepEqual(tab(disk).load(DAY, false), BEGUN);
  assert.deepEqual(tab(disk).load(REORDERED, false), BEGUN);
});

test("a game of release 1.0 opens, and goes only once it is saved anew", () => {
  const old = { version: 1, id: DAY.id, drawn: [TWO], hinted: [0], past: [[]], placements: 1 };
  const disk = Object.assign(new Disk(), { [OLD_GAME]: JSON.stringify({ ...old, seconds: 9 }) });
  assert.deepEqual(tab(disk).load(REORDERED, true).locked, [TWO]);
  const game = tab(disk).load(DAY, true);
  assert.deepEqual([game.locked, game.drawn, game.seconds], [[FOUR], [TWO], 9]);
  disk.refuse(() => true);
  tab(disk).save(DAY, game);
  assert.deepEqual(Object.keys(disk), [OLD_GAME]);
  disk.refuse(() => false);
  tab(disk).save(DAY, game);
  assert.deepEqual(Object.keys(disk), [GAME]);
});

test("a finish that cannot be written keeps the game, and is recorded on the next visit", () => {
  const disk = new Disk();
  disk.refuse((key) => key === RESULT);
  const first = tab(disk);
  first.finish(DAY, SOLVED, true);
  assert.deepEqual([first.mishaps, Object.keys(disk)], [["blocked"], [GAME]]);
  disk.refuse(() => false);
  assert.equal(tab(disk).load(DAY, false).outcome, "solved");
  assert.deepEqual(
    [Object.keys(disk), [...tab(disk).history().kept]],
    [[RESULT, COPY], [DAY.date]],
  );
});

test("with no room at all, the last saved move stays", () => {
  const disk = new Disk();
  tab(disk).save(DAY, BEGUN);
  disk.refuse(() => true);
  tab(disk).finish(DAY, SOLVED, true);
  assert.deepEqual(tab(disk).load(DAY, true), BEGUN);
});

test("a replaced day's boards are saved apart", () => {
  const [disk, other] = [new Disk(), { ...DAY, id: "bbbb" }];
  tab(disk).save(DAY, BEGUN);
  const later = tab(disk);
  assert.deepEqual([later.load(other, true), later.mishaps], [newGame(true), ["replaced"]]);
  later.save(other, BEGUN);
  tab(disk).finish(DAY, SOLVED, true);
  assert.deepEqual(tab(disk).load(other, true), BEGUN);
});

test("the first finish stands", () => {
  const disk = new Disk();
  tab(disk).finish(DAY, SOLVED, true);
  tab(disk).finish(DAY, { ...BEGUN, outcome: "ended" }, false);
  const [{ medal, onTheDay }, ...more] = tab(disk).history().results;
  assert.deepEqual([medal, onTheDay, more], ["silver", true, []]);
});

const saved = (changes) => JSON.stringify({ version: 1, id: DAY.id, ...BEGUN, ...changes });
for (const junk of [
  "{oops",
  "null",
  saved({ drawn: [7] }),
  saved({ drawn: [THREE, THREE] }),
  saved({ drawn: [{ ...THREE, row: 2 }] }),
  saved({ locked: [{ ...FOUR, row: 0 }] }),
  saved({ placements: "1" }),
  saved({ past: 3 }),
]) {
  test(`an unreadable game starts afresh, and is mentioned once: ${junk}`, () => {
    const disk = Object.assign(new Disk(), { [GAME]: junk });
    for (const told of [["lostGame"], []]) {
      const page = tab(disk);
      assert.deepEqual([page.load(DAY, true), page.mishaps], [newGame(true), told]);
    }
  });
}

test("a later release's entries are neither overwritten nor erased", () => {
  const later = { [GAME]: '{"version":2}', [RESULT]: '{"version":2}' };
  const disk = Object.assign(new Disk(), later);
  tab(disk).save(DAY, BEGUN);
  tab(disk).finish(DAY, SOLVED, true);
  assert.deepEqual({ ...disk }, later);
});

test("a damaged result is read from its copy, which an earlier release's result also gets", () => {
  const disk = new Disk();
  tab(disk).finish(DAY, SOLVED, false);
  delete disk[COPY];
  const before = tab(disk).history();
  disk[RESULT] = "{oops";
  assert.deepEqual(tab(disk).history(), before);
});

for (const [left, copy, counts] of [
  ['{"onTheDay":true,', undefined, true],
  ['{"onTheDay":false,', undefined, false],
  ["{oops", undefined, true],
  ["{oops", "{oops", false],
  ["{oops", '{"onTheDay":true,', true],
]) {
  test(`a result ${left} with the copy ${copy} is played, and in the streak: ${counts}`, () => {
    const disk = new Disk();
    Object.assign(disk, { [RESULT]: left, "lotgen/s/result/junk": "" }, copy && { [COPY]: copy });
    const page = tab(disk);
    const { results, finished, kept } = page.history();
    assert.deepEqual([results, finished.size, kept.has(DAY.date)], [[], 1, counts]);
    assert.deepEqual(page.mishaps, ["lostResult"]);
    page.finish(DAY, SOLVED, false);
    assert.equal(page.history().kept.has(DAY.date), counts);
  });
}

test("two windows share one clock", () => {
  const disk = new Disk();
  const windows = [tab(disk), tab(disk)];
  const games = [BEGUN, BEGUN];
  for (let half = 0; half < 20; half++) {
    games[half % 2] = windows[half % 2].tick(DAY, games[half % 2], 1e6 + 500 * half);
  }
  assert.deepEqual(
    [...games, tab(disk).load(DAY, true)].map((each) => each.seconds),
    [10, 10, 10],
  );
});
