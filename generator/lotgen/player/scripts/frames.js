// Turns a hint into pictures to step through, from its fields alone.

import { holds } from "./geometry.js";
import { gettext } from "./language.js";
import { place } from "./words.js";

/** @import { Cell, Day, Hint, Rect, Step } from "lotgen" */

/**
 * @typedef {"blocker" | "forced" | "removed" | "move" | "look" | "way" | "ruled-out" | "other" | "subject" | "stuck"} MarkKind
 * @typedef {Partial<Record<MarkKind, (Cell & Partial<Rect>)[]>>} Marks
 * @typedef {{text: string, marks: Marks}} Picture
 * @typedef {Picture & {label: string}} Frame
 */

// A dead end draws the ways that were lost only if there are this few. More are a tangle.
const MOST_LOST = 2;

/** Gives the marks that a hint and a step share. Files of release 1.0 have only the cell. @param {Day} day @param {Pick<Step, "cell" | "clue" | "rivals" | "blockers" | "wrong_shape">} about @returns {Marks} */
const grounds = (day, { cell, clue, rivals = [], blockers = [], wrong_shape = [] }) => ({
  look: [cell],
  subject: typeof clue === "number" ? [day.clues[clue]] : [],
  other: [...new Set([...rivals, ...wrong_shape])].map((at) => day.clues[at]),
  blocker: blockers.map((at) => day.solution[at]),
});

/** @param {Day} day @param {Step} step @returns {Picture[]} */
function picturesOf(day, step) {
  const { text, rules_out, forces = [], ways = [], moves = [] } = step;
  const marks = grounds(day, step);
  if (step.technique !== "trial") {
    return [{ text, marks: { ...marks, way: ways, "ruled-out": rules_out } }];
  }
  const chain = [...rules_out, ...forces];
  const lost = ways.length > MOST_LOST ? [] : ways;
  const ending = { ...marks, look: [], stuck: [step.cell], move: chain, "ruled-out": lost };
  if (moves.length < 2) return [{ text, marks: ending }];
  const supposed = moves.map((move, at) => ({
    text: move.text ?? "",
    marks: { ...grounds(day, move), move: chain.slice(0, at + 1) },
  }));
  return [...supposed, { text: step.dead_end ?? text, marks: ending }];
}

/** Gives a hint's text and then, if it has an argument, each step and the conclusion. @param {Day} day @param {Hint} hint @returns {Frame[]} */
export function framesOf(day, hint) {
  const marks = { ...grounds(day, hint), forced: [hint.rect] };
  marks.other?.push(...(hint.hemmed_by ?? []).map((at) => day.clues[at]));
  if (!hint.because.length) return [{ label: "", text: hint.text, marks }];
  const lost = hint.because.flatMap((step) => step.rules_out).filter((r) => holds(r, hint.cell));
  const conclusion =
    hint.conclusion ?? gettext("So the rectangle takes {place}.", { place: place(hint.rect) });
  const steps = hint.because.flatMap((step, at) => {
    const label = gettext("Step {step} of {steps}", { step: at + 1, steps: hint.because.length });
    // A trial takes several pictures, and the label counts those too.
    return picturesOf(day, step).map((picture, part, { length }) => ({
      label: length > 1 ? `${label} (${part + 1}/${length})` : label,
      ...picture,
    }));
  });
  return [
    {
      label: gettext("See why"),
      text: hint.text,
      marks: { forced: marks.forced, look: marks.look, subject: marks.subject },
    },
    ...steps,
    { label: gettext("Conclusion"), text: conclusion, marks: { ...marks, "ruled-out": lost } },
  ];
}
