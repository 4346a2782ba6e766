"""Runs independent jobs in worker processes, with results in the order given.

The standard library's own maps will not do. `Pool.imap` waits forever for a worker that was killed,
and `Executor.map` holds every result in memory and leaves its workers running if the parent dies.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from lotgen.base.reporter import Reporter
from lotgen.errors import LotgenError

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

# At most a week of jobs is sent at once, so that chunks of days cost about the same.
CHUNK = 7
# Each worker has this many chunks in flight, which bounds memory however many jobs there are.
WINDOW = 4
# Windows cannot wait for more processes than this.
MOST_ON_WINDOWS = 61


class WorkerError(LotgenError):
    """A worker process died."""


def in_order(
    work: Callable[[Job], Outcome], jobs: Sequence[Job], workers: int, chunk: int = CHUNK
) -> Generator[Outcome, None, None]:
    """Map the work over the jobs. No worker outlives the caller, however that ends."""
    workers = worker_count(workers, len(jobs))
    if workers <= 1:
        yield from map(work, jobs)
        return
    size = max(1, min(chunk, len(jobs) // (WINDOW * workers)))
    waiting: deque[Future[list[Outcome]]] = deque()
    with _pool(workers) as pool:
        for start in range(0, len(jobs), size):
            waiting.append(_send(pool, partial(_each, work, jobs[start : start + size])))
            if len(waiting) > WINDOW * workers:
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()


def watched(
    work: Callable[..., Outcome],
    jobs: Sequence[Job],
    workers: int,
    reporter: Reporter,
    chunk: int = CHUNK,
) -> Iterator[Outcome]:
    """Run `in_order` with a progress bar, for work that searches and takes a `watch`."""
    work = with_watch(work, reporter.watch, worker_count(workers, len(jobs)))
    return reporter.track(in_order(work, jobs, workers, chunk), len(jobs))


def with_watch(
    work: Callable[..., Outcome], watch: Callable[[int, int], None], workers: int
) -> Callable[..., Outcome]:
    """Give the work its watch, unless it runs in a worker, which cannot reach the bar."""
    return partial(work, watch=watch) if workers <= 1 else work


def worker_count(wanted: int, jobs: int) -> int:
    return min(wanted, jobs, MOST_ON_WINDOWS if sys.platform == "win32" else wanted)


@contextmanager
def _pool(workers: int) -> Iterator[ProcessPoolExecutor]:
    others = multiprocessing.active_children()
    # Workers are spawned, as a forked one would inherit the archive's lock.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _watch_parent)
    try:
        yield pool
    except BaseException as error:
        for child in multiprocessing.active_children():
            if child not in others:
                child.kill()
        if isinstance(error, BrokenExecutor):
            raise WorkerError("a worker process was killed; run the command again") from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _send(pool: ProcessPoolExecutor, task: Callable[[], Outcome]) -> Future[Outcome]:
    with _deaf_to_ctrl_c():
        try:
            return pool.submit(task)
        except BrokenPipeError as error:  # The new worker died before it had read its orders.
            raise BrokenExecutor from error
        except (OSError, ValueError):
            # If one worker dies while the next is started, the pool's pipes are closed under it.
            # Asked again, the pool says that it is broken.
            pool.submit(int)
            raise


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Block Ctrl-C while workers start. They inherit the mask, so only the parent answers it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _watch_parent() -> None:
    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


def _each(work: Callable[[Job], Outcome], jobs: Sequence[Job]) -> list[Outcome]:
    return [work(job) for job in jobs]
