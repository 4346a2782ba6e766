// The daily course: which day is shown, whether it counts for the streak, and what midnight does.

import { addDays, isInTime, nextMidnight, readDate } from "./calendar.js";
import { showDesk } from "./desk.js";
import { gettext, longDate } from "./language.js";
import { mishapText } from "./notices.js";
import { isTouched } from "./rules.js";
import { fetched, loadDay } from "./source.js";
import { clock, dateline, isolated } from "./words.js";

/** @import { Day } from "lotgen" */
/** @import { Game } from "./rules.js" */
/** @import { Site } from "./source.js" */
/** @import { Course, Stage } from "./visit.js" */

/** Gives yesterday's date while its game can still be finished in time, or null. @param {Stage} stage */
function dateInGrace({ today, dateAt, saves }) {
  const yesterday = addDays(today(), -1);
  const isOpen = saves().wasBegunOnTheDay(yesterday) && !saves().history().kept.has(yesterday);
  return isOpen && isInTime(yesterday, true, dateAt, Date.now()) ? yesterday : null;
}

/** Gives the saved history, in which a game that still counts has broken no streak. @param {Stage} stage */
export function historyNow(stage) {
  const [history, pending] = [stage.saves().history(), dateInGrace(stage)];
  if (pending) history.excused.add(pending);
  return history;
}

/** @param {Stage} stage @returns {Course} */
export function dailyCourse(stage) {
  const { request, shell, signal, today, saves } = stage;
  const { source, isPreview, open } = request;
  const { notices } = shell;
  const playToday = { name: gettext("Play today's puzzle"), press: () => open(null) };

  /** @param {Day} day @param {Game} game */
  const counts = (day, game) =>
    !isPreview && isInTime(day.date, game.begunOnTheDay, stage.dateAt, Date.now());

  function wanted() {
    if (stage.playing) return stage.playing.day.date;
    if (request.date) return readDate(request.date);
    // A reload just after midnight brings back the game that was being played.
    const pending = isPreview || request.wasPicked ? null : dateInGrace(stage);
    const isResumed = pending && saves().hasMoves(pending) && !saves().wasBegunOnTheDay(today());
    return isResumed ? pending : today();
  }

  /** @param {Day} day @returns {import("./play.js").Occasion} */
  function occasionOf(day) {
    const link = new URL(request.link);
    link.searchParams.set("date", day.date);
    let midnight = 0;
    const replay = () => {
      saves().forget(day);
      open(day.date);
    };
    return {
      saves: saves(),
      name: `${isolated(day.title)} ${day.date}`,
      link: isPreview ? null : link.href,
      // A board that replaces one which was begun on its day counts as that one would have.
      isOnTheDay: day.date === today() || saves().wasBegunOnTheDay(day.date),
      isInTime: (game) => counts(day, game),
      stakes(game) {
        if (isPreview) return "";
        return counts(day, game)
          ? gettext("This puzzle still counts for your streak.")
          : gettext("This puzzle does not count for your streak.");
      },
      countdown() {
        if (isPreview || day.date !== today()) return "";
        midnight ||= nextMidnight(stage.dateAt, Date.now());
        const time = clock(Math.ceil((midnight - Date.now()) / 1000));
        return gettext("Next puzzle in {time}", { time });
      },
      onward() {
        if (isPreview) return { name: gettext("Play again"), press: replay };
        return day.date === today() ? stage.practice() : playToday;
      },
      onFinish(game) {
        showStanding();
        request.onFinish(day, game);
      },
      onOtherBoard: stage.look,
    };
  }

  /** @param {Day} day @param {string} hash */
  function start(day, hash) {
    const isOtherBoard = stage.playing && stage.playing.day.id !== day.id;
    stage.start(day, hash, occasionOf(day));
    shell.dateline.textContent = dateline(isolated(longDate(day.date)), day);
    shell.note.textContent = day.note ?? "";
    if (isOtherBoard) notices.show("replaced", mishapText("replaced"));
    // The puzzle has come after all, so skipping it now breaks the streak.
    if (day.date === today()) saves().dropExcuse(day.date);
    showStanding();
  }

  /** Says so if the unfinished game on the board is not today's. */
  function showStanding() {
    if (!stage.playing) return;
    const { day } = stage.playing;
    const game = stage.playing.game();
    // Once play in the archive has begun, what is said of each move needs the room.
    const isSaid = isPreview || game.outcome || (isTouched(game) && !game.begunOnTheDay);
    if (isSaid || day.date === today()) return notices.drop("standing");
    const text = counts(day, game)
      ? gettext(
          "It is a new day. Finish within an hour of midnight and this puzzle still counts for your streak.",
        )
      : gettext("From the archive: this does not count toward your streak.");
    notices.show("standing", text, [playToday]);
  }

  /** Turns an untouched board to the new day, once it can no longer keep a streak alive. */
  function onSecond() {
    if (!stage.playing || isPreview) return;
    const { day, game } = stage.playing;
    const isStale = !request.date && day.date < today() && !counts(day, game());
    if (!isStale || isTouched(game())) return showStanding();
    stage.playing.stop.abort();
    stage.playing = null;
    shell.dateline.textContent = shell.note.textContent = "";
    notices.drop("standing");
    stage.look();
  }

  /** @param {string | null} date */
  function missingText(date) {
    if (!date) return gettext("That is not a date that has a puzzle.");
    if (date === today() && !isPreview) {
      return gettext("Today's puzzle is not here yet. That will not break your streak.");
    }
    return date > today()
      ? gettext("There is no puzzle for {date} yet.", { date: longDate(date) })
      : gettext("There is no puzzle for {date}.", { date: longDate(date) });
  }

  /** @param {string} date @param {Site} site */
  async function readDesk(date, site) {
    /** @type {import("./desk.js").Desk} */
    const desk = await fetched(source, `preview/${date}.json`, signal);
    const sound = new Set(site.index.days.map((each) => each.date));
    stage.damaged = desk.dates.filter((each) => !sound.has(each));
    shell.keepingFocus(() => showDesk(shell.desk, date, desk, open));
  }

  /** Keeps the days that are out early, so that tomorrow opens offline too. @param {Site} site */
  function keepComingDays(site) {
    if (!source.keepsCopies || site.trouble) return;
    const coming = site.index.days.filter(({ date }) => date >= today() && date !== wanted());
    for (const listing of coming.slice(0, 3))
      loadDay(source, site, listing, signal).catch(() => {});
  }

  /** @param {Site} site */
  async function follow(site) {
    const date = wanted();
    if (date && isPreview) await readDesk(date, site);
    const listing = stage.released().find((each) => each.date === date);
    const { playing } = stage;
    if (listing) {
      // An editor may delete a day and make it again, which starts its revisions afresh.
      const isNewer = isPreview || listing.revision > (playing?.day.revision ?? 0);
      if (isNewer && listing.sha256 !== playing?.hash) {
        start(await loadDay(source, site, listing, signal), listing.sha256);
      }
      keepComingDays(site);
    } else if (!playing) showMissing(date, site);
  }

  /** @param {string | null} date @param {Site} site */
  function showMissing(date, site) {
    // A kept index may be old, so it cannot say that the site has no such day.
    if (site.trouble) throw site.trouble;
    if (date && stage.damaged.includes(date)) {
      shell.dateline.textContent = longDate(date);
      return notices.drop("absent");
    }
    excuseToday();
    stage.showAbsence(missingText(date));
  }

  function excuseToday() {
    if (!isPreview && wanted() === today()) saves().excuse(today());
  }

  return {
    date: wanted,
    follow,
    onSecond,
    onTrouble(kind) {
      // A day that the site itself could not give is a day without a puzzle.
      if (kind === "unavailable" || kind === "damaged") excuseToday();
    },
  };
}
