#!/usr/bin/env python3
"""Name each step's surface from its nearest neighbour, to show whether surfaces stay apart.

SOUNDS_DIR holds SURFACE/step*.wav or .ogg. The features share nothing with the judge's model.
"""

import argparse
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray
from scipy import ndimage, signal

Samples = NDArray[np.float64]

RATE_HZ = 48_000
BAND_EDGES_HZ = np.geomspace(60, 15_360, 17)
SPAN_EDGES_MS = np.array([0, 20, 50, 100, 170, 260, 400, 800])
FLOOR_DB = -45


def shares_db(energies: Samples) -> Samples:
    return np.asarray(10 * np.log10(np.maximum(energies / energies.sum(), 10 ** (FLOOR_DB / 10))))


def roughness_db(samples: Samples) -> float:
    """How far the 1 ms envelope strays from the 20 ms one: small for a hiss, large for a crackle."""
    fine, coarse = (
        ndimage.uniform_filter1d(samples**2, RATE_HZ * ms // 1000).clip(1e-20) for ms in (1, 20)
    )
    return float(np.sqrt(np.average((10 * np.log10(fine / coarse)) ** 2, weights=coarse)))


def features_db(path: Path) -> Samples:
    """A take's half-octave spectrum, its course in time and its texture, whatever its gain."""
    frames, own_rate_hz = soundfile.read(path, always_2d=True)
    samples = signal.resample_poly(frames.mean(axis=1), RATE_HZ, own_rate_hz)
    samples = signal.sosfilt(signal.butter(4, 40, "highpass", fs=RATE_HZ, output="sos"), samples)
    onset = int(np.argmax(np.abs(samples) >= np.abs(samples).max() * 10 ** (-30 / 20)))
    samples = np.pad(samples[onset:], (0, RATE_HZ))[:RATE_HZ]

    power = np.abs(np.fft.rfft(samples)) ** 2
    bands = np.add.reduceat(power, BAND_EDGES_HZ.astype(int))[:-1]
    spans = np.add.reduceat(samples**2, SPAN_EDGES_MS * RATE_HZ // 1000)[:-1]
    highs = signal.sosfilt(signal.butter(2, 1500, "highpass", fs=RATE_HZ, output="sos"), samples)
    texture = np.array([roughness_db(samples), roughness_db(highs)])
    return np.concatenate([shares_db(bands), shares_db(spans), texture])


def nearest_surfaces(sounds_dir: Path) -> list[tuple[str, str]]:
    """For each step: its own surface, and that of the most similar other step."""
    paths = sorted(path for path in sounds_dir.glob("*/step*") if path.suffix in (".wav", ".ogg"))
    if len(paths) < 2:
        raise ValueError(f"{sounds_dir} has fewer than two SURFACE/step*.wav")
    features = np.array([features_db(path) for path in paths])
    distances = np.linalg.norm(features[:, None] - features, axis=2)
    np.fill_diagonal(distances, np.inf)
    return [
        (path.parent.name, paths[nearest].parent.name)
        for path, nearest in zip(paths, distances.argmin(axis=1))
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sounds_dir", type=Path, metavar="SOUNDS_DIR")
    try:
        pairs = nearest_surfaces(parser.parse_args().sounds_dir)
    except (soundfile.SoundFileError, ValueError) as error:
        parser.error(str(error))
    mistakes = [f"{own} as {nearest}" for own, nearest in pairs if own != nearest]
    print(f"{len(pairs) - len(mistakes)} of {len(pairs)} steps named rightly")
    print(", ".join(mistakes))


if __name__ == "__main__":
    main()
