import assert from "node:assert/strict";
import { test } from "node:test";
import { newGame } from "../../../generator/lotgen/player/scripts/rules.js";
import { statistics } from "../../../generator/lotgen/player/scripts/statistics.js";
import { exportResults, importResults } from "../../../generator/lotgen/player/scripts/transfer.js";
import { DAY, Disk, tab } from "./kit.mjs";

const won = (placements, seconds) => ({
  ...newGame(true),
  ...{ drawn: DAY.solution, outcome: "solved", placements, seconds },
});
const ENDED = { ...newGame(true), outcome: "ended" };

/** Each game is a day of March, how it ended, and whether it was in time. */
function device(...games) {
  const disk = new Disk();
  const saved = { series: "s", days: tab(disk), practice: tab(disk, "lotgen/s/practice") };
  for (const [day, game, isInTime] of games) {
    saved.days.finish({ ...DAY, date: `2027-03-0${day}` }, game, isInTime);
  }
  return { disk, saved, figures: () => statistics(saved.days.history(), "2027-03-04") };
}

test("a merge keeps each day's better game, in either order, and a second one changes nothing", () => {
  const one = device([1, won(3, 90), true], [2, ENDED, true], [3, won(9, 20), false]);
  const other = device([2, won(4, 70), false], [3, won(3, 60), true], [4, ENDED, true]);
  other.saved.practice.finish({ ...DAY, date: "" }, won(3, 1), false);
  const files = [other, one].map(({ saved }) => exportResults(saved));
  for (const [at, { disk, saved, figures }] of [one, other].entries()) {
    assert.equal(importResults(saved, files[at]), "merged");
    const once = { ...disk };
    assert.equal(importResults(saved, files[at]), "merged");
    assert.deepEqual({ ...disk }, once);
    assert.deepEqual(Object.values(figures()), [4, 3, 0.75, 60, 3, "gold", 4, 4]);
    assert.equal(saved.practice.history().results.length, 1);
  }
});

test("of two games of one day, one is kept whole", () => {
  const [quick, tidy] = [won(5, 20), won(3, 60)].map((game) => device([1, game, true]));
  const files = [tidy, quick].map(({ saved }) => exportResults(saved));
  for (const [at, { saved }] of [quick, tidy].entries()) {
    importResults(saved, files[at]);
    const scores = saved.days.history().results.map((each) => [each.placements, each.seconds]);
    assert.deepEqual(scores, [[3, 60]]);
  }
});

for (const [name, here, there, isOpened, streak] of [
  ["bridges no day that a streak here stopped at", [2, 4], [], false, 1],
  ["bridges no day whose puzzle was opened here", [], [2, 4], true, 1],
  ["holds for the file's own streak", [2], [2, 4], false, 2],
  ["holds for a streak that moves here", [4], [2], false, 2],
]) {
  test(`a loaded excuse ${name}`, () => {
    const [own, other] = [here, there].map((days) => device(...days.map((d) => [d, ENDED, true])));
    other.saved.days.excuse("2027-03-03");
    if (isOpened) own.saved.days.save({ ...DAY, date: "2027-03-03" }, newGame(true));
    assert.equal(importResults(own.saved, exportResults(other.saved)), "merged");
    assert.equal(own.figures().streak, streak);
  });
}

const GOOD = exportResults(device([1, won(3, 9), true], [2, won(3, 9), true]).saved);
for (const [name, text, outcome] of [
  ["cut short", GOOD.slice(0, -20), "damaged"],
  ["empty", "", "damaged"],
  ["other JSON", "[1]", "damaged"],
  ["bad in its last result", GOOD.replace("2027-03-02", "2027-13-02"), "damaged"],
  ["without a list", GOOD.replace('"excused"', '"x"'), "damaged"],
  ["of another series", GOOD.replace('"series":"s"', '"series":"t"'), "foreign"],
  ["of a later release", GOOD.replace('"version":1', '"version":2'), "newer"],
]) {
  test(`a file that is ${name} changes nothing`, () => {
    const { disk, saved } = device([3, won(3, 9), true]);
    const before = { ...disk };
    assert.equal(importResults(saved, text), outcome);
    assert.deepEqual({ ...disk }, before);
  });
}

test("a merge that cannot be written says so", () => {
  const { disk, saved } = device();
  disk.refuse(() => true);
  assert.equal(importResults(saved, GOOD), "blocked");
});
