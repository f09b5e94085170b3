"""Drives headless Chromium as a person would, for the tests and the benchmark.

It speaks the DevTools protocol over a pipe: JSON messages, each ended by a zero byte.
"""

import base64
import json
import os
import select
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Callable, TypeVar

PROGRAM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
FLAGS = """
    --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --remote-debugging-pipe
""".split()
SECONDS_BEFORE_GIVING_UP = 60
# The code and virtual key of each key that is not a letter or a digit.
KEYS = {
    " ": ("Space", 32),
    "Tab": ("Tab", 9),
    "Enter": ("Enter", 13),
    "Escape": ("Escape", 27),
    "End": ("End", 35),
    "Home": ("Home", 36),
    "ArrowLeft": ("ArrowLeft", 37),
    "ArrowUp": ("ArrowUp", 38),
    "ArrowRight": ("ArrowRight", 39),
    "ArrowDown": ("ArrowDown", 40),
    "+": ("Equal", 187),
    "-": ("Minus", 189),
    "<": ("Comma", 188),
    "[": ("BracketLeft", 219),
    "]": ("BracketRight", 221),
}
SHIFT = 8

Message = dict[str, Any]
Found = TypeVar("Found")


class Failure(AssertionError):
    """The browser or the page did not do what was asked."""


class Chromium:
    """One tab, and a folder that the browser can read and write."""

    def __init__(self, *flags: str) -> None:
        snap = Path.home() / "snap/chromium/common"  # a snap cannot read /tmp
        self.temporary = tempfile.TemporaryDirectory(
            dir=snap if snap.is_dir() else None, ignore_cleanup_errors=True
        )
        self.folder = Path(self.temporary.name)
        self.errors: list[str] = []  # exceptions, and the console's errors and warnings
        self.requests: list[str] = []
        self.downloads: list[Path] = []  # finished ones
        self.unread = b""
        self.calls = 0
        self.tab: Message = {}
        command = [str(PROGRAM), *FLAGS, *flags, f"--user-data-dir={self.folder / 'profile'}"]
        if os.geteuid() == 0:
            command.append("--no-sandbox")  # it refuses to start as root otherwise
        with open(self.folder / "log", "wb") as log:
            self.process = subprocess.Popen(
                ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh", *command, "about:blank"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                start_new_session=True,
            )
        try:
            self.attach()
        except BaseException:
            self.close()
            raise

    def attach(self) -> None:
        self.call(
            "Browser.setDownloadBehavior",
            behavior="allowAndName",
            downloadPath=str(self.folder),
            eventsEnabled=True,
        )

        def tabs() -> list[Message]:
            return [t for t in self.call("Target.getTargets")["targetInfos"] if t["type"] == "page"]

        target = self.until(tabs, "a tab")[0]["targetId"]
        self.tab = self.call("Target.attachToTarget", targetId=target, flatten=True)
        for domain in ("Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def close(self) -> None:
        with self.process:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.temporary.cleanup()

    def __enter__(self) -> "Chromium":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def receive(self) -> Message:
        assert self.process.stdout
        pipe = self.process.stdout.fileno()
        while b"\0" not in self.unread:
            ready = select.select([pipe], [], [], SECONDS_BEFORE_GIVING_UP)[0]
            if not ready or not (more := os.read(pipe, 1 << 20)):
                log = (self.folder / "log").read_text(errors="replace")
                raise Failure(f"Chromium does not answer: {self.errors}\n{log}")
            self.unread += more
        text, _, self.unread = self.unread.partition(b"\0")
        message: Message = json.loads(text)
        return message

    def note(self, event: str, facts: Message) -> None:
        if event == "Network.requestWillBeSent":
            self.requests.append(facts["request"]["url"])
        elif event == "Browser.downloadProgress" and facts["state"] == "completed":
            self.downloads.append(self.folder / facts["guid"])
        elif event == "Runtime.exceptionThrown":
            self.errors.append(json.dumps(facts["exceptionDetails"]))
        elif event == "Runtime.consoleAPICalled" and facts["type"] in ("error", "warning"):
            self.errors.append(json.dumps(facts["args"]))
        elif event == "Log.entryAdded" and facts["entry"]["level"] == "error":
            self.errors.append(json.dumps(facts["entry"]))

    def call(self, method: str, **parameters: object) -> Message:
        assert self.process.stdin
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": parameters, **self.tab}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (message := self.receive()).get("id") != self.calls:
            self.note(message.get("method", ""), message.get("params", {}))
        if "error" in message:
            raise Failure(f"{method}: {message['error']}")
        result: Message = message["result"]
        return result

    def until(self, look: Callable[[], Found], what: str) -> Found:
        """The first true value of `look`, which is tried fifty times a second at most."""
        deadline = time.monotonic() + SECONDS_BEFORE_GIVING_UP
        while not (found := look()):
            if time.monotonic() > deadline:
                raise Failure(f"gave up waiting for {what}; the page's errors: {self.errors}")
            time.sleep(0.02)
            self.call("Browser.getVersion")  # reads the events that have come since
        return found

    def evaluate(self, expression: str, **options: object) -> Message:
        answer = self.call("Runtime.evaluate", expression=expression, awaitPromise=True, **options)
        if "exceptionDetails" in answer:
            raise Failure(f"{expression}: {answer['exceptionDetails']}")
        result: Message = answer["result"]
        return result

    def value(self, expression: str) -> Any:
        """Of JavaScript in the page. A promise is waited for."""
        return self.evaluate(expression, returnByValue=True).get("value")

    def wait(self, expression: str) -> Any:
        return self.until(partial(self.value, expression), expression)

    def open(self, url: str) -> None:
        """Loads it afresh, even where only the fragment differs from the present one."""
        for address in ("about:blank", url):
            self.load("Page.navigate", url=address)

    def reload(self) -> None:
        self.load("Page.reload")

    def load(self, method: str, **parameters: object) -> None:
        """A mark on the old document tells it from the new one."""
        self.value("window.isLeft = true")
        self.call(method, **parameters)

        def loaded() -> object:
            with suppress(Failure):  # the old one can go while it is being asked
                return self.value("!window.isLeft && document.readyState === 'complete'")
            return False

        self.until(loaded, f"{method} {parameters}")

    def resize(self, width: int, height: int) -> None:
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=False,
        )

    def press(self, *keys: str, shift: bool = False) -> None:
        for key in keys:
            code, number = KEYS.get(key) or (
                ("Digit" if key.isdigit() else "Key") + key.upper(),
                ord(key.upper()),
            )
            event = dict(key=key, code=code, windowsVirtualKeyCode=number, modifiers=SHIFT * shift)
            text = key if len(key) == 1 else "\r" if key == "Enter" else ""
            self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **event)
            self.call("Input.dispatchKeyEvent", type="keyUp", **event)

    def type(self, text: str) -> None:
        self.call("Input.insertText", text=text)

    def mouse(self, action: str, x: float, y: float, **details: object) -> None:
        """`action` is Moved, Pressed, Released or Wheel."""
        self.call("Input.dispatchMouseEvent", type=f"mouse{action}", x=x, y=y, **details)

    def drag(self, *places: tuple[float, float]) -> None:
        """With one place, a click."""
        self.mouse("Moved", *places[0])
        self.mouse("Pressed", *places[0], button="left", clickCount=1)
        for place in places[1:]:
            self.mouse("Moved", *place, button="left", buttons=1)
        self.mouse("Released", *places[-1], button="left", clickCount=1)

    def box(self, element: str) -> list[float]:
        """Left, top, width and height in the window, once it is scrolled to `element`."""
        found: list[float] = self.wait(
            f"""((element) => {{
                element?.scrollIntoView({{block: "nearest", behavior: "instant"}});
                const box = element?.getBoundingClientRect();
                return box?.width && [box.x, box.y, box.width, box.height];
            }})({element})"""
        )
        return found

    def click(self, element: str) -> None:
        left, top, width, height = self.box(element)
        self.drag((left + width / 2, top + height / 2))

    def choose_file(self, element: str, path: Path) -> None:
        handle = self.evaluate(element)["objectId"]
        self.call("DOM.setFileInputFiles", files=[str(path)], objectId=handle)

    def screenshot(self) -> bytes:
        """The window, as a PNG."""
        return base64.b64decode(self.call("Page.captureScreenshot", optimizeForSpeed=True)["data"])
