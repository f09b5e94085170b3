"""Films spread over several files: includes and CSV paths."""

from harness import DowelCase, json_lines

HEAD = "dowel: 1\nfps: 10\nduration: 1\nrigs: {dot: {}}\n"


class Includes(DowelCase):
    def test_maps_merge_and_paths_are_relative_to_their_file(self):
        self.write("film.yaml", HEAD + "include: [a/one.yaml]\nactors: {dot: {keys: {x: 1}}}")
        self.write("a/one.yaml", "include: [b/two.yaml]\nactors: {dot: {keys: {y: 2}}}")
        self.write("a/b/two.yaml", "actors: {dot: {keys: {z: 3}}}")
        pose = json_lines(self.dowel("pose", "--at", 0, "--json").stdout)[0]
        self.assertEqual(pose["joints"]["dot.root"], [1, 2, 3])

    def test_shots_join(self):
        self.write("film.yaml", HEAD + "include: [more.yaml]\nshots: [{name: late, from: 0.5}]")
        self.assert_refused(["pose"], "more.yaml")
        self.write("more.yaml", "shots: [{name: early, from: 0}]\nactors: {dot: {}}")
        self.assertEqual(self.dowel("check").stdout, "0 mistakes, 0 warnings\n")

    def test_a_value_given_twice_names_both_places(self):
        self.write("film.yaml", HEAD + "include: [more.yaml]")
        self.write("more.yaml", "title: x\nfps: 10")
        self.assert_refused(["pose"], "more.yaml:2:1: 'fps' is given twice; first at film.yaml:2")

    def test_a_file_is_included_once_and_never_in_a_cycle(self):
        self.write("film.yaml", HEAD + "include: [a.yaml, ./b.yaml]")
        self.write("a.yaml", "include: [b.yaml]")
        self.write("b.yaml", "title: once")
        self.dowel("check")
        self.write("b.yaml", "include: [film.yaml]")
        self.assert_refused(["pose"], "b.yaml:1:11: the includes form a cycle")


class Paths(DowelCase):
    def film(self, columns, table):
        self.write("film.yaml", HEAD + "actors: {dot: {keys: {x: {csv: p.csv, %s}}}}" % columns)
        self.write("p.csv", table)

    def places(self):
        poses = json_lines(self.dowel("pose", "--json").stdout)
        return [round(pose["joints"]["dot.root"][0], 9) for pose in poses]

    def test_rows_are_keys_by_time_or_frame(self):
        table = '\ufeffn, t ,"x, m"\r\n0,0,1\r\n\r\n8,0.4,3\r\n'
        self.film("time: t, value: 'x, m', ease: linear", table)
        self.assertEqual(self.places()[:6], [1, 1.5, 2, 2.5, 3, 3])
        self.film("frame: n, value: 'x, m', ease: linear", table)
        self.assertEqual(self.places()[:3], [1, 1.25, 1.5])

    def test_mistakes_point_into_the_table(self):
        self.film("time: t, value: x", "t,x\n0,1\n0.5,far\n")
        self.assert_refused(["pose"], "p.csv:3:5: expected a number, not 'far'")
        self.film("time: t, value: x", "t,x\n0,1,5\n")
        self.assert_refused(["pose"], "p.csv:2:1: this row has 3 cells")
        self.film("time: t, value: xx", "t,x\n0,1\n")
        self.assert_refused(["pose"], "film.yaml:5:", "unknown column 'xx'; did you mean 'x'?")
