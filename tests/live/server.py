"""Stops the private PulseAudio server, and starts another in its place."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

SINK = "module-null-sink sink_name=null rate=48000 channels=2 format=float32le norewinds=1"


def answers(*options: str) -> bool:
    return subprocess.run(["pactl", *options, "info"], capture_output=True, check=False).returncode == 0


def stop() -> None:
    subprocess.run(["pactl", "exit"], check=False)
    while answers():
        time.sleep(0.05)


def listener(address: str) -> list[str]:
    return ["module-native-protocol-unix", f"socket={address.removeprefix('unix:')}", "auth-anonymous=1"]


@contextmanager
def replacement() -> Iterator[str]:
    """Gives an address of its own, so that a recording can begin before `admit` lets players in."""
    with tempfile.TemporaryDirectory() as home:
        address = f"unix:{home}/native"
        options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no", "--disable-shm=yes"]
        command = ["pulseaudio", *options, "-L", " ".join(listener(address)), "-L", SINK]
        with subprocess.Popen(command, env={**os.environ, "HOME": home}, stderr=subprocess.DEVNULL) as server:
            try:
                while not answers(f"--server={address}"):
                    assert server.poll() is None, "the second server did not start"
                    time.sleep(0.05)
                yield address
            finally:
                server.terminate()


def admit(address: str) -> None:
    """Makes the replacement answer where the first server did."""
    subprocess.check_output(["pactl", f"--server={address}", "load-module", *listener(os.environ["PULSE_SERVER"])])
