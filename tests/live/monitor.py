"""Records what a command plays into the null sink of a private PulseAudio server."""

import subprocess
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

RATE_HZ = 48_000
FRAME_BYTES = 8


@dataclass
class Recording:
    stdout: str
    frames: NDArray[np.float32]

    def onsets(self, above: float, quiet_s: float) -> list[int]:
        """The frames at which either side passes a level, at least this long after the last onset."""
        found: list[int] = []
        for frame in np.flatnonzero(np.abs(self.frames).max(axis=1) > above):
            if not found or frame - found[-1] > quiet_s * RATE_HZ:
                found.append(int(frame))
        return found


def record(command: list[str]) -> Recording:
    return record_during(lambda: subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, timeout=120).stdout)


def record_during(play: Callable[[], str], server: str | None = None) -> Recording:
    """`play` gives what was printed."""
    options = ["--format=float32le", f"--rate={RATE_HZ}", "--channels=2", "--latency-msec=20"]
    options += [f"--server={server}"] if server else []
    data = bytearray()
    flowing = threading.Event()
    with subprocess.Popen(["parec", "-d", "null.monitor", *options], stdout=subprocess.PIPE, bufsize=0) as parec:

        def read() -> None:
            while parec.stdout and (chunk := parec.stdout.read(1 << 16)):
                data.extend(chunk)
                flowing.set()

        reader = threading.Thread(target=read)
        reader.start()
        try:
            assert flowing.wait(20), "the monitor gives no sound"
            stdout = play()
            time.sleep(0.5)
        finally:
            parec.terminate()
            reader.join()
    whole = bytes(data[: len(data) - len(data) % FRAME_BYTES])
    return Recording(stdout, np.frombuffer(whole, dtype="<f4").reshape(-1, 2))
