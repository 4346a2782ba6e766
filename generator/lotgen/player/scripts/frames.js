// Turns a hint into pictures to step through, from its fields alone. Each shows one idea.

import { sameCell } from "./geometry.js";
import { gettext } from "./language.js";
import { place } from "./words.js";

/** @import { Cell, Day, Hint, Rect, Step } from "lotgen" */

/**
 * @typedef {"blocker" | "forced" | "removed" | "move" | "look" | "way" | "ruled-out" | "other" | "subject" | "stuck"} MarkKind
 * @typedef {Partial<Record<MarkKind, (Cell & Partial<Rect>)[]>>} Marks
 * @typedef {{text: string, marks: Marks}} Picture
 * @typedef {Picture & {label: string}} Frame
 */

/** Two dashed boxes are already a tangle, and the words say what they would. @param {Rect[]} rects */
const ifAlone = (rects) => (rects.length === 1 ? rects : []);

/** Gives the marks that a hint and a step share. Files of release 1.0 have only the cell. @param {Day} day @param {Pick<Step, "cell" | "clue" | "rivals" | "blockers" | "wrong_shape">} about @returns {Marks} */
function grounds(day, { cell, clue, rivals = [], blockers = [], wrong_shape = [] }) {
  const subject = typeof clue === "number" ? [day.clues[clue]] : [];
  return {
    // A number's own cell needs no mark beside its ring.
    look: subject.some((each) => sameCell(each, cell)) ? [] : [cell],
    subject,
    other: [...new Set([...rivals, ...wrong_shape])].map((at) => day.clues[at]),
    blocker: blockers.map((at) => day.solution[at]),
  };
}

/** @param {Day} day @param {Step} step @returns {Picture[]} */
function picturesOf(day, step) {
  const { text, rules_out, forces = [], ways = [], moves = [] } = step;
  const marks = grounds(day, step);
  if (step.technique !== "trial") {
    // The idea is where the number can still go. Files of release 1.0 say only where it cannot.
    const shown = ways.length ? { way: ways } : { "ruled-out": ifAlone(rules_out) };
    return [{ text, marks: { ...marks, ...shown } }];
  }
  const chain = [...rules_out, ...forces];
  const ending = { ...marks, look: [], stuck: [step.cell], move: chain };
  if (!moves.length) return [{ text, marks: ending }];
  const supposed = moves.map((move, at) => ({
    text: move.text ?? "",
    marks: { ...grounds(day, move), move: chain.slice(0, at + 1) },
  }));
  return [...supposed, { text: step.dead_end ?? text, marks: { ...ending, subject: [] } }];
}

/** Gives a hint's text and then, if it has an argument, each step and the conclusion. @param {Day} day @param {Hint} hint @returns {Frame[]} */
export function framesOf(day, hint) {
  const marks = { ...grounds(day, hint), forced: [hint.rect] };
  marks.other?.push(...(hint.hemmed_by ?? []).map((at) => day.clues[at]));
  if (!hint.because.length) return [{ label: "", text: hint.text, marks }];
  const conclusion =
    hint.conclusion ?? gettext("So the rectangle takes {place}.", { place: place(hint.rect) });
  const claim = { forced: marks.forced, look: marks.look, subject: marks.subject };
  const pictures = [
    ...hint.because.flatMap((step) => picturesOf(day, step)),
    { text: conclusion, marks: claim },
  ];
  const steps = pictures.map((picture, at) => ({
    label: gettext("Step {step} of {steps}", { step: at + 1, steps: pictures.length }),
    ...picture,
  }));
  return [{ label: gettext("See why"), text: hint.text, marks: claim }, ...steps];
}
