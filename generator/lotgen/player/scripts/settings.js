// Keeps the player's settings, which hold for every series on an origin, and shows their dialog.

import { device } from "./device.js";
import { showDialog } from "./dialog.js";
import { element } from "./dom.js";
import { gettext } from "./language.js";

/** @typedef {"hidesClock" | "tapsCorners" | "withholdsResults" | "knowsRules" | "knowsShapes" | "knowsHidden"} Setting */

const KEY = "lotgen/settings";

export const settings = {
  /** @param {Setting} name */
  isOn: (name) => device.read(KEY)?.[name] === true,
  /** @param {Setting} name @param {boolean} isOn */
  set: (name, isOn) => device.write(KEY, { ...device.read(KEY), [name]: isOn }),
  /** @param {() => void} watcher @param {AbortSignal} signal */
  watch: (watcher, signal) => device.watch((key) => key === KEY && watcher(), signal),
};

/** Tells whether the browser sends Global Privacy Control. */
export const refusesTracking = () => Reflect.get(navigator, "globalPrivacyControl") === true;

/** @param {Setting} name @param {string} text */
function option(name, text) {
  const box = element("input", { type: "checkbox", checked: settings.isOn(name) });
  box.addEventListener("change", () => settings.set(name, box.checked));
  return element("label", { class: "option" }, box, text);
}

/** Says what is sent, and to whom. @param {string} host */
function resultsNodes(host) {
  const checked = !refusesTracking() && !settings.isOn("withholdsResults");
  const state = { checked, disabled: refusesTracking(), "aria-describedby": "what-is-sent" };
  const box = element("input", { id: "sends", type: "checkbox", ...state });
  box.addEventListener("change", () => settings.set("withholdsResults", !box.checked));
  const sent = gettext(
    "When you begin and end a day's puzzle, {host} is told which puzzle it is, whether you solved it, and your time, placements and hints. No name, identifier or cookie is sent.",
    { host },
  );
  const refused = gettext("Your browser sends Global Privacy Control, so this is off.");
  return [
    element("label", { class: "option" }, box, gettext("Send my results to the editor")),
    element("p", { id: "what-is-sent", class: "small" }, sent),
    element("p", { class: "small", hidden: !refusesTracking() }, refused),
  ];
}

/** @param {HTMLElement} root @param {string | null} collector The host that asks for results, if any does. */
export function showSettings(root, collector) {
  showDialog(root, "options", gettext("Settings"), [
    option("hidesClock", gettext("Hide the clock")),
    option("tapsCorners", gettext("Draw by tapping two opposite corners")),
    ...(collector ? resultsNodes(collector) : []),
  ]);
}
