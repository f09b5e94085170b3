"""Films that leave out all they can. Their lists are empty, which the sanitizers watch for."""

import json

from harness import DowelCase

NOTHING = {"dowel": 1, "size": [16, 16], "duration": "2f"}
EMPTY_RIG = {**NOTHING, "rigs": {"r": {}}, "actors": {"r": {}}}
DRAFT = "--quality draft"
COMMANDS = [
    "check",
    "pose",
    "mix -o a.wav",
    f"hash {DRAFT}",
    f"export {DRAFT}",
    f"still --at 0 --pass id -o a.png {DRAFT}",
    f"sheet {DRAFT}",
    f"render --overlay time,beat,joints {DRAFT}",
    f"trace {DRAFT}",
    f"proof {DRAFT}",
    f"review {DRAFT}",
    f"review {DRAFT} --against out/review -o again",
]


class Bare(DowelCase):
    def assert_every_command_answers(self, film, *more):
        self.write("film.yaml", film)
        for command in *COMMANDS, *more:
            with self.subTest(command):
                printed = self.dowel(*command.split(), "--json").stdout
                self.assertIsInstance(json.JSONDecoder().raw_decode(printed)[0], dict)
        self.assert_refused(["bake"], "nothing to bake")

    def test_a_film_of_nothing(self):
        self.assert_every_command_answers(NOTHING)

    def test_an_actor_with_no_joint_or_part(self):
        self.assert_every_command_answers(EMPTY_RIG, f"probe r {DRAFT}")
