"""A test case with a scratch folder, in which it runs the program."""

import json
import os
import pathlib
import shutil
import subprocess
import tempfile
import unittest

import mapmaker as make
from editor import TILED, Editor
from tap import each_case

ROOT = pathlib.Path(__file__).resolve().parents[2]
BUILD = pathlib.Path(os.environ.get("TMXCOLLIDER_BUILD", ROOT / "build" / "test"))
PROGRAM = BUILD / "src" / "tmxcollider"
SAMPLES = ("town.tmx", "platformer.tmj", "caves.tmx", "slopes.tmx", "courtyard.tmx")


def every(colliders, *kinds):
    return [shape for building in colliders["buildings"] for kind in kinds for shape in building[kind]]


def points(shape):
    return [(point["x"], point["y"]) for point in shape["points"]]


def area(corners):
    return sum(x * next_y - next_x * y
               for (x, y), (next_x, next_y) in zip(corners, corners[1:] + corners[:1])) / 2


def extents(colliders):
    """The left, top, width and height of every box."""
    return [tuple(round(value, 6) for value in (box["cx"] - box["hw"], box["cy"] - box["hh"],
                                                2 * box["hw"], 2 * box["hh"]))
            for box in every(colliders, "boxes")]


def rects(colliders):
    """The cells of every shape of a collider file, in reading order."""
    found = [shape["cells"] for shape in every(colliders, "boxes", "polygons") if "cells" in shape]
    return sorted(found, key=lambda cells: (cells[1], cells[0]))


def covered(colliders):
    """Every cell under a box, once for each box."""
    return sorted((x + i, y + j) for x, y, width, height in rects(colliders)
                  for i in range(width) for j in range(height))


def tree(folder):
    """Every file in a folder, with its bytes."""
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def copy_samples(folder):
    """The sample maps, without the sample game, which is a project of its own."""
    shutil.copytree(ROOT / "maps", folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("game"))
    return folder


class Case(unittest.TestCase):
    maxDiff = None
    executable = PROGRAM

    def setUp(self):
        self.folder = pathlib.Path(tempfile.mkdtemp(prefix="tmxcollider test é ")).resolve()
        self.addCleanup(shutil.rmtree, self.folder)

    def corpus(self):
        if not os.environ.get("TMXCOLLIDER_CORPUS"):
            self.skipTest("TMXCOLLIDER_CORPUS is not set")
        return pathlib.Path(os.environ["TMXCOLLIDER_CORPUS"])

    def new_editor(self):
        if not TILED:
            self.skipTest("Tiled is not installed")
        return Editor(self.folder / "home")

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            content = json.dumps(content, indent=2)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def edit(self, name, old, new):
        self.assertIn(old, self.read(name))
        self.write(name, self.read(name).replace(old, new, 1))

    def copy_samples(self):
        copy_samples(self.folder)

    def files(self):
        return tree(self.folder)

    def program(self, *arguments, status=0, **options):
        options = {"cwd": self.folder, "stdout": subprocess.PIPE, **options}
        result = subprocess.run([self.executable, *arguments], stderr=subprocess.PIPE, encoding="utf-8",
                                timeout=120, check=False, **options)
        self.assertIn(result.returncode, status if isinstance(status, tuple) else [status],
                      f"{arguments}: {result.stderr}")
        return result

    def export(self, *arguments):
        return json.loads(self.program("export", *arguments).stdout)

    def export_each(self, maps, *arguments, status=0):
        """Exports maps of the corpus in one run. Gives the messages, and the file of each that has one."""
        folder = pathlib.Path(tempfile.mkdtemp(dir=self.folder))
        result = self.program("export", *maps, *arguments, "-o", f"{folder}/{{dir}}/{{name}}.{{ext}}.out",
                              cwd=self.corpus(), status=status)
        files = {name: folder / f"{name}.out" for name in maps}
        return result.stderr, {name: path for name, path in files.items() if path.exists()}

    def built(self, document, *arguments):
        """The colliders of a map, which are the same from TMX and TMJ. Sets `said` to the messages."""
        results = [self.program("export", self.write(*file), *arguments) for file in make.both(document)]
        self.assertEqual(results[0].stdout, results[1].stdout)
        self.said = results[0].stderr
        self.assertEqual(self.said, results[1].stderr.replace("a.tmj", "a.tmx"))
        return json.loads(results[0].stdout)

    def refused(self, status, pattern, *arguments, **options):
        """The program fails with this status and message, and changes no file."""
        before = self.files()
        result = self.program(*arguments, status=status, **options)
        self.assertRegex(result.stderr, pattern)
        self.assertFalse(result.stdout)
        self.assertEqual(self.files(), before)

    def untouched(self, name, *arguments):
        """A check passes, and an update does not so much as rewrite the file."""
        before = (self.folder / name).stat()
        self.program("update", "--check", name, *arguments)
        self.program("update", name, *arguments)
        after = (self.folder / name).stat()
        self.assertEqual((before.st_ino, before.st_mtime_ns), (after.st_ino, after.st_mtime_ns))


def variants(mixin, *names, without=()):
    """The tests of these modules or classes, with the mixin's methods in place of their own. `without`
    has parts of the names of tests to leave out."""
    for case in each_case(unittest.defaultTestLoader.loadTestsFromNames(names)):
        method = case.id().split(".")[-1]
        if not any(part in case.id() for part in without):
            yield type(type(case).__name__, (mixin, type(case)), {"__module__": mixin.__name__})(method)
