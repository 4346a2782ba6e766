import assert from "node:assert/strict";
import { test } from "node:test";
import { framesOf } from "../../../generator/lotgen/player/scripts/frames.js";
import { DAY, TWO } from "./kit.mjs";

test("a hint points out the numbers that their shape keeps away", () => {
  const hint = { rect: TWO, cell: { row: 0, col: 2 }, because: [], clue: 0, wrong_shape: [2] };
  assert.deepEqual(framesOf(DAY, hint)[0].marks.other, [DAY.clues[2]]);
});
