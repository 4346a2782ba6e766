// A 3×3 day, and a device whose storage can be filled up.

import { openDevice } from "../../../generator/lotgen/player/scripts/device.js";
import { openStorage } from "../../../generator/lotgen/player/scripts/storage.js";

export const rect = (row, col, height, width) => ({ row, col, height, width });
export const [TWO, THREE, FOUR] = [rect(0, 1, 1, 2), rect(0, 0, 3, 1), rect(1, 1, 2, 2)];

export const DAY = {
  date: "2027-03-08",
  id: "aaaa",
  width: 3,
  height: 3,
  par: 3,
  clues: [
    { row: 0, col: 1, area: 2 },
    { row: 1, col: 0, area: 3 },
    { row: 2, col: 2, area: 4 },
  ],
  solution: [TWO, THREE, FOUR],
  hints: [FOUR, THREE, TWO].map((each) => ({ rect: each })),
  rules: {
    input: "draw",
    hints: 3,
    gold: { hints: 0, placements: 5 },
    silver: { hints: 1, placements: 9 },
  },
};

/** Like localStorage, its entries are its own properties. */
export class Disk {
  #refuses = () => false;
  refuse(test) {
    this.#refuses = test;
  }
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    if (this.#refuses(key)) throw new Error("the quota is exceeded");
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

/** A page that has just loaded. */
export function tab(disk, namespace = "lotgen/s") {
  const mishaps = [];
  const device = openDevice(() => disk);
  return { mishaps, ...openStorage(device, namespace, (mishap) => mishaps.push(mishap)) };
}
