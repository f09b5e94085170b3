"""A small film that uses the whole format, and an edit of each of its keys.

An edit is a path, a new value, and what it must redo. The film has five chunks: the title card (T),
three of the scene with a shot each (A, B and C), and the end card (E). S is the sound. A capital
is redone and comes out different. A small letter is redone, and may come out the same.
"""

import tones
import voxels

RED, BLUE, WHITE = "#ff2010", "#1030ff", "#ffffff"
VISEMES = ["open", "closed", "wide", "round", "bite"]
BOX = {"facets": [4, 1]}

TOY = {
    "joints": {
        "body": {},
        "arm": {"parent": "body", "offset": [0, 0.7, 0], "anchors": {"profile": [0, 0.7, 0]}},
        "hand": {"parent": "arm", "offset": [0.4, 0, 0]},
    },
    "points": {"sole": {"joint": "body"}, "tip": {"joint": "hand", "at": [0.1, 0, 0]}},
    "parts": {
        "foot": {"at": [0, 0.1, 0], "size": [0.2, 0.1, 0.1], "material": "shoe", **BOX},
        "arm": {
            "joint": "arm",
            "at": [0.2, 0, 0],
            "size": [0.2, 0.06, 0.06],
            "facets": 6,
            "marks": {"band": {"size": 0.15, "facing": "right", "through": True, "color": RED}},
        },
        "hand": {"joint": "hand", "size": [0.12, 0.12, 0.12], "facets": 6},
    },
    "limbs": {"arms": {"joints": ["arm"]}},
    "feet": {"one": {"part": "foot", "point": "sole"}},
    "controls": {
        "mouth": {"hand.y": 0.4},
        "nod": {"hand.y": -0.4},
        "wink": {"arm.band.opacity": -1},
    },
    "poses": {"bow": {"arm.pitch": -50}, "upright": {"arm.pitch": 50}},
    "gaits": {
        "hop": {
            "stride": 0.7,
            "keys": {"arm.yaw": [20, 60, -40]},
            "low": "bow",
            "low_keys": {"arm.yaw": [-30, 10, 50]},
        }
    },
    "waves": {
        "wag": {"joints": ["arm", "hand"], "axis": "pitch", "degrees": 30, "rate": 0.7},
        "trail": {"joints": ["arm"], "axis": "pitch", "degrees": 300, "follows": "x"},
    },
}


def between(start, end, value):
    """Keys that are `value` from `start` up to `end`, and otherwise 0."""
    return [[-1, 0, "hold"], [start, value, "hold"], [end, 0]]


# It walks and waves in B alone, lands in A, and speaks in C.
PUPPET = {
    "rig": "toy",
    "keys": {
        "x": {"csv": "path.csv", "time": "t", "value": "x"},
        "y": [[0, 0.4], [1, 0]],
        "hop": between(2, 4, 1),
        "wag": between(2, 4, 1),
        "trail": between(2, 4, 1),
    },
    "poses": [[2, {}], [2.5, {"bow": 0.5}], [3.9, {}]],
}
PATH = "t,f,x,other\n2,4,-0.5,-0.5\n3,5,0.1,0.4\n3.8,7,0.5,0.5\n"

MARKS = {
    "spot": {"at": [-0.5, 0, 0.2], "size": [0.4, 0.2], "facing": "right", "color": WHITE},
    "hidden": {"at": [0, 0.3, -0.2], "size": 0.2, "facing": "left", "color": WHITE},
    "seam": {"from": [0.1, -0.3, 0.2], "to": [0.9, 0.3, 0.2], "width": 0.1, "facing": "right"},
}

HOOP = {"at": [0, 0, 0.2], "turn": [0, 0, 80], "size": [0.25, 0.05, 0.25], "ring": 0.05}
POT = {"at": [0.4, 0, 0], "profile": [[0.1, 0], [0.2, 0.3]]}
GABLE = {"at": [-0.7, 0, 0], "outline": [[0, 0], [0.4, 0], [0.2, 0.4]], "thickness": 0.2}

FILM = {
    "dowel": 1,
    "title": "Edits",
    "fps": 2,
    "size": [96, 54],
    "duration": 6,
    "include": ["more.yaml"],
    "materials": {
        "coat": {"kind": "paint", "color": "#307040", "grain": 30, "bevel": 0.05},
        "shoe": {},
        "boards": {"grain": 20},
        "shade": {"kind": "glow", "power": 0.5},
    },
    "lights": {
        "sun": {"at": [2, 3, 4], "power": 0.6},
        "spot": {"kind": "spot", "at": [-1, 2, 2], "power": between(2, 4, 5)},
    },
    "sky": {"glow": "#804020", "clouds": 0.5, "moon_size": 15, "moon_toward": [-0.4, 0.1, -1]},
    "groups": {"toys": {"parts": {"hoop": HOOP, "pot": POT, "gable": GABLE}}},
    "set": {
        "shelf": {
            "group": "toys",
            "at": [-0.3, 1.35, -1],
            "scatter": {"count": 2, "within": [0.6, 0.1], "spin": 30},
        },
        "floor": {
            "at": [0, -0.05, 0],
            "size": [2, 0.05, 1.5],
            "material": "boards",
            "ground": True,
            **BOX,
        },
        "wall": {
            "at": [0.8, 0.6, -1],
            "size": [1, 0.6, 0.2],
            "material": "coat",
            "marks": MARKS,
            **BOX,
        },
        "pile": {"at": [1.3, 0, 0.6], "voxels": {"file": "cubes.vox", "size": 0.15}},
        "globe": {
            "at": [-1.4, 0.3, 0],
            "size": [0.25, 0.3, 0.25],
            "material": "shade",
            "row": {"count": 2, "step": [0, 0.6, 0]},
        },
    },
    "rigs": {"toy": TOY, "tall": {"extends": "toy", "joints": {"hand": {"offset": [0, 0.5, 0]}}}},
    "actors": {"puppet": PUPPET},
    "shots": [
        {"name": "one", "from": 0, "camera": {"at": [0, 1, 4], "target": [0, 0.6, 0]}},
        {"from": 2, "camera": {"at": [0, 1, 3], "target": [0, 0.6, 0], "aperture": 0.4}},
        {"from": 4, "camera": {"at": [0.5, 1, 4], "target": [0, 0.6, 0]}},
    ],
    "voices": {"puppet": {"drives": "mouth"}, "narrator": {}},
    "lines": {"call": {"time": 4.3, "speaker": "puppet", "text": "Ah, go on"}},
    "sounds": {
        "cloth": {"kind": "rustle", "parts": "puppet.hand"},
        "fall": {"kind": "clatter", "parts": "puppet.arm"},
        "hinge": {"kind": "creak", "joint": "puppet.arm"},
        "room": {"kind": "hum", "level": -30, "at": "puppet.tip"},
        "tune": {"kind": "file", "file": "tone.wav"},
        "yap": {"kind": "bark", "time": 3},
    },
    "acoustics": {"reflection": 0.3},
    "cards": {
        "title": {"duration": 1, "fade": 0, "lines": "By us"},
        "end": {"duration": 1, "fade": 0, "heading": "End"},
    },
    "score": {"beats": {"lands": {"time": 1}}},
    "signals": {"seen": {"pixels": "puppet"}},
    "measures": {"lands": {"signal": "seen", "moves": 3}},
    "invariants": {"timely": {"says": "It is on time.", "beats": "on_time"}},
    "proof": {"actors": {"puppet": {"slip": 1}}},
}

CUBES = voxels.model(voxels.box((2, 2, 4)))
ALL_CUBES = {"body": [[0, 0, 0], [1, 1, 3]]}
FILES = {
    "cubes.vox": voxels.vox(CUBES, voxels.model(voxels.box((2, 3, 4), 216))),
    "same.vox": voxels.vox(CUBES, voxels.chunk("NOTE", b"unread"), version=200),
    "blue.vox": voxels.vox(CUBES, voxels.palette(BLUE)),
    "tone.wav": tones.wav(tones.tone(0.2, rate=8000), 8000),
    "same.wav": tones.wav(tones.tone(0.2, rate=8000), 8000) + b"JUNK\0\0\0\0",
    "other.wav": tones.wav(tones.tone(0.2, 500, 8000), 8000),
    "path.csv": PATH,
    "later.csv": PATH.replace("3,5", "3.4,5"),
    "more.yaml": "materials: {spare: {}}\n",
    "moved.yaml": "# The same, on other lines of another file.\n\nmaterials:\n  spare: {}\n",
    "other.yaml": "materials: {spare: {}}\nsky: {light: 2}\n",
}


def under(prefix, redone, **values):
    """Edits of several keys of one map. A key that is a word of Python's ends in an underscore."""
    return [(f"{prefix}/{key.rstrip('_')}", value, redone) for key, value in values.items()]


HEADER = [
    ("dowel", 1, ""),
    ("title", "Changes", "T"),
    ("fps", "2001/1000", "tabceS"),
    ("size", [96, 60], "TABCEs"),
    ("duration", 5.5, "CS"),
    ("moments", {"unused": 1}, ""),
    ("tempo", 90, ""),
    ("timecode", "01:00:00:00", ""),
    ("include", ["moved.yaml"], ""),
    ("include", ["other.yaml"], "ABC"),
]

LOOK = [
    *under("materials/coat", "ABC", color=RED, grain=9, figure=2, gloss=1, bevel=0.1, gouge=0.4),
    *under("materials/coat", "ABC", wear=1, under=BLUE),
    *under("materials/shade", "ABC", power=3),
    *under("materials/shoe", "ABCS", kind="brass"),
    *under("materials/boards", "ABC", color=BLUE),
    *under("materials/spare", "", color=RED),
    *under("lights/sun", "ABC", at=[-2, 3, 4], target=[3, 0, 0], color=RED, size=30, bounce=3),
    *under("lights/sun", "ABC", kind="lamp", shadows=False),
    *under("lights/spot", "B", cone=30, power=between(2, 4, 9)),
    *under("sky", "ABC", top=RED, horizon=RED, ground=RED, light=0.2, occlusion=2, glow=BLUE),
    *under("sky", "ABC", glow_toward=[1, 0, 0], cloud_color=RED, stars=1, moon_size=25),
    *under("sky", "ABC", moon_toward=[-0.2, 0.1, -1], moon_color=RED),
    *under("sky", "C", clouds=[[3.5, 0.5], [4, 1]]),
]

SET = [
    *under("set/wall", "ABC", behind=0.3),
    *under("set/wall", "ABC", at=[0.5, 0.6, -1], turn=[20, 0, 0], size=[1, 0.8, 0.2], taper=0.3),
    *under("set/wall", "ABC", facets=7, material="boards"),
    *under("set/globe", "ABC", shape=[0.2, 0.2]),
    *under("set/globe/row", "ABC", count=3, step=[0.5, 0.5, 0]),
    *under("set/wall", "ABC", bend=40),
    *under("groups/toys/parts/hoop", "ABC", ring=0.1),
    *under("groups/toys/parts/pot", "ABC", profile=[[0.2, 0], [0.1, 0.3]], soften=0.1),
    *under("groups/toys/parts/gable", "ABC", outline=[[0, 0], [0.4, 0], [0, 0.4]], thickness=0.6),
    *under("groups/spare", "", parts={"pot": POT}),
    *under("set/shelf", "ABC", scale=1.3, mirror=True),
    *under("set/shelf", "", group="toys"),
    *under("set/shelf/scatter", "ABC", count=3, within=0.3, scale=[0.5, 0.8], spin=90, lean=30),
    *under("set/shelf/scatter", "ABC", seed=1, apart=0.5),
    *under("set/shelf/scatter", "", on_ground=False),
    *under("set/pile/voxels", "ABC", file="blue.vox", size=0.2, frame=1, material="boards"),
    *under("set/pile/voxels", "", file="same.vox"),
    *under("set/floor", "S", ground=False),
    *under("set/floor", "ABCS", size=[2, 0.05, 0.02]),
    *under("set/wall/marks/spot", "ABC", at=[0, 0, 0.2], size=0.5, turn=60, color=RED, gloss=0),
    *under("set/wall/marks/spot", "ABC", opacity=0.4, ragged=1, soft=1, facing="left"),
    *under("set/wall/marks/spot", "ABC", frame="world"),
    *under("set/wall/marks/hidden", "ABC", through=True),
    *under(
        "set/wall/marks/seam", "ABC", from_=[-0.5, 0, 0.2], to=[0.9, 0, 0.2], via=[0.4, 0.3, 0.2]
    ),
    *under("set/wall/marks/seam", "ABC", width=0.2, taper=1, dashes=2, material="shoe"),
    *under("set/wall/marks/seam", "ABC", within="spot", hidden=True),
    *under("set/wall/marks/seam", "abc", outside="spot"),
    *under("set/wall/marks/spot", "ABC", bend=0.3),
]

RIGS = [
    *under("rigs/toy/joints/hand", "ABCS", parent="body", offset=[0.6, 0, 0]),
    *under("rigs/toy/joints/arm/anchors", "ABCS", profile=[0, 0.9, 0]),
    # The arm is turned a little toward the camera in A, and turns from it in B alone.
    *under("rigs/toy/joints/arm/anchors", "ABS", front=[0, 3, 0]),
    *under("rigs/toy/joints/arm/anchors", "BS", three_quarter=[0, 3, 0], rear=[0, 3, 0]),
    *under("rigs/toy/points/tip", "S", joint="body", at=[1, 0, 0]),
    *under("rigs/toy/parts/hand", "ABCS", joint="arm", size=[0.2, 0.2, 0.2]),
    *under("rigs/toy/parts/hand", "ABC", marks={"dot": {"size": 0.1, "facing": "right"}}),
    *under("rigs/toy/parts/hand", "ABCs", hidden=True),
    *under("rigs/toy", "ACs", blink="wink"),
    *under("rigs/toy", "", pupils={"right": "wink", "up": "wink", "degrees": 20}),
    *under("rigs/toy", "cs", visemes=dict.fromkeys(VISEMES, "nod")),
    ("actors/puppet/keys/arm.band.opacity", between(2, 4, -1), "Bs"),
    ("actors/puppet/keys/hand.hidden", between(2, 4, 1), "Bs"),
    *under("rigs/toy/feet/one", "S", part="hand"),
    *under("rigs/toy/feet/one", "", point="tip", knee="back", lift=0.1, curl=10),
    *under("rigs/toy/controls", "CS", mouth={"hand.x": 0.5}),
    *under("rigs/toy/poses", "BS", bow={"arm.pitch": 60}),
    *under("rigs/toy/gaits/hop", "BS", stride=0.3, keys={"arm.yaw": [80, 0, 30]}),
    ("rigs/toy/gaits/hop/low", "upright", "BS"),
    *under("rigs/toy/gaits/hop", "BS", low_keys={"arm.yaw": [80, 0, 30]}),
    *under("rigs/toy/gaits/hop", "", contacts={"one": 0.5}, stance=0.8),
    *under("rigs/toy/gaits/hop", "", rock=20, closes=True, dip="bow"),
    *under("rigs/toy/gaits/hop", "BS", rough_keys={"arm.roll": [80, 0, 30]}),
    *under("rigs/toy/parts/hand", "ABCS", behind=0.3),
    *under("rigs/toy", "ABCs", voxels={"file": "blue.vox", "size": 0.15, "regions": ALL_CUBES}),
    *under("rigs/toy/limbs/arms", "", joints=["hand"], grows="depth"),
    *under("rigs/toy", "ABCs", materials={"shoe": "shade"}),
    *under("rigs/toy", "ABCS", proportions={"height": 1.3, "width": 2, "depth": 1.2}),
    *under("rigs/toy", "ABCS", proportions={"length": 1.3, "hand": {"height": 2}}),
    *under("rigs/toy/waves/wag", "BS", joints=["hand", "arm"], axis="yaw", degrees=70, rate=0.4),
    *under("rigs/toy/waves/wag", "BS", gait="hop", lag=150),
    *under("rigs/toy/waves/trail", "BS", follows="y", delay=0.2),
    *under("rigs/toy", "", defaults={"poses": {"bow": {"arm.pitch": 9}}}),  # its own comes first
    *under("rigs/tall", "", extends="toy", parts={"hat": {"size": [1, 1, 1]}}),
]

ACTORS = [
    *under("actors/puppet", "ABCS", rig="tall", at=[0, 0, 0.5], scale=1.3, pivot=[0.3, 0, 0]),
    *under("actors/puppet", "BS", poses=[[2, {}], [2.5, "bow"], [3.9, {}]]),
    *under("actors/puppet", "", bake=False),
    *under("actors/puppet", "", steps={"one": [{"lift": 1, "land": 1.5}]}),
    *under("actors/puppet/action_keys", "BS", go={"z": between(2, 4, 0.5)}),
    *under("actors/puppet/action_keys", "BS", look={"arm.yaw": between(2, 4, 50)}),
    *under("actors/puppet/action_keys", "BS", reach={"arm.pitch": between(2, 4, 50)}),
    *under("actors/puppet/action_keys", "BS", prop={"y": between(2, 4, 0.3)}),
    *under("actors/puppet/keys", "ABCS", z=0.5, yaw=30, roll=10),
    *under("rigs/toy/poses", "s", copy={"mirror": "bow"}),
    ("actors/puppet/keys/y/0", [0, 0.8], "AS"),
    ("actors/puppet/keys/y/0", [0, 0.4, "hold"], "AS"),
    ("actors/puppet/keys/y/1", [2.4, 0], "ABS"),
    *under("actors/puppet/keys/x", "BS", csv="later.csv", value="other", ease="hold"),
    ("actors/puppet/keys/x", {"csv": "path.csv", "frame": "f", "value": "x"}, "BS"),
    ("actors/puppet/keys/x/time", "f", "BCS"),
]

CAMERA = [
    *under("camera", "ABC", bloom=1, exposure=1, vignette=0.8),
    *under("camera", "AC", aperture=0.5),
    ("camera/shutter", 360, ""),  # only `master` has one
    *under("camera", "BS", focus=1),
    *under("shots/1/camera", "BS", at=[0.3, 1, 3], target=[0.1, 0.6, 0], fov=50),
    *under("shots/1/camera", "B", exposure=1, aperture=0.1),
    *under("shots/1/camera", "BS", roll=20, handheld=5, focus="puppet.tip"),
    *under("shots/1/camera", "s", seed=1),  # it is not held in the hand
    *under("shots/1/camera", "BS", target="puppet.tip"),
    *under("shots/1/camera", "BS", at={"follow": "puppet", "offset": [0, 0.5, 3], "lag": 1}),
    *under("shots/1", "B", fade=1),
    *under("shots/2", "bC", dissolve=1),  # the take of B now runs on
    *under("shots/0", "", name="first"),
    *under("shots/2", "CS", from_=4.5),
]

SOUND = [
    *under("voices/puppet", "S", pitch=200, tract=0.8),
    *under("voices/puppet", "CS", phonemes={"go": "M AH1 M IY0"}, drives="nod"),
    *under("lines/call", "CS", text="Mind me", manner="call", stress="go", pace=0.6),
    *under("lines/call", "CS", phonemes={"ah": "M IY1"}, drives=None),
    *under("lines/call", "ACS", time=0.3),
    *under("lines/call", "S", pitch=5),
    ("lines/aside", {"time": 1, "text": "So"}, "S"),
    ("lines/call/speaker", "narrator", "CS"),
    *under("sounds/cloth", "S", parts={"from": "puppet.arm"}, level=-20, pitch=500),
    *under("sounds/fall", "S", within=0.8),
    ("sounds/fall", {"kind": "clatter", "parts": "puppet.foot", "against": "set.floor"}, "S"),
    *under("sounds/fall", "s", against="set.wall"),
    *under("sounds/hinge", "S", joint="puppet.hand"),
    *under("sounds/room", "S", kind="wind", at=[-2, 0, 0], follows="puppet.wag"),
    *under("sounds/tune", "S", file="other.wav", time=1, until=0.1, trim=0.1, fade=0.05, loop=True),
    *under("sounds/tune", "S", at=[2, 0, 0]),
    *under("sounds/tune", "", file="same.wav", music=True),
    *under("sounds/yap", "S", kind="sniff", time=[3, 3.5], size=2),
    *under("lines/call", "CS", file="tone.wav"),
    *under("acoustics", "S", reflection=0.8, size=20, decay=0.1),
]

CARDS = [
    *under("cards/title", "T", heading="Other", lines="By them", rule=False, background=BLUE),
    *under("cards/end", "E", color=RED, fade=0.5, figure="puppet"),
    *under("cards/title", "T", line_color=RED),
    *under("cards/end", "ES", duration=2),
]

JUDGING = [
    ("score/beats/lands/time", 2, ""),
    ("signals/seen", {"top": "puppet"}, ""),
    ("measures/lands/moves", 9, ""),
    ("invariants/timely/says", "It is prompt.", ""),
    ("proof/actors/puppet/slip", 2, ""),
]

EDITS = HEADER + LOOK + SET + RIGS + ACTORS + CAMERA + SOUND + CARDS + JUDGING
