import assert from "node:assert/strict";
import { test } from "node:test";
import { statistics } from "../../../generator/lotgen/player/scripts/statistics.js";

const march = (day) => `2027-03-${String(day).padStart(2, "0")}`;
const dates = (days) => new Set(days.map(march));

for (const [name, kept, excused, today, expected] of [
  ["nothing played", [], [], 5, [0, 0]],
  ["yesterday's streak stands until today is over", [3, 4], [], 5, [2, 2]],
  ["a missed day breaks it", [1, 2, 3, 5], [], 5, [1, 3]],
  ["two days away", [2, 3], [], 5, [0, 2]],
  ["a day without a puzzle carries it, and adds nothing", [1, 2, 5], [3, 4], 5, [3, 3]],
  ["a puzzle that came late and was played counts", [3, 4], [4], 4, [2, 2]],
]) {
  test(`streaks: ${name}`, () => {
    const found = statistics(
      { results: [], finished: dates(kept), kept: dates(kept), excused: dates(excused) },
      march(today),
    );
    assert.deepEqual([found.streak, found.bestStreak], expected);
  });
}

test("only wins set records, and a day with two boards is one day", () => {
  const results = [
    { date: march(1), outcome: "ended", medal: null, seconds: 1, placements: 0 },
    { date: march(2), outcome: "solved", medal: "bronze", seconds: 50, placements: 20 },
    { date: march(2), outcome: "solved", medal: "silver", seconds: 80, placements: 9 },
  ];
  assert.deepEqual(
    statistics({ results, finished: dates([1, 2]), kept: dates([]), excused: dates([]) }, march(9)),
    {
      played: 2,
      wins: 1,
      winRate: 0.5,
      fastest: 50,
      fewestMoves: 9,
      bestMedal: "silver",
      streak: 0,
      bestStreak: 0,
    },
  );
});

test("a lost result does not lower the win rate", () => {
  const results = [{ date: march(2), outcome: "solved", medal: "gold", seconds: 9, placements: 9 }];
  const history = { results, finished: dates([1, 2]), kept: dates([]), excused: dates([]) };
  const { played, winRate } = statistics(history, march(9));
  assert.deepEqual([played, winRate], [2, 1]);
});
