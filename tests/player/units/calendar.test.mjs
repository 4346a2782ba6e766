import assert from "node:assert/strict";
import { test } from "node:test";
import * as calendar from "../../../generator/lotgen/player/scripts/calendar.js";

const eastern = calendar.zoneNamed("America/New_York", { name: "", offsets: [] });

test("a date is read however it is typed, but never guessed", () => {
  for (const text of ["2027-3-5", " 2027/03/05 ", "２０２７－３－５", "2027.3.5"]) {
    assert.equal(calendar.readDate(text), "2027-03-05");
  }
  for (const text of ["", "2027-02-30", "2027-13-01", "3/5/2027", "27-3-5", "../index"]) {
    assert.equal(calendar.readDate(text), null);
  }
});

test("the next midnight, on days of 23 and 25 hours", () => {
  const hoursFrom = (utc) =>
    (calendar.nextMidnight(eastern, Date.parse(utc)) - Date.parse(utc)) / 36e5;
  assert.deepEqual(["2027-03-14T05:00Z", "2027-11-07T04:00Z"].map(hoursFrom), [23, 25]);
});

test("the hour after midnight is only for a game that was begun on its day", () => {
  const counts = (begun, utc) => calendar.isInTime("2027-03-08", begun, eastern, Date.parse(utc));
  assert.equal(counts(true, "2027-03-09T05:59:59Z"), true);
  assert.equal(counts(true, "2027-03-09T06:00:00Z"), false);
  assert.equal(counts(false, "2027-03-09T05:00:00Z"), false);
});

test("the site's offsets win over the browser's rules, for as long as they run", () => {
  const [name, until] = ["America/New_York", Date.parse("2030-01-01") / 1000];
  const dateAt = calendar.zoneNamed(name, { name, offsets: [[0, -4 * 3600]], until });
  assert.equal(dateAt(Date.parse("2027-01-05T04:30Z")), "2027-01-05");
  assert.equal(dateAt(Date.parse("2031-01-05T04:30Z")), "2031-01-04");
});
