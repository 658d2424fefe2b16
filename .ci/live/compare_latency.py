"""Checks the figures of `footpace latency` against the times at which its clicks reach the monitor.

Usage: compare_latency.py FOOTPACE [OPTION...]      against a PulseAudio with a sink named `null`
"""

import json
import sys

import numpy as np
from monitor import RATE_HZ, record


def main(footpace: str, *options: str) -> None:
    heard = record([footpace, "latency", "--json", *options], latency_ms=2)
    times_s, counts = map(np.array, zip(*heard.arrivals))
    # The first two contenders play on the left and on the right.
    for side, contender in enumerate(json.loads(heard.stdout)["contenders"][:2]):
        clicks = np.flatnonzero(heard.frames[:, side] > 0.01)
        clicks = np.repeat(clicks, np.round(heard.frames[clicks, side] * 32).astype(int))
        reads = np.searchsorted(counts, clicks, side="right")
        # A null sink hands a piece to its monitor as that piece begins to play.
        played_s = times_s[reads] + (clicks - counts[reads - 1]) / RATE_HZ
        recorded = 1000 * (played_s - [step["sent_unix_s"] for step in contender["steps"]])
        reported = [step["send_to_onset_ms"] for step in contender["steps"]]
        print(f"{contender['name']}: median {np.median(reported):.1f} ms reported, {np.median(recorded):.1f} ms recorded")


if __name__ == "__main__":
    main(*sys.argv[1:])
