"""The review page's overlays and proof, and its use without a mouse, colour or width."""

import json
import re

import counter
from counter import CHUNK, CUT, HEIGHT, HOP, SKID, SLIDE, WIDTH
from reviewing import AWKWARD, PageCase, distance, the, within

AWKWARD_LINE = '"Ann\'s" -- &amp; ten'  # a line must be speakable, which markup is not
TABS = ["beats", "proof", "rig", "notes", "compare"]
# Tab stops once among the tabs and once among the beats, where the arrows go to the others.
CONTROLS = """
    [...document.querySelectorAll("a, button, input, select, textarea, summary, [role=slider]")]
    .filter((each) => each.checkVisibility() && !each.disabled)
    .filter((each) => !each.matches("[role=tab][aria-selected=false], #beats [tabindex='-1']"))
"""
SCROLLING_SIDEWAYS = """[...document.querySelectorAll("*")]
    .filter((each) => !each.parentElement || /auto|scroll/.test(getComputedStyle(each).overflowX))
    .filter((each) => each.scrollWidth > each.clientWidth)
    .map((each) => each.id || each.tagName)"""
ROLES = {"button", "textbox", "combobox", "slider", "tab", "link", "DisclosureTriangle"}


class Panels(PageCase):
    def pose(self, frame):
        return json.loads(self.dowel("pose", "--json", "--at", f"{frame}f").stdout)

    def joint(self, name, frame):
        shares = counter.project(self.pose(frame)["joints"][name], frame)
        return within(self.browser.box(the("#film")), shares)

    def tip(self, frame):
        x, y = self.pose(frame)["screen"]["toy.tip"]
        return within(self.browser.box(the("#film")), (x / WIDTH, y / HEIGHT))

    def assert_overlay(self, name, frame, drawn, bare):
        """Switching it on changes the screen at these places and not at those, until it is off."""
        self.go(frame)
        self.assert_shows(frame)
        plain = self.look()

        def changed():
            screen = self.look()
            return [at for at in drawn + bare if distance(screen.at(*at), plain.at(*at)) > 50]

        for expected in (drawn, []):
            self.click(f"#show-{name}")
            self.assert_becomes(changed, expected)

    def test_joints_and_bones_are_drawn_where_the_pose_has_them(self):
        self.open()
        for frame in (CUT, CHUNK - 1, CHUNK):
            joints = [self.joint(f"toy.{name}", frame) for name in ("root", "shoulder", "wrist")]
            bone = tuple((a + b) / 2 for a, b in zip(*joints[:2]))
            others = [self.joint("toy.wrist", frame + by) for by in (-1, 1)]
            self.assert_overlay("joints", frame, [*joints, bone], [*others, self.tip(frame)])

    def test_points_and_their_trails_are_drawn_where_the_pose_has_them(self):
        self.open()
        before, at, after = (self.tip(CHUNK + by) for by in (-1, 0, 1))
        self.assert_overlay("points", CHUNK, [at], [before, after])
        self.assert_overlay("trails", CHUNK, [before, at, after], [self.joint("toy.wrist", CHUNK)])
        self.assert_overlay("trails", CUT + 1, [self.tip(CUT)], [self.tip(CUT - 2)])

    def test_parts_take_the_colours_of_the_id_pass(self):
        self.open(frame=SLIDE)
        self.dowel("still", "--pass", "id", "--at", "0", "-o", "ids.png")
        colours = json.loads((self.folder / "ids.json").read_text())
        (colour,) = [list(bytes.fromhex(c[1:])) for c, name in colours.items() if name == "box.box"]
        box = self.browser.box(the("#film"))
        places = [within(box, counter.project([x, 0.3, 0], SLIDE)) for x in (1.2, 1.6)]
        self.click("#show-parts")

        def tinted():
            screen = self.look()
            return [distance(screen.at(*place), colour) < 50 for place in places]

        self.assert_becomes(tinted, [False, True])
        self.browser.press("LEFT")
        self.assert_becomes(tinted, [True, False])
        self.browser.hover(*places[0])
        self.assertIn("box.box", self.text("#pointed"))

    def test_a_joint_gives_its_name_and_angles_to_the_pointer_and_the_keyboard(self):
        def said():
            name, _, rest = self.text("#pointed").partition("\n")
            return name, [float(angle) for angle in re.findall(r"-?[\d.]+", rest)]

        self.open(frame=3)
        self.browser.press("1")
        self.browser.hover(*self.joint("toy.wrist", 3))
        self.assert_becomes(said, ("toy.wrist", [17, 0, -34]))
        self.browser.hover(*self.joint("toy.shoulder", 3))
        self.assert_becomes(said, ("toy.shoulder", [0, 69, 0]))
        self.browser.hover(0, 0)
        self.browser.press("RIGHT")
        self.browser.until(lambda: self.browser.press("a") or said()[0] == "toy.shoulder", "A")
        self.assert_becomes(said, ("toy.shoulder", [0, 92, 0]))

    def test_the_proof_has_failures_first_and_a_figure_goes_to_its_worst_frame(self):
        self.open()
        claims = json.loads(self.dowel("proof", "--json", status=1).stdout)["claims"]
        failed = [claim["claim"] for claim in claims if claim["ok"] is False]
        self.click("#tab-proof")
        listed = self.texts("#panel-proof tbody th")
        self.assertEqual(listed[: len(failed)], failed)
        self.assertCountEqual(listed, [claim["claim"] for claim in claims])
        verdicts = self.texts("#panel-proof tbody td:last-child")
        self.assertEqual(verdicts[: len(failed)], ["✗ fails"] * len(failed))
        self.assertEqual(verdicts.count("✓ holds"), sum(claim["ok"] is True for claim in claims))
        self.click("#panel-proof button", "20.00 mm")
        self.assert_shows(SKID)

    def test_verdicts_are_in_words_in_the_list_and_on_the_timeline(self):
        self.open()
        self.assertIn("✓ on time", self.text("#beats tr", "hops"))
        self.assertIn("✗ late", self.text("#beats tr", "slides"))
        self.assertIn("✗ 1 of 2 beats missed", self.text("header"))
        x_of = self.timeline()
        self.assertRegex("|".join(self.tips(x_of(SLIDE))), r"aside.*\n.*slides\n✗")
        ((tip, y),) = [item for item in self.tips(x_of(HOP + 1)).items() if "hops" in item[0]]
        self.assertIn("✓", tip)
        self.browser.drag((x_of(HOP + 1), y))
        self.assert_shows(HOP)
        self.assertEqual(self.text("#beat-name"), "hops")

    def open_awkward(self):
        """With the same awkward text in its title and names, and every panel in use."""
        line = {"time": 2, "text": AWKWARD_LINE, "speaker": "toy"}
        film = counter.film(title=AWKWARD, lines={"a": line})
        text = json.dumps(film)
        for name in ("hops", "aside", "toy", "tip"):
            text = text.replace(f'"{name}"', json.dumps(f"{name} {AWKWARD}"))
        film = json.loads(text)
        self.open(film, "--against", self.review(film))
        self.add_note(HOP, AWKWARD + "w" * 200)
        self.add_note(HOP + 1, AWKWARD)
        self.click("#notes li:last-child button", "Edit")
        self.go(HOP)

    def test_text_stays_text(self):
        self.open_awkward()
        self.assertIn(AWKWARD, self.browser.value("document.title"))
        self.assertEqual(self.text("h1"), AWKWARD)
        for tab, name in zip(TABS, ("hops ", "toy ", "toy ", "", "hops ")):
            self.click(f"#tab-{tab}")
            self.assertIn(name + AWKWARD, self.text(f"#panel-{tab}"))
        tips = "\n".join(self.tips(self.timeline()(HOP)))
        for text in (f"hops {AWKWARD}", f"aside {AWKWARD}", f"toy {AWKWARD}", AWKWARD_LINE):
            self.assertIn(text, tips)
        self.browser.press("1", "2")
        self.go(3)
        self.browser.hover(*self.joint(f"toy {AWKWARD}.wrist", 3))
        self.browser.wait(f"!!{the('#pointed', AWKWARD)}")
        self.assertEqual(self.texts("img, script:not([src])"), [])

    def test_nothing_scrolls_sideways_on_a_phone(self):
        self.browser.resize(390, 844)
        self.open_awkward()
        for tab in TABS:
            self.click(f"#tab-{tab}")
            self.assertEqual(self.browser.value(SCROLLING_SIDEWAYS), [], tab)
            cut_off = f"{CONTROLS}.filter((control) => control.getBoundingClientRect().right > 390)"
            self.assertEqual(self.browser.value(f"{cut_off}.map((c) => c.outerHTML)"), [], tab)
        self.go(CHUNK)
        self.assert_shows(CHUNK)

    def test_tab_reaches_every_control_and_each_has_a_name_and_a_ring(self):
        self.open_awkward()
        self.browser.value(
            """window.ringed = new Set();
            document.addEventListener("keyup", ({ target }) => {
                if (getComputedStyle(target).outlineStyle !== "none") ringed.add(target);
            })"""
        )

        def tab_to(element, backwards=False):
            for _ in range(100):
                self.browser.press("TAB", shift=backwards)
                if self.browser.value(f"document.activeElement === {element}"):
                    return
            self.fail(f"Tab does not reach {element}")

        tab_to(f"{CONTROLS}[0]", backwards=True)
        for _ in TABS:
            tab_to(f"{CONTROLS}.at(-1)")
            missed = (
                f"{CONTROLS}.filter((control) => !ringed.has(control) && control.role != 'tab')"
            )
            self.assertEqual(self.browser.value(f"{missed}.map((c) => c.outerHTML)"), [])
            for node in self.browser.devtools("Accessibility.getFullAXTree")["nodes"]:
                if not node["ignored"] and node["role"]["value"] in ROLES:
                    self.assertRegex(node["name"]["value"], r"\w", node)
            tab_to(the("[role=tab][aria-selected=true]"), backwards=True)
            self.browser.press("RIGHT")
        self.browser.press("HOME")
        self.go(SLIDE + 1)
        tab_to(the("#beats button", "slides"))
        self.browser.press("ENTER")
        self.assert_shows(SLIDE)
        self.browser.press("UP")
        self.assert_shows(HOP)
