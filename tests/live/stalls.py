"""Runs a real-time check again only on evidence that the machine stalled while it ran."""

import multiprocessing
import os
import subprocess
import time
from collections.abc import Callable
from multiprocessing.connection import Connection

NAP_S = 0.002
# Two of the shortest buffers that a check plays, which is all that the device holds.
STALL_S = 2 * 512 / 48_000
MOST_TRIES = 3


def watch(core: int, pipe: Connection) -> None:
    """Naps on one core until told to stop, and answers with the most that it overslept."""
    os.sched_setaffinity(0, {core})
    longest_s, last_s, stop = 0.0, time.monotonic(), False
    while not stop:
        stop = pipe.poll(NAP_S)
        now_s = time.monotonic()
        longest_s, last_s = max(longest_s, now_s - last_s - NAP_S), now_s
    pipe.send(longest_s)


def run(check: Callable[[], None]) -> None:
    for tries in range(1, MOST_TRIES + 1):
        pipes = {core: multiprocessing.Pipe() for core in os.sched_getaffinity(0)}
        for core, (_, theirs) in pipes.items():
            multiprocessing.Process(target=watch, args=(core, theirs), daemon=True).start()
        failure: Exception | None = None
        try:
            check()
        except (AssertionError, subprocess.CalledProcessError) as error:
            failure = error
        for ours, _ in pipes.values():
            ours.send("stop")
        stall_s, core = max((float(ours.recv()), core) for core, (ours, _) in pipes.items())
        evidence = f"the longest stall was {1000 * stall_s:.1f} ms, on core {core}"
        if failure is None:
            print(f"  passed; {evidence}")
            return
        print(f"  FAILED: {failure}; {evidence}, and over {1000 * STALL_S:.1f} ms excuses a try")
        if stall_s <= STALL_S or tries == MOST_TRIES:
            raise failure
