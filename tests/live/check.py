"""Plays on a real audio server, and finds every step in a recording. It asserts counts, never timings.

Usage: check.py steps FOOTPACE EXAMPLE...
       check.py faults FOOTPACE

Run it only against a private PulseAudio with a sink named `null`: `faults` stops that server.
"""

import json
import os
import re
import struct
import subprocess
import sys
import tempfile
import time
import wave
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np
import server
import stalls
from monitor import RATE_HZ, record, record_during

PLAYS = {
    "run": ["--block", "1024"],
    "tap-crouch": ["--block", "512", "--timing", "immediate"],
    "sprint": ["--block", "1024", "--rate", "44100", "--device", "pulse"],
}
# How long one step of each example can go on rising: gravel crunches again at the toe. It must stay well
# under the time between steps, which a hitch of the game shortens.
RISES_FOR_S = {"kira": 0.25, "ahoy": 0.06, "volume": 0.25, "bevy_kira_audio": 0.25}


def expect(what: str, found: object, expected: object) -> None:
    print(f"{what}: {found}")
    assert found == expected, f"{what}: expected {expected}, found {found}"


def write_click(folder: Path) -> None:
    with wave.open(str(folder / "concrete1.wav"), "wb") as take:
        take.setparams((1, 2, RATE_HZ, 0, "NONE", ""))
        take.writeframes(struct.pack("<h", 30_000) * 48)


def check_play(footpace: str, scenario: str, options: list[str]) -> None:
    events = subprocess.check_output([footpace, "events", scenario], text=True).splitlines()[1:]
    with tempfile.TemporaryDirectory() as sounds:
        write_click(Path(sounds))
        heard = record([footpace, "play", scenario, "--dry", "--sounds", sounds, *options])
    expect(f"steps in `play {scenario}`", len(heard.onsets(0.05, 0.1)), len(events))
    assert events


def check_example(example: str) -> None:
    """Each example prints a line for each step."""
    heard = record([example])
    steps = sum(" s: " in line for line in heard.stdout.splitlines())
    # A step has begun when its 50 ms of sound follow 20 ms that were 20 dB quieter.
    power = np.concatenate([[0.0], np.cumsum((heard.frames.astype(float) ** 2).sum(axis=1))])
    at = np.arange(960, len(power) - 2400)
    after, before = (power[at + 2400] - power[at]) / 2400, (power[at] - power[at - 960]) / 960
    rises = at[(after > 1e-7) & (after > 100 * before)]
    found = 0
    last = -RATE_HZ
    for frame in rises:
        if frame - last > RISES_FOR_S[Path(example).name] * RATE_HZ:
            found, last = found + 1, frame
    expect(f"steps from {Path(example).name}", found, steps)
    assert steps >= 7


def check_latency(footpace: str) -> None:
    heard = record([footpace, "latency", "--seconds", "2", "--block", "512", "--json"])
    report = json.loads(heard.stdout)
    expect("latency's device", report["device"], "default")
    clicks = round(float(heard.frames[:, 0].sum()) * 32)
    expect("clicks in `latency`", clicks, len(report["contenders"][0]["steps"]))


def expect_error(what: str, process: subprocess.Popen[str], cause: str) -> None:
    _, errors = process.communicate(timeout=60)
    print(errors.splitlines()[-1])
    expect(what, (process.returncode, cause in errors.splitlines()[-1]), (1, True))


def start(*command: str) -> subprocess.Popen[str]:
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def start_playing(footpace: str, folder: Path, seconds: int, *options: str) -> subprocess.Popen[str]:
    """A run of clicks, which has lasted a second when this returns."""
    write_click(folder)
    trace = folder / "run.csv"
    trace.write_text("time,vx,vy,vz\n" + "".join(f"{tick / 50},5,0,0\n" for tick in range(50 * seconds)))
    playing = start(footpace, "play", str(trace), "--dry", "--sounds", str(folder), "--block", "1024", *options)
    while not subprocess.check_output(["pactl", "list", "short", "sink-inputs"]) and playing.poll() is None:
        time.sleep(0.1)
    time.sleep(1)
    return playing


def check_return(playing: subprocess.Popen[str], address: str, steps: int) -> None:
    def play_on() -> str:
        server.admit(address)
        summary, warnings = playing.communicate(timeout=60)
        told = "was lost" in warnings and "playing again" in warnings
        expect("a device that comes back", (playing.returncode, told), (0, True))
        return summary

    heard = record_during(play_on, address)
    events, _, skipped = map(int, re.findall(r"\d+", heard.stdout)[:3])
    onsets = heard.onsets(0.05, 0.002)
    print(f"{heard.stdout.strip()}; {len(onsets)} heard after the return")
    expect("events, with none lost or begun afresh", events, steps)
    expect("steps skipped, and steps heard after them", (skipped > 0, 0 < len(onsets) <= steps - skipped), (True, True))
    expect("steps in a burst", int((np.diff(onsets) < 0.14 * RATE_HZ).sum()), 0)


def check_faults(footpace: str, folder: Path, servers: ExitStack) -> None:
    expect("`devices` marks the default", "(default)" in subprocess.check_output([footpace, "devices"], text=True), True)
    expect_error("an unknown device", start(footpace, "play", "run", "--device", "no such"), "`no such`")
    for options in [[], ["--device", "pulse"]]:
        playing = start_playing(footpace, folder, 14, *options)
        server.stop()
        address = servers.enter_context(server.replacement())
        check_return(playing, address, 35)
    playing = start_playing(footpace, folder, 60)
    server.stop()
    expect_error("a lost device", playing, "was lost")
    expect_error("a missing device", start(footpace, "play", "run", "--device", "pulse"), "`pulse`")


def check_steps(footpace: str, examples: tuple[str, ...]) -> None:
    for scenario, options in PLAYS.items():
        stalls.run(partial(check_play, footpace, scenario, options))
    for example in examples:
        stalls.run(partial(check_example, example))
    stalls.run(partial(check_latency, footpace))


def main(part: str, footpace: str, *examples: str) -> None:
    is_private = os.environ.get("PULSE_SERVER", "").startswith(f"unix:{tempfile.gettempdir()}")
    if not is_private or part not in ("steps", "faults"):
        sys.exit(__doc__)
    if part == "steps":
        check_steps(footpace, examples)
    else:
        with tempfile.TemporaryDirectory() as folder, ExitStack() as servers:
            check_faults(footpace, Path(folder), servers)


if __name__ == "__main__":
    main(*sys.argv[1:])
