#!/usr/bin/env python3
"""Draw waveforms and spectrograms of two steps and a landing on each surface, as one PNG."""

import argparse
import io
import math
from pathlib import Path

import numpy as np
import soundfile
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from PIL import Image
from scipy import signal

TAKES = ("step_1", "step_3", "land_1")
COLUMNS = 2
RANGE_DB = 60
PITCHES_HZ = np.geomspace(60, 20_000, 120)
# A small palette keeps the noisy spectrograms to a few hundred kilobytes.
PALETTE_SIZE = 48


def draw_take(path: Path, span_s: float, waveform: Axes, spectrogram: Axes) -> None:
    samples, rate_hz = soundfile.read(path)
    samples = np.pad(samples / np.abs(samples).max(), (0, round(span_s * rate_hz) - len(samples)))
    span_ms = 1000 * span_s

    waveform.plot(np.linspace(0, span_ms, len(samples)), samples, color="black", linewidth=0.4)
    waveform.set(xlim=(0, span_ms), ylim=(-1, 1.6))
    waveform.text(span_ms, 1.05, f"{path.parent.name}/{path.stem}", ha="right", size=9)
    waveform.set_axis_off()

    bins_hz, _, power = signal.spectrogram(np.pad(samples, 256), rate_hz, "hann", 512, 448, 2048)
    level_db = 10 * np.log10(power[np.searchsorted(bins_hz, PITCHES_HZ)] / power.max() + 1e-12)
    spectrogram.imshow(
        level_db,
        origin="lower",
        aspect="auto",
        cmap="magma",
        vmin=-RANGE_DB,
        vmax=0,
        extent=(0, span_ms, 0, len(PITCHES_HZ)),
    )
    spectrogram.set_yticks(np.searchsorted(PITCHES_HZ, [100, 1000, 10_000]), ["100", "1k", "10k"])
    spectrogram.tick_params(labelsize=7, length=2, pad=1, labelleft=path.stem == TAKES[0])


def draw_surface(surface_dir: Path, panel: SubFigure) -> None:
    paths = [surface_dir / f"{take}.wav" for take in TAKES]
    span_s = max(soundfile.info(path).duration for path in paths)
    margins = {"left": 0.045, "right": 0.98, "top": 0.97, "bottom": 0.11}
    grid = panel.add_gridspec(2, len(paths), height_ratios=(2, 3), wspace=0.06, hspace=0, **margins)
    for column, path in enumerate(paths):
        draw_take(
            path, span_s, panel.add_subplot(grid[0, column]), panel.add_subplot(grid[1, column])
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sounds_dir", type=Path, metavar="SOUNDS_DIR")
    parser.add_argument("png", type=Path, metavar="PNG")
    arguments = parser.parse_args()
    surface_dirs = sorted(path.parent for path in arguments.sounds_dir.glob(f"*/{TAKES[0]}.wav"))
    if not surface_dirs:
        parser.error(f"{arguments.sounds_dir} has no SURFACE/{TAKES[0]}.wav")

    rows = math.ceil(len(surface_dirs) / COLUMNS)
    figure = Figure(figsize=(7 * COLUMNS, 1.9 * rows), dpi=100)
    for surface_dir, panel in zip(
        surface_dirs, figure.subfigures(rows, COLUMNS, squeeze=False).flat
    ):
        draw_surface(surface_dir, panel)
    full_colour = io.BytesIO()
    figure.savefig(full_colour, format="png")
    image = Image.open(full_colour).convert("RGB")
    image.quantize(PALETTE_SIZE, Image.Quantize.MAXCOVERAGE).save(arguments.png, optimize=True)


if __name__ == "__main__":
    main()
