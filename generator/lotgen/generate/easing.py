"""Finds keys that do give a board, for a day whose search gave up.

Each suggestion is searched with the day's own seed first, so pasting it is sure to work.
"""

from dataclasses import replace

from lotgen.errors import InputError
from lotgen.generate.search.outcome import Found, unwatched
from lotgen.generate.search.search import search, step_budget
from lotgen.generate.search.shortfall import Shortfall
from lotgen.profile.levels import LEVELS, Keys, is_sure, nearest_level, nearest_size
from lotgen.profile.limits import Limits
from lotgen.profile.plan import Plan

# Limits are eased up to this many times, and each try gets at most this many steps for each cell.
# That is three times what a Sunday usually takes, and keeps a refusal within seconds.
EASINGS, STEPS_PER_CELL = 8, 400


def advice(plan: Plan, seed: bytes, shortfall: Shortfall) -> str:
    """Return lines to add to the failure's message. There are none if nothing helps."""
    limits = plan.limits
    if limits is None or not plan.settings:
        return ""
    if limits.level and not is_sure(limits.level, limits.width, limits.height):
        for keys in _nearest_pairs(limits.level, limits):
            if isinstance(_tried(plan, keys, seed), Found):
                return _sure_sizes(limits.level) + _to_paste(keys)
    keys = {}
    for _ in range(EASINGS):
        keys = {**keys, **shortfall.easing()}
        outcome = _tried(plan, keys, seed)
        if not isinstance(outcome, Shortfall):
            return _to_paste(keys) if outcome else ""
        shortfall = outcome
    return ""


def _nearest_pairs(level: int, limits: Limits) -> list[Keys]:
    """Return each level from the next to the nearest sure one, and then the nearest sure size."""
    size = limits.width, limits.height
    sure = nearest_level(level, *size)
    # Levels are sure on fewer sizes as they rise, so the sure one is a lower one.
    pairs: list[Keys] = [{"level": each} for each in range(level - 1, (sure or level) - 1, -1)]
    return pairs if limits.layout else [*pairs, {"size": nearest_size(level, *size)}]


def _tried(plan: Plan, keys: Keys, seed: bytes) -> Found | Shortfall | None:
    try:
        limits = plan.with_keys(keys).limits
    except InputError:
        return None
    assert limits, "a plan without a pin has limits"
    budget = step_budget(limits)
    # An unsure level's own budget is small already, and it may need all of it.
    if "level" not in keys or is_sure(keys["level"], limits.width, limits.height):
        budget = min(budget, STEPS_PER_CELL * max(limits.cells, 81))
    # The style never decides whether there is a board, so no time is spent on it here.
    aims = tuple(each for each in limits.aims or () if each != "style")
    return search(replace(limits, aims=aims or None), seed, budget, unwatched)


def _sure_sizes(level: int) -> str:
    least, most = LEVELS[level].sides
    return f"\nLevel {level} is sure to work from {least}x{least} to {most}x{most}."


def _to_paste(keys: Keys) -> str:
    """Write the keys as YAML, indented as those of an entry under `dates` or `yearly` are."""
    lines = {key: _flow(key, value) for key, value in keys.items() if "." not in key}
    inner = [f"{key.partition('.')[2]}: {_flow(key, keys[key])}" for key in keys if "." in key]
    if inner:
        lines["techniques"] = f"{{{', '.join(inner)}}}"
    listed = "".join(f"\n    {key}: {value}" for key, value in lines.items())
    return f"\nThe nearest that gives a board is this. Set it in that day's entry:{listed}"


def _flow(key: str, value: object) -> str:
    if isinstance(value, tuple):
        return "x".join(map(str, value)) if key == "size" else f"[{', '.join(map(str, value))}]"
    return "null" if value is None else str(value)
