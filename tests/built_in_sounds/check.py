#!/usr/bin/env python3
"""Check the built-in sounds, print their measurements, and name every miss.

DIR holds sounds/ and sound-sets/. REFERENCE_DIR holds measure_steps.py and targets.csv.
Exits with 1 on any miss.

Centroid is the power-weighted mean frequency above 40 Hz. Decay runs from the peak of the 5 ms
envelope to the last time it is within 20 dB. Flatness is the spectrum's geometric over its
arithmetic mean, from 100 Hz to 10 kHz. A surface's target is the medians of recorded packs,
widened by 1.5 times, 1.7 times and 5 dB.

REFERENCE_DIR/judge/judge.py runs the classifier over eight walks of five seconds. Its mark is
half of the best recorded pack's figure, and at least 0.12. Both need their requirements.txt.
sheet.py draws docs/images/built-in-sounds.png.
"""

import argparse
import csv
import importlib
import itertools
import statistics
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
from numpy.typing import NDArray
from scipy import ndimage, signal
from separation import nearest_surfaces

Samples = NDArray[np.float64]
Measure = Callable[[str], dict[str, Any]]

# The takes that every surface of boots has.
COUNTS = {"step": 6, "land": 2, "impact": 1}
TARGETED = ("centroid_hz", "decay20_ms", "flatness_db")

RATE_HZ = 48_000
HEADER_BYTES = 44
MAX_TOTAL_BYTES = 12_500_000
LOUDNESS_LUFS = -30.0
PEAK_LIMIT_DBFS = -3.0
MAX_LEAD_MS = 0.5
END_SILENCE_S = 0.005
# The 5 ms before the final zeros, so that a take that was cut off and padded does not pass.
MAX_END_LEVEL_DBFS = -70.0
MAX_DC_OFFSET = 1e-4
RUMBLE_HZ = 30.0
MAX_RUMBLE_DB = -30.0
MAX_CORRELATION = 0.9
MIN_ENVELOPE_DIFFERENCE_DB = 2.0
# Recorded packs reach 0.92, with the help of their different microphones.
MIN_NAMED_SHARE = 0.9
MIN_NAMED_OF_SURFACE = 4


@dataclass(frozen=True)
class Take:
    name: str
    samples: Samples
    figures: dict[str, Any]


# The takes of one folder, by the word before their number.
Folder = dict[str, list[Take]]


def decibels(power: float | np.floating[Any]) -> float:
    return float(10 * np.log10(max(power, 1e-20)))


def load_take(path: Path, measure: Measure) -> Take:
    info = soundfile.info(path)
    if (info.format, info.subtype, info.channels, info.samplerate) != ("WAV", "PCM_16", 1, RATE_HZ):
        raise ValueError("is not mono 48 kHz 16-bit PCM WAV")
    if path.stat().st_size != HEADER_BYTES + 2 * info.frames:
        raise ValueError(f"does not have a plain {HEADER_BYTES}-byte header")
    return Take(path.stem, soundfile.read(path)[0], measure(str(path)))


def take_misses(take: Take) -> Iterator[str]:
    loudness, peak, lead = (take.figures[key] for key in ("loudness_lufs", "peak_dbfs", "lead_ms"))
    if round(loudness, 1) != LOUDNESS_LUFS:
        yield f"loudness is {loudness} LUFS, not {LOUDNESS_LUFS}"
    if peak >= PEAK_LIMIT_DBFS:
        yield f"peaks at {peak} dBFS, not under {PEAK_LIMIT_DBFS}"
    if lead > MAX_LEAD_MS:
        yield f"starts after {lead} ms, not within {MAX_LEAD_MS}"
    if take.samples[-round(END_SILENCE_S * RATE_HZ) :].any():
        yield "does not end in digital silence"
    end_dbfs = decibels(np.mean(np.trim_zeros(take.samples, "b")[-RATE_HZ // 200 :] ** 2))
    if end_dbfs > MAX_END_LEVEL_DBFS:
        yield f"is cut off at {end_dbfs:.0f} dBFS, not faded to {MAX_END_LEVEL_DBFS}"
    if abs(take.samples.mean()) > MAX_DC_OFFSET:
        yield f"has a DC offset of {take.samples.mean():.5f}"
    power = np.abs(np.fft.rfft(take.samples, 2 * RATE_HZ)) ** 2
    is_rumble = np.fft.rfftfreq(2 * RATE_HZ, 1 / RATE_HZ) < RUMBLE_HZ
    rumble_db = decibels(power[is_rumble].sum() / power.sum())
    if rumble_db > MAX_RUMBLE_DB:
        yield f"has rumble at {rumble_db:.0f} dB of its energy, not under {MAX_RUMBLE_DB}"


def correlation(first: Samples, second: Samples) -> float:
    """At the best alignment: 1 for a copy, whatever its gain, polarity or delay."""
    best = np.abs(signal.correlate(first, second)).max()
    return float(best / np.linalg.norm(first) / np.linalg.norm(second))


def envelope_difference_db(first: Samples, second: Samples) -> float:
    """RMS gap between the top 30 dB of two envelopes: small for one shape with other noise."""
    floor_db = -30
    length = max(len(first), len(second))
    levels_db = []
    for samples in (first, second):
        padded = np.pad(samples, (0, length - len(samples)))
        power = ndimage.uniform_filter1d(padded**2, RATE_HZ // 100, mode="constant")
        levels_db.append(10 * np.log10(np.maximum(power / power.max(), 10 ** (floor_db / 10))))
    is_sounding = np.maximum(*levels_db) > floor_db + 0.01
    return float(np.sqrt(np.mean((levels_db[0] - levels_db[1])[is_sounding] ** 2)))


def likeness_misses(takes: list[Take]) -> Iterator[str]:
    for first, second in itertools.combinations(takes, 2):
        pair = f"{first.name} and {second.name}"
        if (likeness := correlation(first.samples, second.samples)) > MAX_CORRELATION:
            yield f"{pair} correlate at {likeness:.2f}, over {MAX_CORRELATION}"
        gap_db = envelope_difference_db(first.samples, second.samples)
        if gap_db < MIN_ENVELOPE_DIFFERENCE_DB:
            yield f"{pair} have envelopes {gap_db:.1f} dB apart, under {MIN_ENVELOPE_DIFFERENCE_DB}"


def median(takes: list[Take], figure: str) -> float:
    return float(statistics.median(take.figures[figure] for take in takes))


def surface_misses(folder: Folder, target: dict[str, str]) -> Iterator[str]:
    steps = folder["step"]
    for figure in TARGETED:
        low, high = target[f"{figure}_min"], target[f"{figure}_max"]
        if not float(low) <= median(steps, figure) <= float(high):
            yield f"median {figure} is {median(steps, figure):.1f}, outside {low} to {high}"
    if median(folder["land"], "centroid_hz") >= median(steps, "centroid_hz"):
        yield "landings are no deeper than steps"
    if median(folder["land"], "duration_ms") <= median(steps, "duration_ms"):
        yield "landings are no longer than steps"
    if median(folder["impact"], "centroid_hz") >= median(folder["land"], "centroid_hz"):
        yield "impacts are no deeper than landings"
    if "scuff" in folder and median(folder["scuff"], "centroid_hz") <= median(steps, "centroid_hz"):
        yield "scuffs are no brighter than steps"


def table_row(folder: Folder, target: dict[str, str]) -> str:
    cells = [
        f"{median(folder['step'], key):.0f} ({target[f'{key}_min']} to {target[f'{key}_max']})"
        for key in TARGETED
    ]
    cells += [f"{median(folder[kind], 'centroid_hz'):.0f}" for kind in ("land", "impact")]
    return f"| {target['surface']} | {' | '.join(cells)} |"


def check_folder(path: Path, measure: Measure) -> tuple[Folder, list[str]]:
    folder: Folder = {}
    misses: list[str] = []
    for file in sorted(path.glob("*.wav")):
        try:
            take = load_take(file, measure)
        except (soundfile.SoundFileError, ValueError) as error:
            misses.append(f"{file}: {error}")
        else:
            folder.setdefault(take.name.partition("_")[0], []).append(take)
            misses += [f"{file}: {miss}" for miss in take_misses(take)]
    takes = list(itertools.chain(*folder.values()))
    return folder, misses + [f"{path}: {miss}" for miss in likeness_misses(takes)]


def check_surface(folder: Folder, target: dict[str, str]) -> list[str]:
    if any(len(folder.get(kind, [])) != count for kind, count in COUNTS.items()):
        return [f"{target['surface']}: lacks some of the takes {COUNTS}"]
    print(table_row(folder, target))
    return [f"{target['surface']}: {miss}" for miss in surface_misses(folder, target)]


def check_separation(sounds_dir: Path) -> list[str]:
    try:
        pairs = nearest_surfaces(sounds_dir)
    except (soundfile.SoundFileError, ValueError) as error:
        return [f"surfaces cannot be compared: {error}"]
    named = Counter(own for own, nearest in pairs if own == nearest)
    print(f"\n{named.total()} of {len(pairs)} steps lie nearest to one of their own surface")
    misses = [
        f"{surface}: only {named[surface]} steps lie nearest to its own, not {MIN_NAMED_OF_SURFACE}"
        for surface in sorted({own for own, _ in pairs})
        if named[surface] < MIN_NAMED_OF_SURFACE
    ]
    if named.total() < MIN_NAMED_SHARE * len(pairs):
        misses.append(f"surfaces are alike: under {MIN_NAMED_SHARE:.0%} of steps are named rightly")
    return misses


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dir", type=Path, metavar="DIR")
    parser.add_argument("reference_dir", type=Path, metavar="REFERENCE_DIR")
    arguments = parser.parse_args()
    for name in ("measure_steps.py", "targets.csv"):
        if not (arguments.reference_dir / name).is_file():
            parser.error(f"{arguments.reference_dir} has no {name}")

    # The reference folder is not ours to leave a __pycache__ in.
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(arguments.reference_dir))
    measure: Measure = importlib.import_module("measure_steps").measure
    targets = list(
        csv.DictReader((arguments.reference_dir / "targets.csv").read_text().splitlines())
    )
    if not targets:
        parser.error("targets.csv lists no surface")

    sounds_dir, sets_dir = arguments.dir / "sounds", arguments.dir / "sound-sets"
    files = [*sounds_dir.rglob("*.wav"), *sets_dir.rglob("*.wav")]
    folders: dict[Path, Folder] = {}
    misses: list[str] = []
    for path in sorted({file.parent for file in files}):
        folders[path], own_misses = check_folder(path, measure)
        misses += own_misses
    if not any(sets_dir in path.parents for path in folders):
        misses.append(f"{sets_dir} has no takes")

    print("| surface | centroid, Hz | decay, ms | flatness, dB | landing, Hz | impact, Hz |")
    print("| --- | --- | --- | --- | --- | --- |")
    for target in targets:
        misses += check_surface(folders.get(sounds_dir / target["surface"], {}), target)
    misses += check_separation(sounds_dir)
    size_bytes = sum(file.stat().st_size for file in files)
    if size_bytes >= MAX_TOTAL_BYTES:
        misses.append(f"the takes are {size_bytes} bytes, not under {MAX_TOTAL_BYTES}")
    for miss in misses:
        print(f"miss: {miss}", file=sys.stderr)
    print(f"{len(files)} takes, {size_bytes} bytes, {len(misses)} misses")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
