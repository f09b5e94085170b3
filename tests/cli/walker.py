"""A two-legged film for baking: it stands, walks 2 m, and turns on the spot."""


def walker_film():
    rig = {
        "joints": {
            "body": {"offset": [0, 0.8, 0]},
            "hip_*": {"parent": "body", "offset": [0, 0, 0.1]},
            "knee_*": {"parent": "hip_*", "offset": [0.1, -0.38, 0]},
            "ankle_*": {"parent": "knee_*", "offset": [-0.1, -0.37, 0]},
        },
        "points": {"sole_*": {"joint": "ankle_*", "at": [0, -0.05, 0]}},
        "parts": {
            "body": {"at": [0, 0.2, 0], "size": [0.1, 0.2, 0.15]},
            "foot_*": {"joint": "ankle_*", "size": [0.08, 0.05, 0.04], "facets": [4, 1]},
        },
        "feet": {"*": {"part": "foot_*", "point": "sole_*", "knee": "forward"}},
        "poses": {"crouch": {"y": -0.1}},
        "gaits": {
            "walk": {"stride": 0.5, "contacts": {"left": 0, "right": 0.5}, "low": "crouch"},
        },
    }
    actor = {
        "keys": {
            "x": [[0.5, 0], [4.5, 2]],
            "yaw": [[5, 0], [6, 50]],
            "walk": [[0.5, 0], [0.7, 1], [4.2, 1], [4.4, 0]],
            "walk.phase": 0.3,
        },
        "steps": {
            "left": [{"lift": 5, "land": 5.4, "under": 5.6}, {"lift": 5.8, "land": 6.2}],
            "right": [{"lift": 5.4, "land": 5.8, "under": 6}],
        },
    }
    return {
        "dowel": 1,
        "size": [320, 180],
        "duration": 7,
        "include": ["baked.yaml"],
        "rigs": {"walker": rig},
        "actors": {"walker": actor},
    }
