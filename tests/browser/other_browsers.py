"""Firefox and WebKit through Selenium, behind as much of Playwright's `Page` as engines.py needs."""

import json
import os
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from buildtools.peers import find_firefox, find_webkit

PATIENCE_SECONDS = 600

# Values cross as JSON text, which each driver leaves alone.
_EVALUATE = """
  const [argument, done] = arguments;
  const run = async (value = (%s)) => (typeof value === "function" ? value(JSON.parse(argument)) : value);
  run().then((value) => ({ value }), (error) => ({ error: String(error) })).then(JSON.stringify).then(done);"""


class Tab:
    def __init__(self, driver):
        self.driver = driver
        driver.command_executor.client_config.timeout = PATIENCE_SECONDS + 10
        driver.set_script_timeout(PATIENCE_SECONDS)
        driver.set_window_size(1280, 900)

    def goto(self, url):
        self.driver.get(url)

    def evaluate(self, script, argument=None):
        outcome = json.loads(self.driver.execute_async_script(_EVALUATE % script, json.dumps(argument)))
        assert "error" not in outcome, outcome["error"]
        return outcome.get("value")

    def wait_for(self, script):
        """The script's first value that is not empty."""
        return WebDriverWait(self.driver, PATIENCE_SECONDS / 4, 0.2).until(lambda _: self.evaluate(script), script)

    def find(self, selector):
        self.wait_for(f"document.querySelector({json.dumps(selector)}) !== null")
        return self.driver.find_element(By.CSS_SELECTOR, selector)


# Each is given its driver's path, or Selenium would download one.


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location, driver_path = find_firefox()
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver_path)) as driver:
        yield Tab(driver)


@contextmanager
def webkit():
    driver_path, display_server = find_webkit()
    with _display(display_server) as display:
        service = webdriver.WebKitGTKService(driver_path, env=os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"})
        with webdriver.WebKitGTK(service=service) as driver:
            yield Tab(driver)


@contextmanager
def _display(server):
    command = [server, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield f":{process.stdout.readline().strip()}"
        finally:
            process.terminate()
