"""Keeps a method's answers for as long as its object lives, and no longer."""

from collections.abc import Callable
from functools import lru_cache, partial
from types import MethodType
from typing import TypeVar, cast
from weakref import proxy

T = TypeVar("T")


def remembered(method: Callable[..., T], most: int) -> Callable[..., T]:
    """Return a bound method with a cache that does not hold on to its object.

    If it did, each finished search would stay in memory until Python next looked for cycles.
    """
    bound = cast("MethodType", method)
    return lru_cache(maxsize=most)(partial(bound.__func__, proxy(bound.__self__)))
