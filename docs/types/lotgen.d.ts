// The files that lotgen publishes, as types. Made from their JSON Schemas: do not edit.

export type SignedFile = DayFile | IndexFile | PackFile;

export interface DayFile {
  signed: Day;
  /**
   * @minItems 1
   */
  signatures: Signature[];
}
export interface Day {
  id: string;
  width: number;
  height: number;
  /**
   * In reading order.
   *
   * @minItems 1
   */
  clues: Clue[];
  /**
   * One rectangle for each clue.
   */
  solution: Rect[];
  par: number;
  grade: Grade;
  /**
   * Absent before release 2.0.
   */
  level?: number | null;
  /**
   * Absent before release 1.1.
   */
  feel?: Feel | null;
  /**
   * One per rectangle, in solving order.
   */
  hints: Hint[];
  type: "lotgen/day";
  /**
   * 2 if a clue has a shape or a hidden number, and 1 otherwise.
   */
  format: 1 | 2;
  series: string;
  title: string;
  date: string;
  timezone: string;
  /**
   * Of all that players read, as in HTML's lang. If absent, it is en.
   */
  language?: string;
  revision: number;
  rules: Rules;
  author?: string | null;
  /**
   * A line for players.
   */
  note?: string | null;
  /**
   * With input choose: the rectangles to offer for each clue.
   */
  candidates?: Rect[][] | null;
  made_with: MadeWith;
}
export interface Clue {
  row: number;
  col: number;
  /**
   * Null for a hidden number. Only in format 2.
   */
  area: number | null;
  /**
   * Absent if any shape will do. Only in format 2.
   */
  shape?: ("square" | "tall" | "wide") | null;
}
/**
 * A rectangle, from its top left cell.
 */
export interface Rect {
  row: number;
  col: number;
  height: number;
  width: number;
}
export interface Grade {
  label: string;
  hardest: "one_fit" | "only_cover" | "shared_cells" | "only_owner" | "trial";
  chain: number;
  trial_depth: number | null;
  waves: ("one_fit" | "only_cover" | "shared_cells" | "only_owner" | "trial")[];
}
/**
 * How hard the puzzle is to play.
 */
export interface Feel {
  effort: number;
  opening: number;
  coast_percent: number;
  hint_steps: number;
  /**
   * Absent before release 2.0.
   */
  work?: number | null;
}
/**
 * Stands alone, given the rectangles of the hints before it.
 */
export interface Hint {
  rect: Rect;
  forced_by: "one_fit" | "only_cover";
  cell: Cell;
  text: string;
  because: Step[];
  reason?: ("single" | "prime" | "hemmed_in" | "blocked" | "sole_cover" | "last_way" | "last_cover") | null;
  /**
   * The number in the rectangle.
   */
  clue?: number | null;
  /**
   * Other numbers that could once reach the cell.
   */
  rivals?: number[];
  /**
   * Numbers whose drawn rectangles block other ways.
   */
  blockers?: number[];
  /**
   * Numbers that the clue's other rectangles would take in.
   */
  hemmed_by?: number[];
  /**
   * Numbers that could cover the cell, but for their shape. Only in format 2.
   */
  wrong_shape?: number[];
  /**
   * The text after the last step.
   */
  conclusion?: string | null;
}
/**
 * Rows and columns count from 0 at the top left.
 */
export interface Cell {
  row: number;
  col: number;
}
/**
 * Kills the rules_out candidates. A trial lists in forces what leads to its failure.
 */
export interface Step {
  technique: "one_fit" | "only_cover" | "shared_cells" | "only_owner" | "trial";
  cell: Cell;
  rules_out: Rect[];
  forces?: Rect[];
  text: string;
  reason?: ("always_covers" | "sole_reach" | "no_room" | "unreachable") | null;
  /**
   * The number that takes the cell, or that is tried.
   */
  clue?: number | null;
  /**
   * The clue's ways to cover the cell. In a trial, every number's.
   */
  ways?: Rect[];
  /**
   * The numbers that are kept from the cell.
   */
  rivals?: number[];
  /**
   * Numbers whose drawn rectangles the step rests on.
   */
  blockers?: number[];
  /**
   * Numbers that could cover the cell, but for their shape. Only in format 2.
   */
  wrong_shape?: number[];
  /**
   * The rectangle tried, then forces.
   */
  moves?: Move[];
  /**
   * The text after the last move.
   */
  dead_end?: string | null;
}
/**
 * A rectangle of a trial: the one tried, or one that alone can now cover the cell.
 */
export interface Move {
  clue: number;
  rect: Rect;
  cell: Cell;
  text: string;
}
export interface Rules {
  id: string;
  input: "draw" | "choose";
  hints: number;
  gold: Medal;
  silver: Medal;
}
/**
 * The most hints and placements that still earn it.
 */
export interface Medal {
  hints: number;
  placements: number;
}
/**
 * What `verify --rebuild` needs. Front ends have no use for it.
 */
export interface MadeWith {
  algorithm?: number | null;
  reroll?: number;
  /**
   * How many boards were passed over, as the series already had them.
   */
  passed_over?: number | null;
  limits?: Limits | null;
  pinned?: boolean;
  /**
   * Tells salts apart; never the salt.
   */
  salt?: string | null;
}
/**
 * The day's resolved limits. One that is absent does not apply.
 */
export interface Limits {
  width: number;
  height: number;
  max_area: number;
  min_area?: number;
  largest_at_least?: number | null;
  max_ones?: number | null;
  max_twos_percent?: number | null;
  max_same_percent?: number | null;
  max_common_percent?: number | null;
  symmetry?:
    | ("none" | "rotate180" | "rotate90" | "mirror" | "diagonal")
    | ("none" | "rotate180" | "rotate90" | "mirror" | "diagonal")[];
  /**
   * @minItems 1
   */
  allowed?: ("one_fit" | "only_cover" | "shared_cells" | "only_owner" | "trial")[];
  required?: ("one_fit" | "only_cover" | "shared_cells" | "only_owner" | "trial")[];
  trial_depth?: unknown[] | null;
  chain?: unknown[] | null;
  effort?: unknown[] | null;
  work?: unknown[] | null;
  opening_at_least?: number | null;
  max_opening_percent?: number | null;
  max_coast_percent?: number | null;
  max_hint_steps?: number | null;
  numbers?: number[] | null;
  include?: number[] | null;
  style?: "scattered" | "crafted";
  layout?: number[][] | null;
  shapes_percent?: unknown[] | null;
  hidden_percent?: unknown[] | null;
  level?: number | null;
  aims?: string[] | null;
}
export interface Signature {
  /**
   * The key's RFC 7638 thumbprint.
   */
  kid: string;
  /**
   * Ed25519 over the RFC 8785 form of signed, in base64url.
   */
  sig: string;
}
export interface IndexFile {
  signed: Index;
  /**
   * @minItems 1
   */
  signatures: Signature[];
}
export interface Index {
  type: "lotgen/index";
  format: 1;
  series: string;
  title: string;
  timezone: string;
  /**
   * Oldest first.
   */
  days: Listing[];
  /**
   * The packs to practise on.
   */
  packs?: PackListing[] | null;
  /**
   * Where to send each game's records: `site`, or a collector's address.
   */
  results?: string | null;
  /**
   * Days that were lost with their entries, so nightly cannot mend them.
   */
  lost?: string[] | null;
  /**
   * The kids that keys.json should hold. Front ends have no use for it.
   */
  keys?: string[] | null;
  /**
   * Picks that came after their day's release. Front ends ignore it.
   */
  late_picks?: string[] | null;
  /**
   * Tells salts apart, or none. Never the salt.
   */
  salt?: string | null;
}
export interface Listing {
  date: string;
  revision: number;
  id: string;
  label: string;
  width: number;
  height: number;
  /**
   * Of the RFC 8785 form of the day's signed.
   */
  sha256: string;
}
export interface PackListing {
  /**
   * In the site.
   */
  file: string;
  name: string;
  title: string;
  count: number;
  /**
   * Of the RFC 8785 form of the pack's signed.
   */
  sha256: string;
}
export interface PackFile {
  signed: Pack;
  /**
   * @minItems 1
   */
  signatures: Signature[];
}
export interface Pack {
  type: "lotgen/pack";
  /**
   * 2 if a clue has a shape or a hidden number, and 1 otherwise.
   */
  format: 1 | 2;
  series: string;
  /**
   * With the series and salt, it decides the puzzles.
   */
  name: string;
  title: string;
  /**
   * Of all that players read, as in HTML's lang. If absent, it is en.
   */
  language?: string;
  /**
   * By level and then work. Before release 2.0, by effort.
   *
   * @minItems 1
   * @maxItems 2000
   */
  puzzles: PackPuzzle[];
  /**
   * Absent before release 2.0.
   */
  search?: PackOptions | null;
}
export interface PackPuzzle {
  id: string;
  width: number;
  height: number;
  /**
   * In reading order.
   *
   * @minItems 1
   */
  clues: Clue[];
  /**
   * One rectangle for each clue.
   */
  solution: Rect[];
  par: number;
  grade: Grade;
  /**
   * Absent before release 2.0.
   */
  level?: number | null;
  /**
   * Absent before release 1.1.
   */
  feel?: Feel | null;
  /**
   * One per rectangle, in solving order.
   */
  hints: Hint[];
  /**
   * Its place in the pack, from 1.
   */
  number: number;
  /**
   * The day that it was.
   */
  date?: string | null;
  author?: string | null;
}
/**
 * The search and the options that made the pack, so that it can be rebuilt.
 */
export interface PackOptions {
  algorithm: number;
  /**
   * Width and height.
   */
  size?: unknown[] | null;
  /**
   * The lowest and the highest.
   */
  levels?: unknown[] | null;
  skip?: number[];
  /**
   * Marks of the boards that were left out.
   */
  exclude?: string[] | null;
}
