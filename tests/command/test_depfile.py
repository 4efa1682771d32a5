"""--depfile, with the real Make and Ninja."""

import os
import random
import shlex
import shutil
import subprocess

import mapmaker as make
import picture
from support import PROGRAM, Case

TILESET = """<tileset name="t" tilewidth="16" tileheight="16"><tile id="0" type="Wall">
<image source="wall.png"/><objectgroup><object template="shape.tx"/></objectgroup></tile></tileset>"""


def using(source):
    return make.tmx(["#"], tilesets=[{"firstgid": 1, "source": source}])


class Project(Case):
    def setUp(self):
        super().setUp()
        self.inputs = [self.write("maps/a.tmx", using("../art/t.tsx")),
                       self.write("tmxcollider.json", {"ppm": 4}),
                       self.write("art/t.tsx", TILESET),
                       self.write("game.tiled-project", {"propertyTypes": []}),
                       self.write("art/wall.png", picture.png({}, 16, 16)),
                       self.write("art/shape.tx", '<template><object width="4" height="4"/></template>')]
        self.write("maps/b.tmx", make.tmx(["##"]))

    def rules(self, name="a.d"):
        """Each target that has inputs, with them, as paths from the scratch folder."""
        lines = [shlex.split(line) for line in self.read(name).replace("\\\n", "").splitlines()]
        return {words[0][:-1]: sorted(os.path.relpath(self.folder / word, self.folder) for word in words[1:])
                for words in lines if len(words) > 1}


class Rules(Project):
    def test_each_output_has_every_file_that_was_read_for_it(self):
        world = self.write("maps/all.world", {"maps": [{"fileName": "b.tmx"}, {"fileName": "a.tmx"}]})
        self.write("maps/c.tmx", self.read("maps/a.tmx"))
        self.program("export", world, "maps/c.tmx", "-o", "out/{name}.json", "--depfile", "a.d")
        self.assertEqual(self.rules(), {"out/a.json": sorted([*self.inputs, world]),
                                        "out/b.json": [world, "maps/b.tmx", "tmxcollider.json"],
                                        "out/c.json": sorted([*self.inputs[1:], world, "maps/c.tmx"])})

    def test_one_rule_for_all(self):
        for line, target in [("update maps", "a.d"), ("update maps --depfile-target all", "all"),
                             ("export maps -o {name}.json --depfile-target all", "all")]:
            self.program(*line.split(), "--depfile", "a.d")
            self.assertEqual(self.rules(), {target: sorted([*self.inputs, "maps/b.tmx"])})

    def test_what_is_missing_is_left_out(self):
        (self.folder / self.inputs.pop(4)).unlink()
        self.program("export", "-", "--origin", self.inputs[0], "--depfile", "a.d",
                     input=self.read(self.inputs[0]))
        self.assertEqual(self.rules(), {"a.d": sorted(self.inputs[1:])})

    def test_it_is_written_only_by_a_run_that_writes_and_succeeds(self):
        self.refused(1, "is missing", "update", "maps", "--check", "--depfile", "a.d")
        self.program("update", "maps", "--plan", "--depfile", "a.d")
        self.program("update", "maps", "gone.tmx", "--depfile", "a.d", status=3)
        self.program("update", "maps", "--check", "--depfile", "a.d")
        self.assertNotIn("a.d", self.files())

    def test_it_replaces_no_file_of_the_project(self):
        line = ["export", "maps/a.tmx", "-o", "a.json"]
        self.refused(2, "an output too", *line, "--depfile", "./a.json")
        self.program(*line)
        for name in [*self.inputs, "maps/b.tmx"]:
            self.refused(2, "choose another --depfile", *line, "--depfile", name)
        self.refused(4, "this is a folder", *line, "--depfile", "maps")
        self.refused(2, "name a file", *line, "--depfile", "-")
        self.refused(2, "add --depfile FILE", *line, "--depfile-target", "all")

    def test_a_name_that_no_rule_can_hold(self):
        self.program("update", self.write("a\nb.tmx", make.tmx(["#"])))
        self.refused(4, r'\na.d: no rule can hold the name "a\?b.tmx"', "update", "a\nb.tmx", "--depfile=a.d")


class Tool:
    """What both build tools must do. `describe` writes a build file that makes `out` with a command."""

    def setUp(self):
        super().setUp()
        if not shutil.which(self.tool):
            self.skipTest(f"{self.tool} is not installed")

    def prepare(self, out, *arguments):
        command = shlex.join([str(PROGRAM), *arguments, "--depfile", "a.d"]) + " && echo >>runs"
        self.describe(out, command.replace("$", "$$"))
        self.write("runs", "")

    def builds(self):
        before = self.read("runs")
        result = subprocess.run([self.tool], cwd=self.folder, capture_output=True, text=True, check=False,
                                env={**os.environ, "MAKEFLAGS": ""})
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return self.read("runs") != before

    def touch(self, name):
        """Saves a file, on a later tick of the file system's clock than any other."""
        path = self.folder / name
        newest = max(other.stat().st_mtime_ns for other in self.folder.rglob("*"))
        while path.stat().st_mtime_ns <= newest:
            path.touch()

    def follows(self, names):
        self.assertEqual([self.builds(), self.builds()], [True, False])
        for name in names:
            self.touch(name)
            self.assertEqual([self.builds(), self.builds()], [True, False], name)

    def test_every_input_causes_one_build(self):
        self.prepare("a.json", "export", "maps/a.tmx", "-o", "a.json")
        self.follows(self.inputs)
        self.touch("maps/b.tmx")
        self.assertFalse(self.builds())

    def test_a_deleted_input_does_not_stop_the_build(self):
        self.prepare("a.json", "export", "maps/a.tmx", "-o", "a.json")
        self.follows([])
        (self.folder / "tmxcollider.json").unlink()
        self.follows([])
        self.assertIn('"pixelsPerMeter": 16', self.read("a.json"))

    def test_an_update_in_place_has_the_depfile_for_its_stamp(self):
        self.prepare("a.d", "update", "maps")
        self.follows(["maps/b.tmx", "art/shape.tx"])

    def test_awkward_names(self):
        rng = random.Random(1)
        names = {"odd/" + "x".join(rng.choices(self.characters, k=3)) + ".tmx" for _ in range(12)}
        names |= {f"odd/a{character}b.tmx" for character in self.characters}
        for name in names:
            self.write(name, make.tmx(["#"]))
        self.prepare("a.d", "update", "odd")
        self.follows(sorted(names))


class Make(Tool, Project):
    tool = "make"
    characters = [*" #$:%=|'\"&*?[]()\\~é", "\\ ", "\\#"]

    def describe(self, out, command):
        self.write("Makefile", f"{out}:\n\t{command}\n\ttouch $@\n-include a.d\n")

    def test_an_equals_sign_in_the_first_input_or_the_output(self):
        for number, name in enumerate(["a=b", "a:=b", "a+=b=c", "=a", "a\\=b"]):
            self.prepare(f"{number}.json", "export", self.write(f"{name}.tmx", using("art/t.tsx")),
                         "-o", f"{number}.json")
            self.follows([f"{name}.tmx", "art/t.tsx"])
        self.prepare("o$(strip =).json", "export", "maps/a.tmx", "-o", "o=.json")
        self.follows(["art/t.tsx"])

    def test_an_awkward_output(self):
        self.prepare("all", "export", "maps/a.tmx", "-o", "o #$:%.json")
        self.edit("Makefile", "all:", "all: o\\ \\#$$\\:%.json\n" r"o\ \#$$\:\%.json:")
        self.edit("Makefile", "$@", "'$@'")
        self.follows(["art/t.tsx"])


class Ninja(Tool, Project):
    tool = "ninja"
    characters = [*" #$:%[]()\\~é", "\\ "]

    def describe(self, out, command):
        self.write("build.ninja", f"rule colliders\n  command = {command}\n  depfile = a.d\n  restat = 1\n"
                                  f"build {out}: colliders\n")

    def test_an_equals_sign_builds_every_time(self):
        self.prepare("a.json", "export", self.write("a=b.tmx", make.tmx(["#"])), "-o", "a.json")
        self.assertEqual([self.builds(), self.builds()], [True, True])

    def test_several_outputs_and_ninjas_own_log_of_inputs(self):
        self.prepare("a$ 1.json b$ 1.json", "export", "maps", "-o", "{name} 1.json")
        self.follows(["maps/b.tmx"])
        for name in ("a 1.json", "b 1.json"):
            (self.folder / name).unlink()
        self.edit("build.ninja", "  restat", "  deps = gcc\n  restat")
        self.follows(["maps/b.tmx", "art/wall.png"])
