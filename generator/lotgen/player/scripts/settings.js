// Keeps the player's settings, which hold for every series on an origin, and shows their dialog.

import { device } from "./device.js";
import { showDialog } from "./dialog.js";
import { element } from "./dom.js";
import { gettext } from "./language.js";

/** @typedef {"hidesClock" | "tapsCorners" | "knowsRules" | "knowsShapes" | "knowsHidden"} Setting */

const KEY = "lotgen/settings";

export const settings = {
  /** @param {Setting} name */
  isOn: (name) => device.read(KEY)?.[name] === true,
  /** @param {Setting} name @param {boolean} isOn */
  set: (name, isOn) => device.write(KEY, { ...device.read(KEY), [name]: isOn }),
  /** @param {() => void} watcher @param {AbortSignal} signal */
  watch: (watcher, signal) => device.watch((key) => key === KEY && watcher(), signal),
};

/** @param {HTMLElement} root */
export function showSettings(root) {
  /** @param {Setting} name @param {string} text */
  function option(name, text) {
    const box = element("input", { type: "checkbox", checked: settings.isOn(name) });
    box.addEventListener("change", () => settings.set(name, box.checked));
    return element("label", { class: "option" }, box, text);
  }
  showDialog(root, "options", gettext("Settings"), [
    option("hidesClock", gettext("Hide the clock")),
    option("tapsCorners", gettext("Draw by tapping two opposite corners")),
  ]);
}
