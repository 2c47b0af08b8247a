"""The Chromium that the browser tests drive."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from buildtools.processes import BuildError, install_debian_packages

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_SETTING = "PYENGINE_CHROMIUM"
_NAMES = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    # Its installers for macOS and Windows leave PATH alone.
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    os.path.expandvars(r"%ProgramFiles%\Google\Chrome\Application\chrome.exe"),
)


def system_chromium() -> str | None:
    """The browser named by the setting, or else one that is installed. With neither, Playwright uses its own."""
    if chosen := os.environ.get(_SETTING):
        if found := shutil.which(chosen):
            return found
        raise BuildError(f"{_SETTING} names {chosen}, which is not a program.")
    return next(filter(None, map(shutil.which, _NAMES)), None)


def install_chromium() -> None:
    if system_chromium() or _playwright_has_chromium():
        return
    if not os.environ.get("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD"):
        subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"])
        if _playwright_has_chromium():
            return
    if install_debian_packages("chromium", "fonts-dejavu-core"):
        return
    raise BuildError(f"the browser tests need Chromium or Chrome. Install one, and put it on PATH or in {_SETTING}.")


def _playwright_has_chromium() -> bool:
    """Whether it starts: on a bare Linux the download succeeds, but lacks the system's libraries."""
    with sync_playwright() as playwright:
        path = Path(playwright.chromium.executable_path)
    # On Windows it has no such needs, and --version opens a window.
    return path.exists() and (sys.platform != "linux" or subprocess.call([path, "--version"]) == 0)
