"""Sharing a trial's playouts among worker processes."""

import multiprocessing
import os
from collections.abc import Generator
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from time import perf_counter
from typing import NamedTuple, TypeAlias

from gm_assistant.services.forecasting.playouts import Playouts, Tally, Trial
from gm_assistant.services.forecasting.worker import work

MOST_FIGHTS = 1_000_000
MOST_WORKERS = 60  # Windows cannot wait on more pipes
MILESTONE = 100  # the tally is yielded at every multiple of so many fights, on any number of cores
_BATCH_SECONDS = 0.1
_Pipe: TypeAlias = "Connection[object, Tally]"


class _Batch(NamedTuple):
    """What a busy worker was given, and when."""

    first: int
    since: float


class WorkerLost(Exception):
    """A worker process could not start, or ended before its work did."""


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def simulate(
    trial: Trial, fights: int, workers: int, played: Tally | None = None
) -> Generator[Tally, None, None]:
    """Yields the tally so far several times a second, and last the whole. Closing it stops the workers.

    Each tally is of the first so many fights, so one of them can be `played` for a run that goes on from it.
    The caller's thread plays until a worker is ready, so the first estimate waits for no process.
    """
    tally = played or Tally()
    playouts, queue = Playouts(trial), _Queue(tally.fights, fights)
    processes: list[BaseProcess] = []
    pipes: list[_Pipe] = []
    given: dict[_Pipe, _Batch] = {}
    done: dict[int, Tally] = {}  # batches that are not in the tally yet, by their first number
    try:
        while tally.fights < fights:
            if tally.fights not in done:
                ready = wait(pipes, _BATCH_SECONDS if given else 0) if pipes else []
                for pipe in filter(ready.__contains__, pipes):
                    done |= _exchange(pipe, trial, queue, given, workers)
                if not given and not ready:
                    began, numbers = perf_counter(), queue.take(1)
                    done[numbers.start] = playouts.tally(numbers)
                    queue.timed(len(numbers), perf_counter() - began)
            if tally.fights in done:
                tally += done.pop(tally.fights)
            yield tally
            while len(processes) < min(workers, MOST_WORKERS) and queue.left:
                _start_worker(processes, pipes)
    finally:
        for process in processes:
            process.terminate()
        for process, pipe in zip(processes, pipes, strict=True):
            process.join()
            pipe.close()


class _Queue:
    """Deals out the playouts' numbers in batches that take about as long whatever the size of the fight."""

    def __init__(self, first: int, fights: int) -> None:
        self._fights = fights
        self._next = first
        self._batch = 1

    @property
    def left(self) -> int:
        return self._fights - self._next

    def take(self, takers: int) -> range:
        first = self._next
        self._next += min(self._batch, -(-self.left // takers), MILESTONE - first % MILESTONE)
        return range(first, self._next)

    def timed(self, fights: int, seconds: float) -> None:
        self._batch = max(1, min(8 * self._batch, int(fights * _BATCH_SECONDS / max(seconds, 1e-6))))


def _start_worker(processes: list[BaseProcess], pipes: list[_Pipe]) -> None:
    # Spawned, never forked: a fork would copy the window's threads and the campaign's open file.
    context = multiprocessing.get_context("spawn")
    try:
        ours, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=work, args=(theirs,), daemon=True)
            process.start()
    except OSError as error:
        raise WorkerLost from error
    processes.append(process)
    pipes.append(ours)


def _exchange(
    pipe: _Pipe, trial: Trial, queue: _Queue, given: dict[_Pipe, _Batch], workers: int
) -> dict[int, Tally]:
    """Take a worker's tally, and give it more to play. Its first message only says that it is ready."""
    done = {}
    try:
        played: Tally = pipe.recv()
        if batch := given.pop(pipe, None):
            done[batch.first] = played
            queue.timed(played.fights, perf_counter() - batch.since)
        else:
            pipe.send(trial)
        if queue.left:
            numbers = queue.take(workers)
            pipe.send(numbers)
            given[pipe] = _Batch(numbers.start, perf_counter())
    except (EOFError, OSError) as error:
        raise WorkerLost from error
    return done
