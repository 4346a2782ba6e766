import assert from "node:assert/strict";
import { test } from "node:test";
import { cellsOf, holds } from "../../../generator/lotgen/player/scripts/geometry.js";
import { draw, newGame, onBoard } from "../../../generator/lotgen/player/scripts/rules.js";
import { tinted, tintOf } from "../../../generator/lotgen/player/scripts/tints.js";
import { DAY, rect } from "./kit.mjs";

/** Gives whole numbers below a limit, the same on every run. */
function dice(seed) {
  let state = seed;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

function cut({ row, col, height, width }, roll) {
  if (height * width <= 2 + roll(14)) return [rect(row, col, height, width)];
  const at = 1 + roll(Math.max(height, width) - 1);
  const parts =
    height > width
      ? [rect(row, col, at, width), rect(row + at, col, height - at, width)]
      : [rect(row, col, height, at), rect(row, col + at, height, width - at)];
  return parts.flatMap((part) => cut(part, roll));
}

/** The day has no solution, so a tint that looked at one would fail. */
function dayOf(rects, side) {
  const clues = rects.map(({ row, col, height, width }) => ({ row, col, area: height * width }));
  return { width: side, height: side, clues, rules: DAY.rules };
}

function played(day, rects) {
  let game = tinted(day, newGame(true));
  for (const each of rects) {
    const before = game;
    game = tinted(day, draw(day, game, each), onBoard(game));
    for (const old of before.drawn) assert.equal(tintOf(day, game, old), tintOf(day, before, old));
  }
  return game;
}

function assertIsMap(day, game) {
  const at = (cell) => game.drawn.find((each) => holds(each, cell));
  for (const { row, col } of cellsOf(rect(0, 0, day.height, day.width))) {
    const own = at({ row, col });
    for (const other of [at({ row: row + 1, col }), at({ row, col: col + 1 })]) {
      if (!own || !other || other === own) continue;
      assert.notEqual(tintOf(day, game, own), tintOf(day, game, other));
    }
  }
}

test("in any order of drawing, neighbours differ and no tint changes", () => {
  for (let seed = 1; seed <= 200; seed++) {
    const roll = dice(seed);
    const rects = cut(rect(0, 0, 10, 10), roll);
    const order = rects.map((each) => [roll(1000), each]).sort((a, b) => a[0] - b[0]);
    const day = dayOf(rects, 10);
    const shuffled = order.map(([, each]) => each);
    assertIsMap(day, played(day, shuffled));
  }
});

test("a rectangle whose neighbours have all six tints gets a spare", () => {
  const rects = [...[0, 1, 2, 3, 4, 5].map((col) => rect(0, col, 1, 1)), rect(1, 0, 1, 6)];
  const day = dayOf(rects, 6);
  assertIsMap(day, played(day, rects));
});
