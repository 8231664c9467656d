"""Runs a function in a process of its own, and kills that with no chance to clean up."""

import os
import signal
import subprocess
import sys
import time
import traceback
from importlib import import_module
from pathlib import Path

CAN_FORK = hasattr(os, "fork")
_SPAWNED = """
import sys
from importlib import import_module
victim = getattr(import_module(sys.argv[1]), sys.argv[2])
print("ready", flush=True)
sys.exit(victim(*sys.argv[3:]))
"""


def run_and_kill(module, function, words, lines, delay):
    """Kills it `delay` seconds after so many lines. The whole lines printed, and whether it still ran."""
    start = _forked if CAN_FORK else _spawned
    pipe, kill, was_killed = start(module, function, list(map(str, words)))
    with pipe:
        printed = [pipe.readline() for _ in range(lines)]
        time.sleep(delay)
        kill()
        printed += pipe.readlines()
    return [line for line in printed if line.endswith(b"\n")], was_killed()


def _forked(module, function, words):
    """Quick, as the victim need not import the app again."""
    victim = getattr(import_module(module), function)
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            sys.stdout = os.fdopen(writing, "w")
            os._exit(victim(*words))
        finally:
            traceback.print_exc()
            os._exit(1)
    os.close(writing)

    def was_killed():
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert code in (0, -signal.SIGKILL), f"{words} exited {code}"
        return code != 0

    return open(reading, "rb"), lambda: os.kill(child, signal.SIGKILL), was_killed


def _spawned(module, function, words):
    command = [sys.executable, "-c", _SPAWNED, module, function, *words]
    root = Path(__file__).parents[2]
    child = subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    assert child.stdout.readline().strip() == b"ready", child.stderr.read()

    def was_killed():
        # TerminateProcess leaves the same exit code as an exception does.
        with child.stderr:
            complaint = child.stderr.read()
        assert child.wait() in (0, 1) and not complaint, complaint
        return child.returncode != 0

    return child.stdout, child.kill, was_killed
