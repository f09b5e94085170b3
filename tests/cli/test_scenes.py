"""Seeded scenes of actions hold, and each check that judges them can fail."""

import copy

import pytest

import scene_checks as checks
import scene_runner as runner
import scenes
from harness import json_lines


@pytest.mark.parametrize("seed", range(6))
def test_a_seeded_scene_holds(seed):
    verdict = runner.judge(seed)
    assert verdict.outcome == runner.HELD, verdict.reason


@pytest.mark.slow
@pytest.mark.unsanitized
@pytest.mark.timeout(900)
def test_many_seeded_scenes_hold_or_are_refused():
    verdicts = {seed: runner.judge(seed) for seed in range(6, 46)}
    others = {seed: each[:3] for seed, each in verdicts.items() if each.outcome != runner.HELD}
    assert len(others) <= (1 - runner.LEAST_HELD) * len(verdicts), others
    assert all(outcome == runner.REFUSED for outcome, _, _ in others.values()), others


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """Ann looks, takes a ball and throws it, while Bob stands beside a step and then walks."""
    scene = scenes.Scene(24)
    scene.add_box((0, -1, 0), (40, 1, 40))
    scene.add_box((-0.6, 0, 3), (0.5, 0.2, 0.5))
    ann, bob = (scenes.Figure(name, "person", {}, 1) for name in ("ann", "bob"))
    scene.add_figure(ann, (0, 0), 0)
    scene.add_figure(bob, (0, 3), 0)
    scene.add_prop("ball", True, [0.04] * 3, (0.4, 1, 0.2))
    scene.act(ann, {"look": (3, 1.5, 1)}, 0.75, 1)
    scene.act(ann, {"take": "ball", "with": "palm_right"}, 2)
    scene.act(ann, {"throw": "ball", "lands": (3, 0)}, 4)
    scene.act(bob, {"reach": (0.4, 1.2, 3.2), "with": "palm_right"}, 1, 1.5)
    scene.act(bob, {"go": [(1, 3), (2, 3.3)]}, 4, 7.5)
    folder = tmp_path_factory.mktemp("scene")
    scene.write(folder)
    pose = runner.dowel("pose", folder, "--json")
    assert pose.returncode == 0, pose.stderr
    return scene, json_lines(pose.stdout)


def shift(table, prefix, by, first, last=None):
    def tamper(frames):
        for frame in frames[first : (last or first) + 1]:
            for name, value in frame[table].items():
                if name.startswith(prefix):
                    frame[table][name] = checks.add(value, by)

    return tamper


def stop_spin(frames):
    for frame in frames:
        points = frame["points"]
        for name, axis in zip("xyz", checks.axes_of(0)):
            middle = points["ball.mark_root_o"]
            points[f"ball.mark_root_{name}"] = checks.add(middle, axis, checks.MARK)


TAMPERINGS = {
    "a foot slides": (checks.slip, shift("points", "ann.mark_ankle_left", (0.0015, 0, 0), 5)),
    "a foot twists": (checks.slip, shift("points", "ann.mark_ankle_left_x", (0, 0, 0.0003), 5)),
    "a foot sinks": (checks.foot_depth, shift("points", "ann.mark_ankle", (0, -0.004, 0), 5)),
    "a heel in a riser": (checks.foot_depth, shift("points", "bob.mark_ankle", (-0.12, 0, 0), 1)),
    "a figure floats": (checks.footing, shift("points", "ann.mark_ankle", (0, 0.005, 0), 0, 20)),
    "a reach strays": (checks.reach, shift("points", "bob.palm_right", (0, 0.007, 0), 30)),
    "a take misses": (checks.reach, shift("points", "ball.", (0.1, 0, 0), 48)),
    "a look strays": (checks.look, shift("points", "ann.mark_head_x", (0, 0.0005, 0), 20)),
    "a held prop slides": (checks.held, shift("points", "ball.", (0, 0.0015, 0), 60)),
    "a held prop turns": (checks.held, shift("points", "ball.mark_root_x", (0.001,) * 3, 60)),
    "a place is missed": (checks.path, shift("joints", "bob.", (0, 0, 0.15), 96, 170)),
    "a walk ends short": (checks.path, shift("joints", "bob.", (-0.1, 0, 0), 180)),
    "a flight bends": (checks.flight, shift("points", "ball.", (0, 0.004, 0), 102)),
    "a throw goes wide": (checks.landing, shift("points", "ball.", (0, 0, 0.03), 96, 199)),
    "a ball sinks": (checks.prop_depth, shift("points", "ball.", (0, -0.003, 0), 96, 199)),
    "a ball skids": (checks.rolling, stop_spin),
    "a knee bends back": (checks.joint_limit, shift("angles", "ann.knee_left", (0, 20, 0), 1)),
    "a joint snaps": (checks.snap, shift("angles", "ann.jaw", (0, 35, 0), 10, 199)),
}


class TestTampering:
    @pytest.mark.parametrize("name", TAMPERINGS)
    def test_a_check_fails_only_once_tampered_with(self, sound, name):
        (scene, frames), (check, tamper) = sound, TAMPERINGS[name]
        figure, where = checks.worst(check, checks.Take(scene, frames))
        assert not checks.is_fault(check, figure), checks.describe(check, figure, where)
        frames = copy.deepcopy(frames)
        tamper(frames)
        assert checks.is_fault(check, checks.worst(check, checks.Take(scene, frames))[0])
