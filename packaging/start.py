"""The desktop build's first script."""

import os
import sys

if __name__ == "__main__":
    # A windowed program on Windows has no standard streams.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115

    if sys.platform == "linux":
        # The loader has read the path already. A file manager that we open must not get our Qt from it.
        os.environ.pop("LD_LIBRARY_PATH", None)
        if "LD_LIBRARY_PATH_ORIG" in os.environ:
            os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
        # The simulator's workers then set the path for themselves.
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

    from ui.cli.main import main

    sys.exit(main())
