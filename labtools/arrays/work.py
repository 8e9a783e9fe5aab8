"""Running long jobs: on every core, with a progress bar, and ready to stop at Ctrl-C."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from itertools import chain
from typing import TypeVar

from threadpoolctl import ThreadpoolController

from labtools.arrays.shapes import slices

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
PATIENCE = 1.5  # seconds of work before a progress bar appears

# The limit on BLAS threads is shared by the whole process, so only one caller at a time may set it.
_one_limit = threading.Lock()
_libraries = cache(ThreadpoolController)


def with_bar(items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    """The items, with a bar that shows only if they take long. TQDM_DISABLE=1 turns it off."""
    items = iter(items)
    deadline = time.monotonic() + PATIENCE
    for done, item in enumerate(items, start=1):
        yield item
        if done < total and time.monotonic() > deadline:
            from tqdm import tqdm

            yield from tqdm(items, desc=label, total=total, initial=done, leave=False)


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """BLAS's own threads wait for each other at every call, which takes ages on a busy computer."""
    with _one_limit, _libraries().limit(limits=1, user_api="blas"):
        yield


def in_parallel(job: Callable[[Item], Result], items: Sequence[Item], label: str) -> list[Result]:
    """The result of the job for each item, in order. Jobs that use BLAS need `one_blas_thread`."""
    if len(items) < 2:
        return [job(item) for item in items]
    pool = ThreadPoolExecutor(CORES)
    try:
        # Queuing a great many jobs at once would hold up the first result, and the bar.
        waves = (pool.map(job, items[part]) for part in slices(len(items), 200 * CORES))
        return list(with_bar(chain.from_iterable(waves), len(items), label))
    finally:
        pool.shutdown(cancel_futures=True)
