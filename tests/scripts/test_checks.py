"""The include and libm checks pass what is allowed, and fail on a planted violation."""

from tree import TreeCase


class Includes(TreeCase):
    def check(self, name, line):
        path = self.write(f"src/{name}", f"// A comment.\n{line}\n")
        result = self.script("check_includes.py")
        path.unlink()
        return result

    def assert_refused(self, name, line, reason):
        result = self.check(name, line)
        self.assertEqual(result.returncode, 1, line)
        self.assertIn(f"src/{name}:2: {reason}", result.stdout)

    def test_what_the_table_allows_passes_however_indirectly(self):
        for name, header in [
            ("load/a.c", '"core/base/arena.h"'),
            ("load/a.c", '"core/math/vec.h"'),
            ("load/a.c", "<yaml.h>"),
            ("trace/a.c", '"render/raster/raster.h"'),
            ("proof/a.c", '"film/score/score.h"'),
            ("cli/a.c", '"author/bake/bake.h"'),
            ("cli/a.c", '"output/codec/png.h"'),
            ("base/a.c", "<sys/stat.h>"),
        ]:
            result = self.check(name, f"#include {header}")
            self.assertEqual((result.returncode, result.stdout), (0, ""))

    def test_trace_cannot_reach_the_score(self):
        for line in ('#include "film/score/score.h"', "# include <film/score/score.h>"):
            self.assert_refused("trace/a.h", line, "trace/ may not use score/")
        self.assert_refused(
            "trace/a.c", '#include "load/project/project.h"', "trace/ may not use load/"
        )
        for path in ("../film/score/score.h", "base/../film/score/score.h"):
            self.assert_refused("trace/a.c", f'#include "{path}"', f"write {path} as a plain path")

    def test_only_the_command_line_reaches_the_solver(self):
        for module in ("load", "pose", "render", "trace", "sound", "proof", "reel", "review"):
            line = '#include "author/bake/bake.h"'
            self.assert_refused(f"{module}/a.c", line, f"{module}/ may not use author/")

    def test_each_library_has_one_home(self):
        for header, home in [
            ("libavcodec/avcodec.h", "media"),
            ("stb/stb_image_write.h", "media"),
            ("stb/stb_truetype.h", "text"),
            ("yaml.h", "load"),
            ("flite/flite.h", "speech"),
            ("cglm/cglm.h", "math"),
            ("immintrin.h", "math"),
        ]:
            self.assert_refused("cli/a.c", f"#include <{header}>", f"only {home}/ may include")

    def test_a_library_cannot_be_had_through_its_home(self):
        self.write("src/output/codec/libav.h", "#include <libavcodec/avcodec.h>\n")
        self.assert_refused(
            "reel/a.c", '#include "output/codec/libav.h"', "output/codec/libav.h brings"
        )
        self.assert_refused("shade/a.c", "x = _mm256_rcp_ps(x);", "only math/ may use intrinsics")

    def test_a_module_that_the_table_lacks_is_refused(self):
        result = self.check("extra/a.c", "")
        self.assertEqual(result.returncode, 1)
        self.assertIn("extra is not a module", result.stdout)


class Libm(TreeCase):
    def check(self, expression):
        self.write("a.c", f"#include <math.h>\ndouble f(double x) {{ return {expression}; }}\n")
        self.assertEqual(self.command("cc", "-fno-builtin", "-c", "a.c").returncode, 0)
        return self.script("check_libm.py", "a.o")

    def test_exact_functions_pass(self):
        result = self.check("sqrt(x) + floorf(x) + fmod(x, 3) + round(x)")
        self.assertEqual((result.returncode, result.stdout), (0, ""))

    def test_each_inexact_function_is_named(self):
        result = self.check("sin(x) + powf(x, x) + hypot(x, 2) + sqrt(x)")
        self.assertEqual(result.returncode, 1)
        named = [line.split()[2] for line in result.stdout.splitlines()]
        self.assertEqual(named, ["hypot", "powf", "sin"])
