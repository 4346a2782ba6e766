"""Searches for the desk's days in the background, so that each can be shown as it comes."""

import multiprocessing
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from threading import Event, Lock, Thread

from lotgen.errors import LotgenError
from lotgen.series.intent import Intent
from lotgen.series.making import build_all
from lotgen.series.orders import Built, Order

# The page shows its progress at least this often, in seconds.
_PATIENCE = 0.7
# Starting a worker takes about as long as searching for this many days.
_FEW = 3


class Maker:
    def __init__(self, built: dict[date, Built]) -> None:
        """Each day that is made goes into `built`."""
        self._built = built
        self._starting, self._done = Lock(), Event()
        self._done.set()
        self._error: LotgenError | None = None

    def make(self, intent: Intent, orders: Sequence[Order]) -> None:
        """Begin on these orders, unless others are under way, and wait a moment for results."""
        with self._starting:
            error, self._error = self._error, None
            if error:
                raise error
            if self._done.is_set():
                self._done.clear()
                Thread(target=self._work, args=(intent, orders), daemon=True).start()
        self._done.wait(_PATIENCE)

    def _work(self, intent: Intent, orders: Sequence[Order]) -> None:
        jobs = intent.request.jobs if len(orders) > _FEW else 1
        request = replace(intent.request, jobs=jobs)
        intent = replace(intent, request=request, shown=dict(self._built))
        try:
            for built in build_all(intent, orders, chunk=1):
                self._built[built.order.date] = built
        except LotgenError as error:
            self._error = error
        finally:
            self._done.set()

    def stop(self) -> None:
        """End any search at once, as the program would otherwise wait for it to finish."""
        for worker in multiprocessing.active_children():
            worker.kill()
