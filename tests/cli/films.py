"""Small films for the tests, as data that is written out as JSON."""

from fractions import Fraction

BLOCK = [0.05, 0.05]
FOV = 30


def film(frames, fps=24, size=(64, 48), **sections):
    """Seen from 4 m along +Z, where the picture is 2.14 m high."""
    camera = {"at": [0, 0, 4], "target": [0, 0, 0], "fov": FOV}
    return {
        "dowel": 1,
        "fps": fps,
        "size": size,
        "duration": float(frames / Fraction(fps)),
        "shots": [{"name": "only", "from": 0, "camera": camera}],
        **sections,
    }


def flash_and_knock(frames, moments, fps=24):
    """Black and silent, but on each frame in `moments` a light fills the view and a foot lands."""
    away, lifted = 100, 0.2
    card_x, foot_y = [[0, away, "hold"]], []
    for frame in moments:
        card_x += [[f"{frame}f", 0, "hold"], [f"{frame + 1}f", away, "hold"]]
        foot_y += [[f"{frame - 2}f", lifted, "linear"], [f"{frame}f", 0], [f"{frame + 4}f", 0]]
    card = {"joint": "root", "size": [3, 3, 0.1], "shape": BLOCK, "material": "light"}
    shoe = {"joint": "root", "at": [0, 0.03, 0], "size": [0.03] * 3}
    return film(
        frames,
        fps,
        sky={"top": "#000000", "horizon": "#000000", "ground": "#000000"},
        materials={"light": {"kind": "glow", "color": "#ffffff"}},
        rigs={
            "card": {"joints": {"root": {}}, "parts": {"card": card}},
            "leg": {
                "joints": {"root": {}},
                "parts": {"shoe": shoe},
                "points": {"sole": {"joint": "root", "at": [0, 0, 0]}},
                "feet": {"foot": {"part": "shoe", "point": "sole"}},
            },
        },
        actors={
            "card": {"rig": "card", "keys": {"x": card_x}},
            "leg": {"rig": "leg", "keys": {"y": foot_y}},
        },
    )


def colour_bars(colours, bar_width):
    """Evenly glowing upright bars that share the picture's width, each `bar_width` pixels."""
    height = 64
    metres = 2.14 / height * bar_width
    materials, bars = {}, {}
    for index, colour in enumerate(colours):
        materials[f"m{index}"] = {"kind": "glow", "color": colour, "power": 1, "figure": 0}
        bars[f"bar{index}"] = {
            "at": [(index + 0.5 - len(colours) / 2) * metres, 0, 0],
            "size": [metres / 2, 3, 0.01],
            "shape": BLOCK,
            "material": f"m{index}",
        }
    return film(2, size=(bar_width * len(colours), height), materials=materials, set=bars)


def busy(frames=120, size=(160, 90)):
    """A lit puppet that turns, stamps and speaks: something for every stage to do."""
    stamps = []
    for frame in range(0, min(frames, 240), 20):
        stamps += [[f"{frame}f", 0.3, "linear"], [f"{frame + 6}f", 0], [f"{frame + 12}f", 0]]
    parts = {
        "shoe": {"joint": "root", "at": [0, 0.1, 0], "size": [0.3, 0.1, 0.2], "facets": 6},
        "arm": {"joint": "arm", "size": [0.8, 0.15, 0.1], "shape": [0.3, 0.3], "material": "red"},
        "ball": {"joint": "arm", "at": [0.8, 0, 0], "size": [0.25] * 3, "material": "brass"},
    }
    rig = {
        "joints": {"root": {}, "arm": {"parent": "root", "offset": [0, 0.5, 0]}},
        "parts": parts,
        "points": {"sole": {"joint": "root", "at": [0, 0, 0]}},
        "feet": {"foot": {"part": "shoe", "point": "sole"}},
    }
    turning = [[0, 0, "linear"], [f"{frames - 1}f", 7 * frames]]
    camera = {"at": [0, 1.5, 4], "target": [0, 0.4, 0], "fov": FOV}
    return film(
        frames,
        size=size,
        materials={"red": {"kind": "paint", "color": "#b5342a"}, "brass": {"kind": "brass"}},
        set={"floor": {"at": [0, -0.1, 0], "size": [3, 0.1, 3], "shape": BLOCK}},
        rigs={"toy": rig},
        actors={"toy": {"rig": "toy", "keys": {"y": stamps, "arm.yaw": turning}}},
        lines={"hello": {"time": 0.5, "text": "Round and round it goes.", "speaker": "toy"}},
        score={"beats": {"early": {"time": 0.5}, "late": {"time": 1.52}}},
        shots=[{"name": "only", "from": 0, "camera": camera}],
    )
