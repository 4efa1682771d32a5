"""Batches on many threads, in a build of its own under ThreadSanitizer."""

import functools
import os
import platform
import shutil
import subprocess

import mapmaker as make
import test_watch
from support import BUILD, PROGRAM, ROOT, SAMPLES, copy_samples, tree

COPIES = 6


@functools.cache
def sanitized():
    """The command that runs the program."""
    folder = BUILD.parent / "threads"
    if not (folder / "build.ninja").exists():
        subprocess.run(["meson", "setup", folder, ROOT, "-Db_sanitize=thread", "-Db_lundef=false",
                        "-Dbuildtype=debugoptimized", "-Dtests=disabled"],
                       stdout=subprocess.DEVNULL, check=True)
    subprocess.run(["ninja", "-C", folder, "src/tmxcollider"], stdout=subprocess.DEVNULL, check=True)
    command = [folder / "src/tmxcollider"]
    if subprocess.run([*command, "--version"], capture_output=True, check=False).returncode:
        # Older versions of the sanitizer cannot start where a new kernel places the program.
        command = ["setarch", platform.machine(), "-R", *command]
    return command


class Threads(test_watch.Watcher):
    def setUp(self):
        super().setUp()
        self.command = sanitized()
        os.environ["TSAN_OPTIONS"] = "exitcode=99"

    def agree(self, *arguments, status):
        """Eight sanitized threads do and say just what one plain thread does."""
        results = []
        for number, command in enumerate([[*self.command, "-j8"], [PROGRAM, "-j1"]]):
            folder = self.folder / f"run{number}"
            if not folder.exists():
                shutil.copytree(self.folder / "project", folder)
            run = subprocess.run([*command, *arguments], cwd=folder, capture_output=True, encoding="utf-8",
                                 check=False, timeout=900)
            self.assertNotIn("ThreadSanitizer", run.stderr, run.stderr[-9000:])
            self.assertEqual(run.returncode, status, run.stderr)
            said = (run.stdout + run.stderr).replace(str(folder), "")
            results.append(([line.split("; to mend it")[0] for line in said.splitlines()], tree(folder)))
        self.assertTrue(results[0] == results[1], arguments)

    def make_project(self):
        """Maps of both formats that share tilesets and templates, and that need GEOS."""
        project = self.folder / "project"
        copy_samples(project)
        shutil.copytree(ROOT / "tests/unit/maps", project, dirs_exist_ok=True)
        for name in (*SAMPLES, "hill.tmx", "hexagons.tmj"):
            for number in range(COPIES):
                shutil.copy(project / name, project / name.replace(".", f"-{number}."))

    def test_every_command(self):
        self.make_project()
        found = ["--allow-empty", "--objects", "*"]
        self.agree("export", ".", "-o", "out/{path}.json", *found, "--shape", "chains", status=0)
        self.agree("export", ".", "-o", "out/{path}.json", *found, "--check", status=1)
        self.agree("update", ".", *found, "--merge", "optimal", status=0)
        self.agree("info", ".", status=0)

    def test_a_build(self):
        self.make_project()
        outputs = [{"to": "out/{path}.json"}, {"to": "out/{path}.grid.json"},
                   {"to": "out/{path}.h", "y-up": True}]
        self.write("project/tmxcollider.json", {"allow-empty": True, "outputs": [{"update": True}, *outputs]})
        self.agree("build", status=0)
        self.write("project/large/a.tmx", make.tmx(["#." * 80, ".#" * 80] * 40))
        self.write("project/large/tmxcollider.json", {"extends": False, "outputs": outputs})
        for number in range(2):
            shutil.copytree(self.folder / "project/large", self.folder / f"run{number}/large")
        self.agree("build", "large", status=0)

    def test_broken_maps_and_a_broken_shared_tileset(self):
        self.make_project()
        self.write("project/town-3.tmx", self.read("project/town.tmx")[:300])
        self.write("project/slopes.tsx", self.read("project/slopes.tsx")[:-30])
        self.write("project/platformer.tsj", self.read("project/platformer.tsj")[:-30])
        self.agree("export", ".", "-o", "out/{path}.json", status=3)

    def test_watching(self):
        self.make_project()
        self.watch("export", "project", "--exclude=[!s]*.*", "-j8", "-o", "{name}.json", "--depfile=all.d")
        self.save("project/slopes.tsx", self.read("project/slopes.tsx"))
        self.says(*["is up to date"] * (COPIES + 1))
        self.end()

    def test_the_corpus(self):
        shutil.copytree(self.corpus(), self.folder / "project")
        self.agree("export", ".", "-o", "out/{path}.{ext}.json", "--allow-empty", status=3)
