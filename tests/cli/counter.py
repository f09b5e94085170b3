"""A film whose picture states its own frame number, and how to read it from a screenshot.

A row of lamps along the top is the number in binary, and the row beneath is its complement, so that
neither a card nor a blend of two frames reads as a number. Below them a toy waves, steps and hops.
"""

import math

import films

FRAMES, CUT, CHUNK = 120, 30, 48
TITLE_FRAMES, END_FRAMES = 13, 6
WIDTH, HEIGHT = 192, 108
BITS = 7
METRES_HIGH = 8 * math.tan(math.radians(films.FOV / 2))
EYE, CAMERA_SHIFT = 0.9, 0.5
HOP, SLIDE, SKID = 60, 90, 20  # the first frames that show each
CARDS = {
    "title": {"duration": f"{TITLE_FRAMES}f", "heading": ".", "background": "#0000ff", "fade": 0},
    "end": {"duration": f"{END_FRAMES}f", "heading": ".", "background": "#ff0000", "fade": 0},
}


def lamp_place(bit, row):
    """As shares of the picture's width and height."""
    return (bit + 1) / (BITS + 1), 0.2 + 0.14 * row


def lamps():
    """One that is off stands behind the camera. All move with the camera at the cut."""
    for bit in range(BITS):
        for row in range(2):
            across, down = lamp_place(bit, row)
            x = (across - 0.5) * METRES_HIGH * WIDTH / HEIGHT
            z = [[f"{f}f", 9 * ((f >> bit & 1) == row), "hold"] for f in range(0, FRAMES, 1 << bit)]
            keys = {"x": [[0, x, "hold"], [f"{CUT}f", x + CAMERA_SHIFT]], "z": z}
            yield f"lamp{bit}{row}", {
                "rig": "lamp",
                "keys": {"y": EYE + (0.5 - down) * METRES_HIGH, **keys},
            }


def jump(frame, before, after):
    return [[0, before, "hold"], [f"{frame}f", after]]


def film(fps=24, hop=HOP, **sections):
    """`hops` is on time, `slides` is ten frames late, and at SKID the foot slips by 20 mm.
    The toy is in the air for twelve frames from `hop`."""
    pane = {"size": [0.2, 0.13, 0.001], "facets": [4, 1], "material": "lamp"}
    toy = {
        "joints": {
            "root": {},
            "shoulder": {"parent": "root", "offset": [0, 0.45, 0]},
            "wrist": {"parent": "shoulder", "offset": [0.4, 0, 0]},
        },
        "points": {
            "sole": {"joint": "root", "at": [0, 0, 0]},
            "tip": {"joint": "wrist", "at": [0.25, 0, 0]},
        },
        "parts": {
            "shoe": {"at": [0, 0.1, 0], "size": [0.3, 0.1, 0.01], "facets": [4, 1]},
        },
        "feet": {"foot": {"part": "shoe", "point": "sole"}},
    }
    keys = {
        "x": jump(SKID, -0.5, -0.48),
        "y": [[0, 0, "hold"], [f"{hop}f", 0.1, "hold"], [f"{hop + 12}f", 0]],
        "shoulder.pitch": [[0, 0, "linear"], [f"{FRAMES - 1}f", 23 * (FRAMES - 1)]],
        "wrist.yaw": 17,
        "wrist.roll": -34,
    }
    box = {"size": [0.15, 0.15, 0.01], "facets": [4, 1]}

    def shot(name, first, x):
        camera = {"at": [x, EYE, 4], "target": [x, EYE, 0], "fov": films.FOV}
        return {"name": name, "from": f"{first}f", "camera": camera}

    return films.film(
        FRAMES,
        fps,
        (WIDTH, HEIGHT),
        **{
            "title": "Counter",
            "cards": CARDS,
            "sky": {"top": "#000000", "horizon": "#000000", "ground": "#000000"},
            "materials": {"lamp": {"kind": "glow", "color": "#ffffff", "power": 1, "figure": 0}},
            "rigs": {"lamp": {"parts": {"pane": pane}}, "toy": toy, "box": {"parts": {"box": box}}},
            "actors": {
                **dict(lamps()),
                "toy": {"keys": keys},
                "box": {"keys": {"x": jump(SLIDE, 1.2, 1.6), "y": 0.3}},
            },
            "shots": [shot("wide", 0, 0), shot("aside", CUT, CAMERA_SHIFT)],
            "lines": {"hello": {"time": 0.5, "text": "Hi"}},
            "measures": {
                "hops": {"signal": {"top": "toy"}, "rises": 0.05},
                "slides": {"signal": {"centroid": "box", "axis": "x"}, "rises": 10},
            },
            "score": {"beats": {"hops": {"time": f"{HOP}f"}, "slides": {"time": f"{SLIDE - 10}f"}}},
            **sections,
        },
    )


def project(place, frame):
    """A place in the world, as shares of that frame's width and height."""
    x, y, z = place
    high = METRES_HIGH * (4 - z) / 4
    return 0.5 + (x - CAMERA_SHIFT * (frame >= CUT)) / high * HEIGHT / WIDTH, 0.5 - (y - EYE) / high


def picture_of(frame):
    """What `read` should give."""
    return "title" if frame < 0 else "end" if frame >= FRAMES else frame


def read(colour_at):
    """The frame's number, "title", "end" or None. `colour_at` takes shares of the picture."""
    rows = [[colour_at(*lamp_place(bit, row)) for bit in range(BITS)] for row in range(2)]
    for name, channel in (("end", 0), ("title", 2)):
        if all(2 * colour[channel] - sum(colour) > 180 for colour in rows[0]):
            return name
    contrasts = [sum(upper) - sum(lower) for upper, lower in zip(*rows)]
    if all(abs(contrast) > 250 for contrast in contrasts):
        return sum(1 << bit for bit, contrast in enumerate(contrasts) if contrast > 0)
    return None


def read_pixels(rgb):
    """The same, from the bytes of a decoded frame."""

    def colour_at(across, down):
        start = 3 * (int(down * HEIGHT) * WIDTH + int(across * WIDTH))
        return rgb[start : start + 3]

    return read(colour_at)
