"""Builds the player for one series: in its language, and with its time zone and its week."""

from bisect import bisect_left
from dataclasses import asdict
from datetime import UTC, date, datetime
from functools import cache

from lotgen import player
from lotgen.base.dates import WEEKDAYS, zone_rules
from lotgen.board.puzzle import Puzzle
from lotgen.language.catalogue import Catalogue, forms_by_count
from lotgen.language.labels import translated_label
from lotgen.profile.loader import Profile
from lotgen.profile.plan import Plan
from lotgen.solve.techniques import RANK

# A site carries its zone's offsets for these years. They are sampled once a fortnight.
_ZONE_YEARS = 2024, 2064
_FORTNIGHT = 14 * 24 * 60 * 60


def player_files(profile: Profile, preview: bool = False) -> dict[str, bytes]:
    """Return the player's files by their path in the site, in the order to write them."""
    language = profile.language
    built = {
        "series": profile.series,
        "title": profile.title,
        "catalogue": {
            "tag": language.tag,
            "entries": language.entries,
            "plurals": language.plurals,
            "forms": forms_by_count(language.plural_rule),
        },
        "zone": _zone(profile.timezone),
        "terms": asdict(profile.rules),
        "weeks": [_week(profile, start) for start in [date.min, *profile.retunings()]],
    }
    words = player.PageWords(
        language=language.tag,
        title=profile.title,
        description=language.gettext(
            "A daily logic puzzle. Divide the board into rectangles, one for each number."
        ),
        loading=language.gettext("Loading…"),
        stuck=language.gettext("This is taking longer than it should."),
        failed=language.gettext("The game could not be loaded. Check your connection."),
        retry=language.gettext("Try again"),
        no_script=language.gettext("The game needs JavaScript, which is turned off."),
    )
    return player.files(built, words, preview)


def is_immutable(name: str) -> bool:
    """Tell whether a path always holds the same bytes, so that caches may keep it forever."""
    return name.count("/") > 1


def _week(profile: Profile, start: date) -> dict[str, object]:
    """Describe the usual week for the help. A week whose days are all alike needs no guide."""
    days = [_weekday(profile.usual_plan(name, start), profile.language) for name in WEEKDAYS]
    is_worth_telling = all(days) and any(day != days[0] for day in days)
    return {"start": start.isoformat(), "days": days if is_worth_telling else []}


def _weekday(plan: Plan, language: Catalogue) -> dict[str, object] | None:
    board = plan.puzzle if isinstance(plan.puzzle, Puzzle) else plan.limits
    if board is None:
        return None
    required = plan.limits.required if plan.limits and not plan.puzzle else ()
    label = plan.label
    if plan.limits and plan.limits.level:
        label = plan.label_for(plan.limits.level)
    return {
        "label": label and translated_label(label, language),
        "width": board.width,
        "height": board.height,
        "needs": max(required, key=RANK.__getitem__, default=None),
    }


@cache
def _zone(name: str) -> dict[str, object]:
    """List the moments at which a zone's offset changes, as a browser's own rules may be older."""
    zone = zone_rules(name)

    def offset(moment: int) -> int:
        ahead = datetime.fromtimestamp(moment, zone).utcoffset()
        return int(ahead.total_seconds()) if ahead else 0

    first, last = (int(datetime(year, 1, 1, tzinfo=UTC).timestamp()) for year in _ZONE_YEARS)
    found = [(first, offset(first))]
    for moment in range(first, last, _FORTNIGHT):
        now = offset(moment)
        if now != found[-1][1]:
            quarters = range(moment - _FORTNIGHT, moment + 1, 15 * 60)
            change = bisect_left(quarters, True, key=lambda each: offset(each) != found[-1][1])
            found.append((quarters[change], now))
    return {"name": name, "offsets": found, "until": last}
