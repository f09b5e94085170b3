"""Directs seeded scenes with actions, for scene_runner.py to judge.

What a scene asks for is limited only by the rules of thumb here, never by trying the solvers.
"""

import json
import random
from collections import namedtuple
from functools import cache
from math import atan2, cos, degrees, dist, hypot, radians, sin, sqrt

import yaml

import scene_checks as checks
from harness import ROOT

SHORTEST, LONGEST = 6, 12
LEAD, START_AND_STOP, STRIDES_A_RADIAN, COST_OF_CLIMB = 0.9, 0.6, 0.45, 2.2

BIRD = """
joints:
  pelvis: {offset: [0, 0.55, 0]}
  neck: {parent: pelvis, offset: [0.13, 0.04, 0]}
  throat: {parent: neck, offset: [0.09, 0.13, 0]}
  nape: {parent: throat, offset: [-0.02, 0.15, 0]}
  head: {parent: nape, offset: [0.04, 0.12, 0]}
  hip_*: {parent: pelvis, offset: [0, -0.05, 0.06]}
  hock_*: {parent: hip_*, offset: [-0.08, -0.22, 0]}
  ankle_*: {parent: hock_*, offset: [0.08, -0.25, 0]}
limbs: {legs: {joints: [hip_*], grows: height}}
gaze: eye
points:
  eye: {joint: head, at: [0.03, 0.01, 0]}
  beak: {joint: head, at: [0.16, 0, 0]}
  sole_*: {joint: ankle_*, at: [0.02, -0.03, 0]}
parts:
  body: {joint: pelvis, size: [0.16, 0.08, 0.08]}
  neck: {joint: neck, at: [0.045, 0.065, 0], turn: [0, -35, 0], size: [0.02, 0.09, 0.02]}
  throat: {joint: throat, at: [-0.01, 0.075, 0], turn: [0, 8, 0], size: [0.018, 0.085, 0.018]}
  nape: {joint: nape, at: [0.02, 0.06, 0], turn: [0, -18, 0], size: [0.016, 0.07, 0.016]}
  head: {joint: head, size: [0.045, 0.03, 0.028]}
  beak: {joint: head, at: [0.095, 0, 0], size: [0.065, 0.009, 0.009]}
  thigh_*: {joint: hip_*, at: [-0.04, -0.11, 0], turn: [0, -20, 0], size: [0.016, 0.12, 0.014]}
  shank_*: {joint: hock_*, at: [0.04, -0.125, 0], turn: [0, 18, 0], size: [0.01, 0.13, 0.01]}
  foot_*: {joint: ankle_*, at: [0.02, -0.016, 0], size: [0.055, 0.014, 0.028], shape: [0.5, 0.7],
           facets: [8, 3]}
feet: {"*": {part: foot_*, point: sole_*, knee: back, lift: 0.06, curl: 20}}
gaits:
  walk:
    stride: 0.5
    contacts: {left: 0, right: 0.5}
    keys:
      y: [[0.05, -0.03], [0.3, -0.01], [0.55, -0.03], [0.8, -0.01]]
      neck.pitch: [[0.1, -6], [0.35, 4], [0.6, -6], [0.85, 4]]
"""

# At default proportions: the leg's length, the room that it takes round its middle, the degrees
# that it can look round, and each gait's usual speed and stride. It reaches `arm` from `shoulder`,
# which is [forward, above the top of the leg].
Kind = namedtuple("Kind", "leg room sight gaits shoulder arm hands")
KINDS = {
    "person": Kind(
        0.84, 0.3, 120, {"walk": (0.9, 0.9), "run": (2.5, 1.9)}, (0, 0.455), 0.565,
        {"palm_left": "wrist_left", "palm_right": "wrist_right"},
    ),
    "dog": Kind(
        0.3, 0.42, 140, {"walk": (0.5, 0.29), "trot": (1, 0.5), "gallop": (2.2, 1)}, (0.18, 0.02),
        0.23, {"mouth": "head"},
    ),
    "bird": Kind(0.5, 0.35, 120, {"walk": (0.6, 0.5)}, (0.13, 0.09), 0.5, {"beak": "head"}),
}  # fmt: skip
Prop = namedtuple("Prop", "is_ball size radius")


class Unfair(Exception):
    """The draw asks for something unreasonable, and is made again."""


@cache
def rig_of(kind):
    if kind == "bird":
        return yaml.safe_load(BIRD)
    return yaml.safe_load((ROOT / f"figures/{kind}.yaml").read_text())["rigs"][kind]


def sides(name):
    return [name.replace("*", side) for side in ("right", "left")] if "*" in name else [name]


def limits_of(rig):
    limits = {}
    for name, joint in rig["joints"].items():
        for word, (least, most) in joint.get("limits", {}).items():
            for is_left, each in enumerate(sides(name)):
                span = (-most, -least) if is_left and word != "pitch" else (least, most)
                limits[each, ("yaw", "pitch", "roll").index(word)] = span
    return limits


def marks(joints):
    places = dict(zip("oxyz", [(0, 0, 0), *checks.axes_of(0)]))
    return {
        f"mark_{joint}_{name}": {"joint": joint, "at": checks.scaled(place, checks.MARK)}
        for joint in joints
        for name, place in places.items()
    }


def step(place, yaw, forward, right=0):
    c, s = cos(radians(yaw)), sin(radians(yaw))
    return round(place[0] + forward * c + right * s, 3), round(
        place[1] - forward * s + right * c, 3
    )


def bearing(start, end):
    return degrees(atan2(start[1] - end[1], end[0] - start[0]))


def turn_between(old, new):
    return abs((new - old + 180) % 360 - 180)


class Figure:
    """An actor that acts, with a rough plan of where it is and which way it faces."""

    def __init__(self, name, kind, proportions, scale):
        self.name, self.kind, self.proportions, self.scale = name, kind, proportions, scale
        usual, rig = KINDS[kind], rig_of(kind)
        self.tall = proportions.get("height", 1) * scale
        self.long = proportions.get("length", proportions.get("depth", 1)) * scale
        self.leg = usual.leg * self.tall * proportions.get("legs", 1)
        self.room = usual.room * max(self.long, self.tall)
        self.arm = usual.arm * self.tall * proportions.get("arms", 1)
        self.shoulder = usual.shoulder[0] * self.long, self.leg + usual.shoulder[1] * self.tall
        self.eye = self.shoulder[1] + 0.5 * self.arm
        ratio = self.leg / usual.leg
        self.gaits = {k: (v * sqrt(ratio), s * ratio) for k, (v, s) in usual.gaits.items()}
        self.sight, self.hands, self.gaze = usual.sight, usual.hands, rig["gaze"]
        parts = [rig["parts"][foot["part"]] for foot in rig["feet"].values()]
        self.feet = {joint: part for part in parts for joint in sides(part["joint"])}
        self.limits = limits_of(rig)
        self.actions, self.plan = [], []

    time = property(lambda self: self.plan[-1][0])
    place = property(lambda self: self.plan[-1][1])
    yaw = property(lambda self: self.plan[-1][2])

    def wait_until(self, time):
        self.plan.append((max(time, self.time), self.place, self.yaw))

    def planned(self, time):
        for (start, old, yaw), (end, new, next_yaw) in zip(self.plan, self.plan[1:]):
            if start <= time < end:
                share = (time - start) / (end - start)
                place = [a + (b - a) * share for a, b in zip(old, new)]
                return place, yaw + ((next_yaw - yaw + 180) % 360 - 180) * share
        return self.plan[0 if time < 0 else -1][1:]

    def rig(self):
        points = marks(dict.fromkeys(["head", *self.hands.values(), *self.feet]))
        return {"extends": self.kind, "proportions": self.proportions, "points": points}


class Scene:
    """A film, and the numbers that scene_checks.py needs of it."""

    def __init__(self, fps):
        self.fps, self.ground, self.duration = fps, checks.Ground(), SHORTEST
        self.figures, self.props, self.set, self.actors = {}, {}, {}, {}
        self.rigs = {"bird": rig_of("bird")}
        self.title = "A scene"

    def on_frame(self, time):
        return round(round(time * self.fps) / self.fps, 6)

    def above(self, place, height=0):
        return place[0], round(self.ground.height(*place) + height, 5), place[1]

    def add_box(self, at, size, yaw=0, pitch=0):
        part = {"at": at, "size": size, "turn": [yaw, pitch, 0], "facets": [4, 1], "ground": True}
        self.set[f"ground_{len(self.set)}"] = part
        self.ground.solids.append(checks.Box(checks.Space(at, checks.axes_of(yaw, pitch)), size))

    def add_mound(self, at, radius):
        self.set[f"ground_{len(self.set)}"] = {"at": at, "size": [radius] * 3, "ground": True}
        self.ground.solids.append(checks.Ball(at, radius))

    def add_figure(self, figure, place, yaw):
        figure.plan = [(0, place, yaw)]
        self.figures[figure.name] = figure
        self.rigs[figure.name] = figure.rig()
        self.actors[figure.name] = {
            "at": self.above(place),
            "scale": figure.scale,
            "keys": {"yaw": round(yaw, 1)},
            "actions": figure.actions,
        }

    def add_prop(self, name, is_ball, size, at, keys=None):
        self.props[name] = Prop(is_ball, size, size[0] if is_ball else hypot(*size))
        part = {"size": size} if is_ball else {"size": size, "facets": [4, 1]}
        self.rigs[name] = {"joints": {"root": {}}, "parts": {name: part}, "points": marks(["root"])}
        self.actors[name] = {"at": at, "keys": keys or {}}

    def act(self, figure, action, *times):
        keys = ("from", "to") if len(times) == 2 else ("time",)
        figure.actions.append({**action, **dict(zip(keys, map(self.on_frame, times)))})
        self.duration = max(self.duration, self.on_frame(times[-1] + LEAD))

    def camera(self):
        places = [self.above(each[1]) for f in self.figures.values() for each in f.plan]
        middle = [(min(axis) + max(axis)) / 2 for axis in zip(*places)]
        radius = max(dist(middle, place) for place in places)
        radius += 1.5 * max(figure.eye for figure in self.figures.values())
        return {"at": checks.add(middle, (0.3, 1.7, 2.3), radius), "target": middle, "fov": 45}

    def write(self, folder):
        film = {
            "dowel": 1,
            "title": self.title,
            "fps": self.fps,
            "duration": self.duration,
            "include": ["<person>", "<dog>"],
            "actors": {k: {a: b for a, b in v.items() if b} for k, v in self.actors.items()},
            "set": self.set,
            "shots": [{"camera": self.camera()}],
            "rigs": self.rigs,
        }
        plain = json.loads(json.dumps(film), parse_float=lambda text: round(float(text), 6))
        folder.mkdir(parents=True, exist_ok=True)
        text = yaml.safe_dump(plain, default_flow_style=None, sort_keys=False, width=200)
        (folder / "film.yaml").write_text(text)


class Director:
    """Draws a scene. Its hero starts at the origin, and sets off along `course`."""

    def __init__(self, chance, kind, ground, story):
        self.chance, self.stairs = chance, None
        self.scene = Scene(chance.choice([24, 25, 30]))
        self.scene.title = f"{kind}, {ground}, {story}"
        self.hero, self.course = self.figure("hero", kind), self.between(-180, 180)
        getattr(self, f"lay_{ground}")()
        yaw = self.course + chance.choice([0, self.between(-60, 60), self.between(-180, 180)])
        self.enter(self.hero, (0, 0), yaw)
        self.hero.wait_until(self.between(0, 0.5))
        getattr(self, f"tell_{story}")()
        if self.scene.duration > LONGEST:
            raise Unfair

    def between(self, least, most):
        return round(self.chance.uniform(least, most), 3)

    def either_way(self, least, most):
        return self.between(least, most) * self.chance.choice([-1, 1])

    def figure(self, name, kind, scale=None):
        ranges = {
            "person": {
                "height": (0.6, 1.15),
                "legs": (0.85, 1.15),
                "arms": (0.9, 1.15),
                "head": (0.9, 1.35),
            },
            "dog": {"length": (0.85, 1.35), "legs": (0.6, 1.3)},
            "bird": {"legs": (0.8, 1.2), "width": (0.85, 1.25)},
        }
        proportions = {key: self.between(*span) for key, span in ranges[kind].items()}
        if kind == "person":
            for key in "width", "depth":
                proportions[key] = round(proportions["height"] * self.between(0.88, 1.25), 3)
        scale = scale or self.chance.choice([1, 2 ** self.between(-1, 1)])
        if not 0.5 <= scale <= 2:
            raise Unfair
        return Figure(name, kind, proportions, round(scale, 3))

    def lay_flat(self):
        self.scene.add_box((0, -1, 0), (80, 1, 80))

    def lay_slope(self):
        yaw = self.course + self.chance.choice([0, 90, 180, 270, self.between(0, 360)])
        self.lay_incline((0, 0), yaw)

    def lay_incline(self, place, yaw):
        pitch = self.between(3, 15)
        at = checks.sub((place[0], 0, place[1]), checks.axes_of(yaw, pitch)[1])
        self.scene.add_box(at, (80, 1, 80), yaw, pitch)

    def lay_ramp(self):
        self.lay_flat()
        foot = step((0, 0), self.course, self.hero.room + self.hero.leg * self.between(0.5, 2))
        self.lay_incline(foot, self.course + self.chance.choice([0, 180]) + self.between(-40, 40))

    def lay_mounds(self):
        self.lay_flat()
        along = 0
        for _ in range(self.chance.randint(1, 3)):
            width, rim = self.hero.leg * self.between(1.5, 4), radians(self.between(6, 15))
            x, z = step((0, 0), self.course, along + width, width * self.between(-0.6, 0.6))
            radius = width / sin(rim)
            self.scene.add_mound((x, -radius * cos(rim), z), radius)
            along += 2 * width

    def lay_stairs(self):
        self.lay_flat()
        hero, count = self.hero, self.chance.randint(1, 4)
        yaw = self.course + self.chance.choice([0, self.between(-35, 35)])
        riser = hero.leg * self.between(0.1, 0.25)
        tread = max(hero.room * self.between(0.95, 1.5), 1.6 * riser)
        first, is_up = hero.room + hero.leg * self.between(0.3, 1), self.chance.random() < 0.5
        for k in range(count):
            x, z = step((0, 0), yaw, first + k * tread + (40 if is_up else -40))
            top = riser * (k + 1 if is_up else count - k)
            self.scene.add_box((x, top - 1, z), (40, 1, 40), yaw)
        self.stairs = yaw, first, first + (count - 1) * tread

    def need_room(self, place, room):
        """Nothing stands or lands astride a step."""
        if self.stairs:
            yaw, first, last = self.stairs
            along = place[0] * cos(radians(yaw)) - place[1] * sin(radians(yaw))
            if first - room < along < last + room:
                raise Unfair

    def need_apart(self, figure, others, until):
        for other in others:
            for tenth in range(int(until * 10)):
                places = [each.planned(tenth / 10)[0] for each in (figure, other)]
                if dist(*places) < 1.5 * (figure.room + other.room):
                    raise Unfair

    def enter(self, figure, place, yaw):
        self.need_room(place, figure.room)
        self.scene.add_figure(figure, place, yaw)

    def climb(self, start, end):
        places = [[a + (b - a) * k / 8 for a, b in zip(start, end)] for k in range(9)]
        heights = [self.scene.ground.height(*place) for place in places]
        return sum(abs(b - a) for a, b in zip(heights, heights[1:]))

    def gait(self, figure):
        names = [name for name in figure.gaits if not (self.stairs and name == "gallop")]
        return self.chance.choice(["walk", *names])

    def route(self, figure, gait, seconds):
        """Places ahead, which lead past the stairs if it has yet to meet them."""
        speed, stride = figure.gaits[gait]
        length, yaw, place = max(speed * seconds, stride), figure.yaw, figure.place
        bend = 55 if gait == "walk" else 30
        if place == (0, 0):
            yaw = self.course
            if self.stairs:
                length, bend = max(length, 1.3 * (self.stairs[2] + figure.room)), 15
        else:
            yaw += self.between(-bend, bend)
        count = self.chance.randint(1, max(1, min(5, int(length / max(0.7 * stride, figure.room)))))
        places = []
        for k in range(count):
            yaw += self.between(-bend, bend) * (0 if k == 0 else 0.5 if k == count - 1 else 1)
            place = step(place, yaw, length / count * self.between(0.85, 1.15))
            places.append(place)
        return places

    def go(self, figure, gait, places, last=None, backward=False, is_named=None):
        """`last` names an actor in place of the last place, which is about where it stops."""
        speed, stride = figure.gaits[gait]
        speed *= self.between(0.5, 0.8) if backward else self.between(0.7, 1.3)
        start = figure.time
        figure.wait_until(start + START_AND_STOP / 2)
        for place in places:
            yaw = bearing(figure.place, place) + 180 * backward
            turning = radians(turn_between(figure.yaw, yaw)) * STRIDES_A_RADIAN * stride
            figure.plan.append((figure.time + turning / speed, figure.place, yaw))
            length = dist(figure.place, place) + COST_OF_CLIMB * self.climb(figure.place, place)
            figure.plan.append((figure.time + length / speed, place, yaw))
        figure.wait_until(figure.time + START_AND_STOP / 2)
        self.need_room(figure.place, figure.room)
        action = {"go": places if not last else [*places[:-1], last] if places[1:] else last}
        if backward:
            action["backward"] = True
        if is_named or self.chance.random() < 0.6:
            action["gait"] = gait
        self.scene.act(figure, action, start, figure.time)

    def wander(self, figure, least, most):
        gait = self.gait(figure)
        self.go(figure, gait, self.route(figure, gait, self.between(least, most)))

    def approach(self, figure, name, distance):
        """Goes to an actor, and gives the place for it: `distance` beyond the stop."""
        gait = self.gait(figure)
        self.go(figure, gait, self.route(figure, gait, self.between(1, 2)), last=name)
        return step(figure.place, figure.yaw, distance)

    def face(self, figure, yaw):
        speed, stride = figure.gaits["walk"]
        turning = radians(turn_between(figure.yaw, yaw)) * STRIDES_A_RADIAN * stride
        start = figure.time
        end = start + START_AND_STOP + turning / (speed * self.between(0.7, 1.2))
        self.scene.act(figure, {"face": step(figure.place, yaw, 4 * figure.leg)}, start, end)
        figure.plan.append((end, figure.place, yaw))

    def can_see(self, figure, locate, start, end):
        """With a margin, since the plan is only roughly where and when it will turn."""
        for tenth in range(int(start * 10) - 5, int(end * 10) + 6):
            (place, yaw), target = figure.planned(tenth / 10), locate(tenth / 10)
            far = dist(place, target[::2])
            rise = target[1] - self.scene.above(place, figure.eye)[1]
            if turn_between(yaw, bearing(place, target[::2])) > figure.sight - 20:
                return False
            if far < 3 * figure.room or abs(rise) > 0.7 * (far - figure.room):
                return False
        return True

    def look_about(self, figure, start, end, other=None):
        """Looks in turn at fixed places, and at the other figure."""
        while start + 0.8 < end:
            stop = min(end, start + self.between(0.8, 2.5))
            place, yaw = figure.planned(start)
            place = step(place, yaw + self.between(-130, 130), figure.eye * self.between(2, 7))
            fixed = self.scene.above(place, figure.eye * self.between(0, 2.5))
            is_other = other and self.chance.random() < 0.7

            def locate(time):
                return self.scene.above(other.planned(time)[0], other.eye) if is_other else fixed

            if self.can_see(figure, locate, start, stop):
                self.scene.act(figure, {"look": other.name if is_other else fixed}, start, stop)
                start = stop
            start += self.between(0.3, 1)

    def tell_travel(self):
        hero, end = self.hero, self.between(5, 8)
        self.wander(hero, 1.5, 4)
        while hero.time < end:
            move = self.chance.choice(["stop", "run on", "turn", "back"])
            if move == "run on":
                last = hero.actions[-1]
                if "go" in last and "backward" not in last:
                    gait = self.chance.choice(
                        [name for name in hero.gaits if name != last.get("gait")] or ["walk"]
                    )
                    self.go(hero, gait, self.route(hero, gait, self.between(1.5, 3)), is_named=True)
                continue
            hero.wait_until(hero.time + self.between(0.2, 0.8))
            if move == "stop":
                self.wander(hero, 1, 3)
            elif move == "turn":
                self.face(hero, hero.yaw + self.either_way(20, 175))
            else:
                length = hero.gaits["walk"][1] * self.between(0.6, 1.8)
                place = step(hero.place, hero.yaw + self.between(-20, 20), -length)
                self.go(hero, "walk", [place], backward=True)
        self.look_about(hero, self.between(0.6, 3), hero.time)

    def tell_company(self):
        hero = self.hero
        self.wander(hero, 3, 6)
        scale = min(2, max(0.5, hero.scale * self.between(0.8, 1.25)))
        other = self.figure("other", self.chance.choice(list(KINDS)), scale)
        # The stairs are made to the hero's measure, so the other keeps to the landing.
        base = hero.place if self.stairs else hero.planned(self.between(0, hero.time))[0]
        aside = self.either_way(2, 4) * max(hero.eye, other.eye)
        place = step(base, self.stairs[0] if self.stairs else self.course, 2 * other.room, aside)
        self.enter(other, place, self.course + self.between(-60, 60) * (1 if self.stairs else 3))
        other.wait_until(self.between(0, 2))
        self.wander(other, 2, 4)
        self.need_apart(hero, [other], LONGEST)
        for one, two in (hero, other), (other, hero):
            self.look_about(one, self.between(0.6, 2), max(hero.time, other.time), two)

    def within_reach(self, figure, hand, height):
        """A place at that height above the ground, in front of where it stands."""
        rise = max(0, height - figure.shoulder[1])
        forward = sqrt(figure.arm**2 - rise**2) * self.between(0.55, 0.9)
        if figure.kind == "person":
            right = figure.arm * self.between(-0.1, 0.5) * (1 if "right" in hand else -1)
        else:
            forward *= figure.long / figure.tall
            right = forward * self.between(-0.4, 0.4)
        place = step(figure.place, figure.yaw, figure.shoulder[0] + forward, right)
        return self.scene.above(place, height)

    def hand(self, figure):
        return self.chance.choice(list(figure.hands))

    def reach(self, figure, target, hand, seconds):
        start = figure.time + LEAD + self.between(0, 0.3)
        self.scene.act(figure, {"reach": target, "with": hand}, start, start + seconds)
        figure.wait_until(start + seconds + LEAD)
        return start

    def tell_reach(self):
        hero = self.hero
        self.wander(hero, 1, 2)
        self.look_about(hero, 0.6, hero.time - 0.3)
        for _ in range(self.chance.randint(1, 2)):
            hand, top = self.hand(hero), hero.shoulder[1] + 0.8 * hero.arm
            target = self.within_reach(hero, hand, top * self.between(0.04, 1))
            self.reach(hero, target, hand, self.between(0.3, 1.2))

    def tell_follow(self):
        hero, scene, hand = self.hero, self.scene, self.hand(self.hero)
        self.wander(hero, 1, 2)
        height, seconds = hero.shoulder[1] * self.between(0.6, 1.05), self.between(1.5, 3)
        places = [
            self.within_reach(hero, hand, height + hero.arm * self.between(-0.25, 0.25))
            for _ in range(3)
        ]
        start = self.reach(hero, self.chance.choice(["knob", "knob.mark_root_o"]), hand, seconds)
        keys = {
            name: [[start + seconds * k / 2, place[axis]] for k, place in enumerate(places)]
            for axis, name in enumerate("xyz")
        }
        scene.add_prop("knob", True, [0.012 * hero.tall] * 3, places[0], keys)

    def tell_touch(self):
        hero = self.hero
        points = [("dog", "nose", 0.454), ("bird", "beak", 0.99)]
        if hero.kind == "person":
            points += [("dog", "head_top", 0.514), ("person", "fingertip_right", 0.61)]
        kind, point, height = self.chance.choice(points)
        other = self.figure("other", kind, hero.shoulder[1] * self.between(0.4, 1.3) / height)
        height += KINDS[kind].leg * (other.proportions["legs"] - 1)
        if not 0.35 * hero.shoulder[1] < height * other.tall < hero.shoulder[1] + 0.5 * hero.arm:
            raise Unfair
        place = self.approach(hero, "other", hero.room + other.room)
        self.enter(other, place, hero.yaw + 180 + self.between(-35, 35))
        self.reach(hero, f"other.{point}", self.hand(hero), self.between(0.5, 2))

    def take(self, figure):
        time = figure.time + LEAD + self.between(0, 0.2)
        self.scene.act(figure, {"take": "prop", "with": self.hand(figure)}, time)
        figure.wait_until(time + LEAD)

    def pick_up(self):
        hero, scene, is_ball = self.hero, self.scene, self.chance.random() < 0.65
        half = hero.tall * (0.05 if hero.kind == "person" else 0.03)
        size = [round(half * self.between(0.6, 1.1), 4) for _ in range(3)]
        size = size[:1] * 3 if is_ball else size
        place = self.approach(hero, "prop", hero.shoulder[0] + 0.6 * hero.arm)
        self.need_room(place, hero.room)
        # It lies flush with the ground: these angles take its Y to the normal.
        x, y, z = normal = scene.ground.normal(scene.above(place))
        keys = {"pitch": degrees(atan2(-x, y)), "roll": degrees(atan2(z, hypot(x, y)))}
        scene.add_prop("prop", is_ball, size, checks.add(scene.above(place), normal, size[1]))
        if not is_ball:
            scene.actors["prop"]["keys"] = {k: v for k, v in keys.items() if abs(v) > 0.01}
        if hero.time > 2 and self.chance.random() < 0.5:
            scene.act(hero, {"look": "prop"}, hero.time - 0.6, hero.time + 0.3)
        self.take(hero)

    def tell_carry(self):
        hero = self.hero
        self.pick_up()
        if self.chance.random() < 0.3:
            self.face(hero, hero.yaw + self.either_way(40, 170))
        self.wander(hero, 1, 2.5)
        self.scene.act(hero, {"drop": "prop"}, hero.time + self.between(0, 0.6))
        self.scene.duration += 1

    def tell_throw(self):
        hero, scene = self.hero, self.scene
        self.pick_up()
        if self.chance.random() < 0.4:
            self.face(hero, hero.yaw + self.either_way(30, 150))
        time, yaw = hero.time + LEAD, hero.yaw + self.between(-55, 55)
        lands = step(hero.place, yaw, hero.room + hero.eye * self.between(1.5, 4))
        self.need_room(lands, hero.room)
        if scene.above(lands)[1] > scene.above(hero.place, hero.shoulder[1])[1]:
            raise Unfair
        scene.act(hero, {"throw": "prop", "lands": lands}, time)
        scene.act(hero, {"look": "prop"}, time, time + self.between(0.8, 1.4))
        if self.chance.random() < 0.5:
            other = self.figure("other", self.chance.choice(list(KINDS)), hero.scale)
            place = step(hero.place, yaw, 0, self.either_way(3, 5) * max(hero.eye, other.eye))
            self.enter(other, place, bearing(place, lands))
            self.need_apart(hero, [other], time)
            scene.act(other, {"look": "prop"}, time - 0.3, time + 1.4)
        scene.duration = max(scene.duration, scene.on_frame(time + 3))

    def tell_hand_over(self):
        hero = self.hero
        self.pick_up()
        other = self.figure("other", self.chance.choice([hero.kind, "person"]))
        # A prop is carried at the hip or in the mouth.
        height = 0.85 * hero.leg if hero.kind == "person" else hero.eye
        if not 0.3 * other.shoulder[1] < height < other.shoulder[1] + 0.5 * other.arm:
            raise Unfair
        if not 0.6 < other.tall / hero.tall < 1.7:
            raise Unfair
        yaw, gap = hero.yaw + self.between(-30, 30), hero.room + other.room
        far = gap + other.gaits["walk"][1] * self.between(1, 2)
        self.enter(other, step(hero.place, yaw, far), yaw + 180 + self.between(-40, 40))
        other.wait_until(hero.time - 0.3)
        self.go(other, "walk", [step(hero.place, yaw, gap)], last="prop")
        self.take(other)


def draw(seed):
    """The kind of scene is drawn once, so that redrawing does not favour the easy kinds."""
    chance = random.Random(f"scene {seed}")
    kind = chance.choice(["person", "person", "dog", "dog", "bird"])
    ground = chance.choice(["flat", "flat", "slope", "ramp", "mounds", "stairs", "stairs"])
    stories = "travel travel travel company reach reach follow touch carry throw throw hand_over"
    story = chance.choice(stories.split())
    for _ in range(1000):
        try:
            return Director(chance, kind, ground, story).scene
        except Unfair:
            continue
    raise Unfair(f"seed {seed}: no fair scene of {kind}, {ground}, {story}")
