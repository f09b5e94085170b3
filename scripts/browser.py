"""Headless Chromium through Selenium, set up for the page's tests and its benchmark."""

import json
import os
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Callable

from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Chrome, ChromeOptions, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.wait import WebDriverWait

# Selenium would download a driver if it were given none.
DRIVER = shutil.which("chromedriver") or shutil.which("chromium.chromedriver")
FLAGS = """
    --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --remote-debugging-pipe
""".split()
PATIENCE = 60  # seconds

Place = tuple[float, float]


class Browser:
    """One tab, and a folder that the browser can read and write."""

    def __init__(self, *flags: str) -> None:
        if not DRIVER:
            raise WebDriverException("chromedriver is not on PATH")
        snap = Path.home() / "snap/chromium/common"  # a snap cannot read /tmp
        with ExitStack() as stack:
            folder = tempfile.TemporaryDirectory(
                dir=snap if snap.is_dir() else None, ignore_cleanup_errors=True
            )
            self.folder = Path(stack.enter_context(folder))
            self.driver: Any = Chrome(service=Service(DRIVER), options=self.options(*flags))
            stack.callback(self.driver.quit)
            self.driver.set_script_timeout(PATIENCE)
            self.devtools("Emulation.setFocusEmulationEnabled", enabled=True)
            self.devtools("Page.setDownloadBehavior", behavior="allow", downloadPath=folder.name)
            self.close = stack.pop_all().close

    def options(self, *flags: str) -> Any:
        options: Any = ChromeOptions()
        for flag in (*FLAGS, *flags):
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")  # it refuses to start as root otherwise
        options.set_capability("goog:loggingPrefs", {"browser": "WARNING", "performance": "ALL"})
        options.ignore_local_proxy_environment_variables()
        return options

    def errors(self) -> list[str]:
        """Exceptions, and the console's errors and warnings, since the last call."""
        return [
            entry["message"]
            for entry in self.driver.get_log("browser")
            if entry["level"] == "SEVERE" or entry["source"] == "console-api"
        ]

    def requests(self) -> list[str]:
        """The addresses asked for since the last call."""
        events = [json.loads(e["message"])["message"] for e in self.driver.get_log("performance")]
        sent = [event for event in events if event["method"] == "Network.requestWillBeSent"]
        return [event["params"]["request"]["url"] for event in sent]

    def devtools(self, method: str, **parameters: object) -> Any:
        return self.driver.execute_cdp_cmd(method, parameters)

    def value(self, script: str) -> Any:
        """Of JavaScript in the page. A promise is waited for."""
        return self.driver.execute_script("return (0, eval)(arguments[0])", script)

    def until(self, look: Callable[[], object], what: str) -> Any:
        """The first true value of `look`."""
        waiting: Any = WebDriverWait(self.driver, PATIENCE, poll_frequency=0.02)
        return waiting.until(lambda _: look(), f"gave up waiting for {what}")

    def wait(self, script: str) -> Any:
        return self.until(lambda: self.value(script), script)

    def open(self, url: str) -> None:
        """Loads it afresh, even where only the fragment differs from the present one."""
        self.driver.get("about:blank")
        self.driver.get(url)

    def resize(self, width: int, height: int) -> None:
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.devtools("Emulation.setDeviceMetricsOverride", **size)

    def actions(self) -> Any:
        chain: Any = ActionChains  # its constructor has no types
        return chain(self.driver, duration=0)

    def press(self, *keys: str, shift: bool = False) -> None:
        """Each is a character, or a name in Selenium's `Keys`."""
        actions = self.actions()
        if shift:
            actions.key_down(Keys.SHIFT)
        actions.send_keys(*(key if len(key) == 1 else getattr(Keys, key) for key in keys))
        if shift:
            actions.key_up(Keys.SHIFT)
        actions.perform()

    def paste(self, text: str) -> None:
        self.devtools("Input.insertText", text=text)

    def hover(self, x: float, y: float) -> None:
        actions = self.actions()
        actions.w3c_actions.pointer_action.move_to_location(round(x), round(y))
        actions.perform()

    def drag(self, first: Place, *others: Place) -> None:
        """With one place, a click."""
        actions = self.actions()
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(round(first[0]), round(first[1])).pointer_down()
        for x, y in others:
            pointer.move_to_location(round(x), round(y))
        pointer.pointer_up()
        actions.perform()

    def box(self, element: str) -> Any:
        """Left, top, width and height in the window, once it is scrolled to `element`."""
        return self.wait(
            f"""((element) => {{
                element?.scrollIntoView({{block: "nearest", behavior: "instant"}});
                const box = element?.getBoundingClientRect();
                return box?.width && [box.x, box.y, box.width, box.height];
            }})({element})"""
        )
