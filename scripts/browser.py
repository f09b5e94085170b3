"""Headless Chromium and Firefox through Selenium, for the page's tests and its benchmark."""

import base64
import json
import os
import shutil
import tempfile
from abc import ABC, abstractmethod
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Callable

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, ChromeOptions, FirefoxOptions, Keys
from selenium.webdriver.chrome.service import Service as ChromeService
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.support.wait import WebDriverWait

# Selenium would download a driver if it were given none.
CHROMEDRIVER = shutil.which("chromedriver") or shutil.which("chromium.chromedriver")
GECKODRIVER = shutil.which("geckodriver") or shutil.which(
    "geckodriver", path=Path(__file__).resolve().parents[1] / "build/geckodriver/bin"
)
FLAGS = """
    --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --remote-debugging-pipe
""".split()
PREFERENCES: dict[str, Any] = {
    "browser.download.folderList": 2,  # the folder in browser.download.dir
    "browser.download.alwaysOpenPanel": False,
    "devtools.console.stdout.content": True,
    "media.autoplay.default": 0,
    "network.dns.disabled": True,  # with no proxy either, it cannot call home
    "network.proxy.type": 0,
    "security.fileuri.strict_origin_policy": True,  # as users have it; the driver turns it off
}
PATIENCE = 60  # seconds

Place = tuple[float, float]


class Browser(ABC):
    """One tab, and a folder that the browser can read and write."""

    name: str

    def __init__(self) -> None:
        if lacking := self.lacking():
            raise WebDriverException(lacking)
        snap = Path.home() / f"snap/{self.name}/common"  # a snap cannot read /tmp
        with ExitStack() as stack:
            folder = tempfile.TemporaryDirectory(
                dir=snap if snap.is_dir() else None, ignore_cleanup_errors=True
            )
            self.folder = Path(stack.enter_context(folder))
            self.driver: Any = self.start()
            stack.callback(self.driver.quit)
            self.driver.set_script_timeout(PATIENCE)
            self.close = stack.pop_all().close

    @staticmethod
    @abstractmethod
    def lacking() -> str | None:
        """What keeps it from starting, if anything does."""

    @abstractmethod
    def start(self) -> Any:
        """Returns Selenium's driver."""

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

    def actions(self) -> Any:
        chain: Any = ActionChains  # its constructor has no types
        return chain(self.driver, duration=0)

    def press(self, *keys: str, shift: bool = False, control: bool = False) -> None:
        """Each is a character, or a name in Selenium's `Keys`."""
        actions = self.actions()
        held = [Keys.SHIFT] * shift + [Keys.CONTROL] * control
        for key in held:
            actions.key_down(key)
        actions.send_keys(*(key if len(key) == 1 else getattr(Keys, key) for key in keys))
        for key in held:
            actions.key_up(key)
        actions.perform()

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

    def double_click(self, x: float, y: float) -> None:
        actions = self.actions()
        actions.w3c_actions.pointer_action.move_to_location(round(x), round(y)).double_click()
        actions.perform()

    def tap(self, x: float, y: float) -> None:
        builder: Any = ActionBuilder
        finger: Any = PointerInput
        actions = builder(self.driver, mouse=finger("touch", "finger"), duration=0)
        actions.pointer_action.move_to_location(round(x), round(y)).pointer_down().pointer_up()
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


class Chromium(Browser):
    name = "chromium"

    def __init__(self, *flags: str) -> None:
        self.flags = flags
        super().__init__()
        self.devtools("Emulation.setFocusEmulationEnabled", enabled=True)
        self.devtools("Page.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder))

    @staticmethod
    def lacking() -> str | None:
        return None if CHROMEDRIVER else "chromedriver is not on PATH"

    def start(self) -> Any:
        return webdriver.Chrome(service=ChromeService(str(CHROMEDRIVER)), options=self.options())

    def options(self) -> Any:
        options: Any = ChromeOptions()
        for flag in (*FLAGS, *self.flags):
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

    def resize(self, width: int, height: int) -> None:
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.devtools("Emulation.setDeviceMetricsOverride", **size)

    def paste(self, text: str) -> None:
        self.devtools("Input.insertText", text=text)

    def screenshot(self) -> bytes:
        shot = self.devtools("Page.captureScreenshot", optimizeForSpeed=True)
        return base64.b64decode(shot["data"])


class Firefox(Browser):
    name = "firefox"

    @staticmethod
    def lacking() -> str | None:
        if not (shutil.which("firefox") or shutil.which("firefox-esr")):
            return "firefox is not on PATH"
        return None if GECKODRIVER else "geckodriver is not on PATH"

    def start(self) -> Any:
        options: Any = FirefoxOptions()
        options.add_argument("-headless")
        for name, value in {**PREFERENCES, "browser.download.dir": str(self.folder)}.items():
            options.set_preference(name, value)
        options.ignore_local_proxy_environment_variables()
        self.log, self.lines_read = self.folder / "geckodriver.log", 0
        service = FirefoxService(str(GECKODRIVER), log_path=str(self.log))
        return webdriver.Firefox(service=service, options=options)

    def errors(self) -> list[str]:
        """The pages' exceptions since the last call."""
        lines = self.log.read_text(errors="replace").splitlines()[self.lines_read :]
        self.lines_read += len(lines)
        starts = ("JavaScript error: file:", "JavaScript error: http:")
        return [line for line in lines if line.startswith(starts)]

    def resize(self, width: int, height: int) -> None:
        across, down = self.value("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + across, height + down)

    def paste(self, text: str) -> None:
        self.driver.execute_script("document.execCommand('insertText', false, arguments[0])", text)

    def screenshot(self) -> bytes:
        return bytes(self.driver.get_screenshot_as_png())
