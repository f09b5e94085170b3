"""Opens a review in a browser, and looks at it through screenshots."""

import json
import shutil
import struct
import subprocess
import threading
import zlib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import counter
from browsing import start_browser
from harness import DowelCase

AWKWARD = """<script>alert(1)</script><img src=x onerror=alert(2)> "it's" | --> &amp; \\ é"""


class Screenshot:
    def __init__(self, png):
        width, _, *kind_of_pixel = struct.unpack(">IIBB", png[16:26])
        packed, at = b"", 8
        while at < len(png):
            size, kind = struct.unpack_from(">I4s", png, at)
            packed += png[at + 8 : at + 8 + size] * (kind == b"IDAT")
            at += size + 12
        self.rows, self.stride = zlib.decompress(packed), 3 * width + 1
        # Asked for speed, Chromium stores each row of RGB as its difference from the row above.
        self.differences = kind_of_pixel == [8, 2] and set(self.rows[:: self.stride]) == {2}
        if not self.differences:
            command = "ffmpeg -v error -i - -pix_fmt rgb24 -f rawvideo -".split()
            self.rows = subprocess.check_output(command, input=png)
            self.stride -= 1

    def at(self, x, y):
        column, row = 3 * int(x), int(y) * self.stride
        if not self.differences:
            return list(self.rows[row + column :][:3])
        starts = range(column + 1, column + 4)
        return [sum(self.rows[at : at + row + 1 : self.stride]) % 256 for at in starts]

    def number(self, box):
        """Of the counter's frame that fills `box`."""
        return counter.read(lambda *shares: self.at(*within(box, shares)))


def within(box, shares):
    left, top, width, height = box
    return left + shares[0] * width, top + shares[1] * height


def distance(colour, other):
    return max(abs(a - b) for a, b in zip(colour, other))


def the(selector, text=""):
    """JavaScript for the first such element that holds `text`."""
    found = f"[...document.querySelectorAll({json.dumps(selector)})]"
    return f"{found}.find((element) => element.textContent.includes({json.dumps(text)}))"


class QuietHandler(SimpleHTTPRequestHandler):
    """Like its parent, it answers a request for a range with the whole file."""

    def log_message(self, *_):
        pass


@pytest.mark.judge
class PageCase(DowelCase):
    """The tests of a class share a browser. Each fails on a console error or an outside request."""

    BROWSER = "Chromium"

    @classmethod
    def setUpClass(cls):
        cls.browser = start_browser(cls.BROWSER)
        cls.addClassCleanup(cls.browser.close)
        cls.made = {}

    def setUp(self):
        super().setUp()
        self.browser.resize(1100, 720)
        # The page remembers its view by its path, so each test has another.
        self.site = self.browser.folder / self.id()
        self.address = self.site.as_uri()

    def tearDown(self):
        self.browser.value("location.protocol === 'about:' || localStorage.clear()")
        errors = self.browser.errors()
        if self.BROWSER == "Chromium":  # Firefox's driver has no log of requests
            self.assert_local(self.browser.requests())
        self.assertEqual(errors, [])

    def assert_local(self, requests):
        self.assertIn(f"{self.address}/data/film.js", [url.split("?")[0] for url in requests])
        local = (f"{self.address}/", "data:", "blob:")
        self.assertEqual([url for url in requests if not url.startswith(local)], [])

    def review(self, film, *arguments):
        """The folder of a film's review, which is made once for the class."""
        key = self.write("film.yaml", film).read_text(), arguments
        if key not in self.made:
            folder = self.browser.folder / f"review{len(self.made)}"
            self.dowel("review", "--quality", "draft", "-o", folder, *arguments, status=1)
            self.made[key] = folder
        return self.made[key]

    def open(self, film=None, *arguments, frame=None):
        shutil.copytree(self.review(film or counter.film(), *arguments), self.site)
        self.visit(frame)

    def host(self):
        """From now on the site comes from a server."""
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=self.site))
        server.handle_error = lambda *_: None  # the browser hangs up on a video when it likes
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.address = f"http://127.0.0.1:{server.server_port}"

    def reload(self, film=None, *arguments):
        """With a film, after a new review has replaced the one that is open."""
        if film:
            shutil.copytree(self.review(film, *arguments), self.site, dirs_exist_ok=True)
        self.browser.driver.refresh()
        self.settle()

    def visit(self, frame=None):
        self.browser.open(f"{self.address}/index.html" + f"#frame={frame}" * (frame is not None))
        self.settle()

    def settle(self):
        self.browser.wait("!document.querySelector('video[aria-busy=true]')")

    def middle(self, selector, text=""):
        return within(self.browser.box(the(selector, text)), (0.5, 0.5))

    def click(self, selector, text=""):
        self.browser.drag(self.middle(selector, text))

    def await_paint(self):
        """Some of the page follows a key or a tap only in the next animation frame."""
        self.browser.driver.execute_async_script("requestAnimationFrame(arguments[0])")

    def text(self, selector, text=""):
        self.await_paint()
        return self.browser.value(f"{the(selector, text)}.innerText")

    def texts(self, selector):
        self.await_paint()
        found = f"document.querySelectorAll({json.dumps(selector)})"
        return self.browser.value(f"Array.from({found}, (element) => element.innerText)")

    def look(self):
        return Screenshot(self.browser.screenshot())

    def readout(self):
        return int(self.browser.value(f"{the('#frame')}.value"))

    def go(self, frame):
        self.browser.press("g")
        self.browser.paste(str(frame))
        self.browser.press("ENTER")
        self.settle()

    def add_note(self, frame, text):
        self.go(frame)
        self.browser.press("n")
        self.browser.paste(text)
        self.browser.press("ENTER")

    def assert_becomes(self, look, expected):
        seen = []
        try:
            self.browser.until(lambda: seen.append(look()) or seen[-1] == expected, expected)
        except Exception:
            print(f"last seen: {seen[-1:]}")
            raise

    def assert_shows(self, frame, fps=24):
        """The picture on the screen is that frame, and the counter agrees."""
        self.settle()
        box = self.browser.box(the("#film"))
        self.assert_becomes(
            lambda: (self.look().number(box), self.readout(), self.text("#time")),
            (counter.picture_of(frame), frame, f"{frame / fps:.3f} s"),
        )

    def timeline(self):
        """A function from a frame to the x of its middle, learnt by clicking on the ruler."""
        left, top, width, _ = self.browser.box(the("#timeline"))
        marks = []
        for x in (left + 0.2 * width, left + 0.9 * width):
            self.browser.drag((x, top + 4))
            self.settle()
            marks += [x, self.readout()]
        x0, f0, x1, f1 = marks
        return lambda frame: x0 + (frame - f0) * (x1 - x0) / (f1 - f0)

    def tips(self, x):
        """What the timeline says as the pointer goes down it, each with its first y."""
        _, top, _, height = self.browser.box(the("#timeline"))
        found = {}
        for y in range(int(top) + 6, int(top + height), 12):
            self.browser.hover(x, y)
            tip = f"{the('#timeline-tip:not([hidden])')}?.innerText ?? ''"
            found.setdefault(self.browser.value(tip), y)
        return found
