"""Chooses the values on offer to a crafted layout, as a setter's taste would."""

from typing import Literal

from lotgen.generate.search.sketch import needed_areas
from lotgen.generate.search.stream import Stream
from lotgen.profile.limits import Limits

# A setter likes any value, only a few, rectangles of about one size, or odd values above all.
Taste = Literal["any", "few", "similar", "odd"]
TASTES: dict[Taste, int] = {"any": 38, "few": 36, "similar": 14, "odd": 12}
# This is how much each value is liked, before its shapes are counted. Any other has 1. These
# and the tastes follow Janko's 10x10s, and the benchmark's `variety` and `looks` say how well.
LIKING = {2: 50, 3: 15, 4: 9, 5: 5, 6: 4, 7: 4, 8: 9, 9: 10, 10: 9, 12: 9, 15: 6, 16: 2, 20: 3}
# Odd values have few shapes, so it takes this much liking for them to stand out.
ODD_FACTOR = 6


def palette(
    taste: Taste, limits: Limits, areas: list[int], mean: int, stream: Stream
) -> dict[int, int]:
    """Return each value with its liking, for a layout whose mean area is `mean`."""
    liked = {area: LIKING.get(area, 1) for area in areas}
    if taste == "any":
        return liked
    if taste == "odd":
        return {area: each * ODD_FACTOR if area % 2 else each for area, each in liked.items()}
    chosen = set(needed_areas(limits, areas, stream))
    if taste == "similar":
        chosen.update(
            area for area in areas if 2 * mean <= 3 * area + 2 and 2 * area <= 3 * mean + 2
        )
    else:
        near = {area: liked[area] * min(area, 6) ** 2 for area in areas if area <= 2 * mean + 1}
        for _ in range(min(4 + stream.below(3), len(near))):
            area = stream.drawn(near)
            chosen.add(area)
            del near[area]
    return {area: each for area, each in liked.items() if area in chosen}
