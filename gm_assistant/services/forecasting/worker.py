"""What one of the simulator's processes does."""

import gc
import signal
from contextlib import suppress
from multiprocessing.connection import Connection


def work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # What is loaded now stays to the end, and the start is quicker if the collector never looks through it.
    gc.disable()
    from gm_assistant.services.forecasting.playouts import Playouts, Tally

    # The pipe closes when the app ends, however it ends, and the worker goes with it.
    with suppress(EOFError, OSError):
        pipe.send(Tally())
        playouts = Playouts(pipe.recv())
        gc.freeze()
        gc.enable()
        while True:
            pipe.send(playouts.tally(pipe.recv()))
