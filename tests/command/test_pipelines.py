"""The recipes of docs/pipelines.md, taken from that page and run on a game's folder."""

import os
import re
import textwrap
import time

import mapmaker as make
import shipping
from support import PROGRAM, Case, copy_samples


class Game(Case):
    def setUp(self):
        super().setUp()
        copy_samples(self.folder / "maps")
        self.write("maps/tmxcollider.json", {"ppm": 8})

    def recipe(self, heading, language):
        block, = shipping.blocks("docs/pipelines.md", language, heading=heading)
        return block

    def shell(self, *words, **options):
        return shipping.run(*words, cwd=self.folder, **{
            "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}", **shipping.GIT, **options})

    def make_stale(self):
        self.write("maps/small.tmx", make.tmx(["#."]))
        self.program("update", "maps")
        self.edit("maps/small.tmx", "1,0", "1,1")


class Checks(Game):
    def test_github_actions(self):
        """Runs the shell steps as a runner does, with its two variables."""
        workflow = self.recipe("GitHub Actions", "yaml").replace("URL", shipping.project_url())
        steps = [textwrap.dedent(step) for step in re.findall(r"(?m)run: \|\n((?: {10}.*\n)+)", workflow)]
        self.assertEqual(len(steps), workflow.count("run:"))
        scratch = shipping.lasting_folder()
        (scratch / "path").touch()

        def step(script, **options):
            path = ":".join([*(scratch / "path").read_text().splitlines(), os.environ["PATH"]])
            return self.shell("bash", "-e", "-c", script, PATH=path, RUNNER_TEMP=str(scratch),
                              GITHUB_PATH=str(scratch / "path"), **options)

        install, check, export = steps
        step(install)
        self.make_stale()
        self.assertIn("small.tmx", step(check, status=1))
        self.program("update", "maps")
        step(check)
        step(export)
        uploaded = re.search(r"path: (.*)", workflow)[1]
        self.assertEqual(self.read(f"{uploaded}/slopes.json"),
                         self.program("export", "maps/slopes.tmx").stdout)

    def test_the_pre_commit_hook_judges_what_is_staged(self):
        self.shell("git", "init", "-q")
        (self.folder / self.write(".git/hooks/pre-commit", self.recipe("Pre-commit hook", "sh"))).chmod(0o755)
        self.shell("git", "commit", "--allow-empty", "-m", "No maps yet")
        self.make_stale()
        self.shell("git", "add", "-A")
        self.assertRegex(self.shell("git", "commit", "-m", "Stale", status=1), r"\Amaps/small.tmx: .*stale")
        self.program("update", "maps")
        self.shell("git", "commit", "-m", "Mended but not added", status=1)
        self.shell("git", "add", "-A")
        self.write("maps/small.tmx", "not staged")
        self.shell("git", "commit", "-m", "Fresh")


class Builds(Game):
    def change(self, name, content):
        """Writes a file so that it is newer than all that is built, however coarse the clock."""
        newest = max(path.stat().st_mtime_ns for path in (self.folder / "build").rglob("*"))
        clock = self.folder / "clock"
        while clock.touch() or clock.stat().st_mtime_ns <= newest:
            time.sleep(0.01)
        self.write(name, content)

    def follows_its_inputs(self, build, folder, finds_new_maps=True):
        def ran(**options):
            return ".tmx: " in self.shell(*build, **options)

        def is_fresh(name, output):
            return self.read(f"{folder}/{output}") == self.program("export", f"maps/{name}").stdout

        self.assertTrue(ran() and is_fresh("town.tmx", "town.json"))
        self.assertTrue(is_fresh("platformer.tmj", "platformer.json"))
        self.assertFalse(ran())

        # A tileset that only the depfile names. No output changes, and yet the build must settle.
        self.change("maps/town.tsx", self.read("maps/town.tsx") + "\n")
        self.assertTrue(ran())
        self.assertFalse(ran())

        self.change("maps/tmxcollider.json", {"ppm": 2})
        self.assertTrue(ran() and is_fresh("town.tmx", "town.json"))

        town = self.read("maps/town.tmx")
        self.change("maps/town.tmx", town[:200])
        for _ in range(2):
            self.assertIn("town.tmx:", self.shell(*build, status="fails"))
        self.change("maps/town.tmx", town)
        self.assertTrue(ran())

        if finds_new_maps:
            self.change("maps/deep/new one.tmx", make.tmx(["#"]))
            self.assertTrue(ran() and is_fresh("deep/new one.tmx", "deep/new one.json"))
            self.assertFalse(ran())
            (self.folder / "maps/deep/new one.tmx").unlink()
            self.shell(*build)

    def test_make(self):
        self.write("Makefile", self.recipe("Make", "make"))
        self.follows_its_inputs(["make"], "build/colliders")

    def test_a_project_file(self):
        self.write("tmxcollider.json", {"maps": "maps", "outputs": [{"to": "build/colliders/{path}.json"}]})
        self.write("Makefile", self.recipe("With a project file", "make"))
        check = ["sh", "-c", self.recipe("With a project file", "sh")]
        self.shell(*check, status=1)
        self.follows_its_inputs(["make"], "build/colliders")
        self.assertIn("new one.json: warning", self.shell(*check, status=3))
        (self.folder / "build/colliders/deep/new one.json").unlink()
        self.shell(*check)

    def cmake(self, generator):
        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(game NONE)\n"
                   + self.recipe("CMake", "cmake"))
        self.shell("cmake", "-B", "build", "-G", generator)
        self.follows_its_inputs(["cmake", "--build", "build"], "build/colliders")

    def test_cmake_with_ninja(self):
        self.cmake("Ninja")

    def test_cmake_with_make(self):
        self.cmake("Unix Makefiles")

    def test_meson(self):
        self.write("meson.build", "project('game')\n" + self.recipe("Meson", "meson"))
        self.shell("meson", "setup", "build")
        self.follows_its_inputs(["ninja", "-C", "build"], "build", finds_new_maps=False)
