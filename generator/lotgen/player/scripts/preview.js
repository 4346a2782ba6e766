// Runs the course of `lotgen play`, in which an editor plays any stored day with no streak. A bar
// leads to the days before and after it, and warns of what is amiss with this one.

import { readDate } from "./calendar.js";
import { element, enable, iconButton } from "./dom.js";
import { gettext, longDate } from "./language.js";
import { createNotices, missingText } from "./notices.js";
import { fetched, loadDay } from "./source.js";
import { isolated, sentences } from "./words.js";

/**
 * @typedef {object} Facts What the preview's server says of a date.
 * @property {string[]} dates Every stored day, damaged ones too.
 * @property {string | null} damage
 * @property {string[]} changed The profile's keys that would now give another day.
 * @property {string} remake The command that would make that day.
 * @property {string} [profileError]
 * @property {string} [otherSeries] The series that the profile now names, if it has changed.
 */

/** Gives the warning on each topic, which is empty if all is well. @param {Facts} facts */
function warningsOf({ damage, changed, remake, profileError: cause, otherSeries: series }) {
  const stale = sentences(
    gettext("This stored day no longer matches the profile: {keys}.", { keys: changed.join(", ") }),
    gettext("To remake it, run: {command}", { command: remake }),
  );
  return {
    damage: damage && gettext("This day is damaged. {cause}", { cause: damage }),
    stale: changed.length > 0 && stale,
    profile: cause && gettext("The profile cannot be read now. {cause}", { cause }),
    series:
      series &&
      gettext("The profile now names another series, {series}. Restart the preview to see it.", {
        series,
      }),
  };
}

/** @param {import("./visit.js").Stage} stage */
function createBar({ request: { open, source }, shell }) {
  /** @type {Partial<Record<"back" | "next", string>>} */
  let neighbours = {};
  /** @param {"back" | "next"} side @param {string} name */
  const step = (side, name) => {
    const press = () => neighbours[side] && open(neighbours[side]);
    return iconButton(side, name, press, { id: `day-${side}`, "data-repeats": true });
  };
  const [back, next] = [step("back", gettext("Previous day")), step("next", gettext("Next day"))];
  // Translators: A link to the page on which an editor reviews a month.
  const desk = element("a", { id: "desk", class: "link" }, gettext("Open the desk"));
  const words = element("span", {}, gettext("This is a preview."), " ", desk);
  const steps = element("div", { class: "bar" }, back, words, next);
  const warnings = createNotices("warnings", shell.root);

  /** @param {string} date @param {Facts} facts */
  function show(date, facts) {
    neighbours = {
      back: facts.dates.findLast((each) => each < date),
      next: facts.dates.find((each) => each > date),
    };
    desk.href = new URL(`desk/?month=${date.slice(0, 7)}`, source.src).href;
    enable(back, Boolean(neighbours.back));
    enable(next, Boolean(neighbours.next));
    for (const [topic, text] of Object.entries(warningsOf(facts))) {
      if (text) warnings.show(topic, text, [], false);
      else warnings.drop(topic);
    }
  }

  return { node: element("div", { id: "preview" }, steps, warnings.node), show };
}

/** @param {import("./visit.js").Stage} stage @returns {import("./visit.js").Course} */
export function previewCourse(stage) {
  const { request, shell, today, saves } = stage;
  const wanted = () => stage.playing?.day.date ?? readDate(request.date || today());
  const bar = createBar(stage);
  shell.top.append(bar.node);

  /** @param {import("lotgen").Day} day @returns {import("./play.js").Occasion} */
  function occasionOf(day) {
    const heading = isolated(longDate(day.date));
    return { saves: saves(), heading, onward: () => null, canReplay: true };
  }

  /** @param {import("./source.js").Site} site */
  async function follow(site) {
    const date = wanted();
    if (!date) return stage.showAbsence(missingText(date, today()));
    /** @type {Facts} */
    const facts = await fetched(site.source, `preview/${date}.json`);
    bar.show(date, facts);
    const sound = new Map(site.index.days.map((each) => [each.date, each]));
    stage.damaged = facts.dates.filter((each) => !sound.has(each));
    const listing = sound.get(date);
    // The hash decides, as a day that is deleted and made again starts its revisions afresh.
    if (listing && listing.sha256 !== stage.playing?.hash) {
      const day = await loadDay(site, listing);
      stage.start(day, listing.sha256, occasionOf(day));
    }
    if (stage.playing) return;
    if (!facts.damage) return stage.showAbsence(missingText(date, today()));
    shell.dateline.textContent = longDate(date);
    shell.notices.drop("absent");
  }

  return { date: wanted, follow };
}
