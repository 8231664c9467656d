"""Starts the system's own Chromium and WebKit, each with a new profile and a phone's screen."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from functools import cached_property
from tempfile import TemporaryDirectory

from selenium import webdriver

# On 127.0.0.1 a page is a secure context, which a phone's never is.
NAME = "table.test"
WIDTH, HEIGHT = 360, 640
PROGRAMS = {
    "chromium": {"chromium": "chromium", "chromedriver": "chromium-driver"},
    "webkit": {"WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb"},
}
_CHROMIUM = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--no-proxy-server"),
    f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND",
)


def why_not(engine):
    missing = {program: package for program, package in PROGRAMS[engine].items() if not shutil.which(program)}
    return missing and f"{', '.join(missing)} not on PATH; Debian has it in {', '.join(missing.values())}"


class Browsers:
    """Keeps those that it has started, as starting one takes longer than most tests."""

    def __init__(self):
        # Given a driver's path, Selenium never runs its manager. These hold if that should change.
        os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
        self._stack = ExitStack()
        self._idle = {engine: [] for engine in PROGRAMS}

    def lend(self, engine):
        return self._idle[engine].pop() if self._idle[engine] else getattr(self, f"_{engine}")()

    def take_back(self, engine, driver):
        driver.get("about:blank")
        self._idle[engine].append(driver)

    def close(self):
        self._stack.close()

    def _folder(self):
        return self._stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))

    def _chromium(self):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        for argument in (*_CHROMIUM, *as_root, f"--user-data-dir={self._folder()}"):
            options.add_argument(argument)
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        service = webdriver.ChromeService(shutil.which("chromedriver"))
        return self._stack.enter_context(webdriver.Chrome(options=options, service=service))

    def _webkit(self):
        folder = self._folder()
        variables = {
            **os.environ,
            **{f"XDG_{kind}_HOME": folder for kind in ("CACHE", "CONFIG", "DATA")},
            "DISPLAY": self._display,
            "GDK_BACKEND": "x11",
            "NO_AT_BRIDGE": "1",
        }
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=variables)
        return self._stack.enter_context(webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service))

    @cached_property
    def _display(self):
        """WebKit has no headless mode. Xvfb finds a free display, and prints its number."""
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1366x900x24"]
        screen = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self._stack.enter_context(screen)
        self._stack.callback(screen.terminate)
        return f":{int(screen.stdout.readline())}"
