"""The extension of the zip, on a machine that has no program: in Debian's Tiled, and in the newest."""

import unittest

import mapmaker as make
import npm_package
from editor import TILED, Editor, newest_tiled
from support import PROGRAM, variants
from test_extension import InEditor
from test_update import ROWS


class WithoutProgram(Editor):
    def install(self, _):
        npm_package.unpack_extension(self.extensions)


class InOwnTiled:
    def new_editor(self):
        if not TILED:
            self.skipTest("Tiled is not installed")
        return WithoutProgram(self.folder / "home")


class InNewestTiled:
    def new_editor(self):
        return WithoutProgram(self.folder / "home", newest_tiled())


class Choosing(InOwnTiled, InEditor):
    def generates(self):
        self.play("generateAndSave", self.small_map(ROWS))
        self.untouched("a.tmx")

    def test_a_program_that_works_is_preferred(self):
        self.script("home/bin/tmxcollider", f'echo "$1" >> used; exec "{PROGRAM}" "$@"')
        self.generates()
        self.assertIn("update", self.read("used").split())
        self.assertNotIn("core", self.messages)

    def test_one_that_does_not_is_named_once_and_passed_over(self):
        self.script(self.beside, "echo 'error while loading shared libraries: libxml2.so.2' >&2; exit 127")
        self.script("home/bin/tmxcollider", "echo hello")
        self.generates()
        self.assertRegex(self.messages, r"^.*tmxcollider/tmxcollider cannot start.*libxml2.so.2.*\n"
                                        r".*bin/tmxcollider is not a version.*\na.tmx: \d+ cells.*$")

    def test_the_core_is_not_read_until_it_is_needed(self):
        self.write(self.beside.with_name("lib") / "core.js", "\nconsole.log('was read');")
        self.assertNotIn("was read", self.editor.run("--export-formats").stdout)
        self.assertIn("was read", self.editor.run("--export-map", "tmxcollider", self.small_map(ROWS), "out",
                                                  cwd=self.folder).stdout)

    def test_a_tiled_project_above_the_map_and_a_new_folder(self):
        self.write("game.tiled-project", {"propertyTypes": [
            {"name": "Ice", "useAs": ["tile"], "members": [{"name": "friction", "value": 0.25}]}]})
        self.write("deep/a.tmx", make.tmx(ROWS, tilesets=[make.tileset({"type": "Ice"})]))
        self.editor.run("--export-map", "tmxcollider", "deep/a.tmx", "new/out.json", cwd=self.folder)
        self.assertIn("0.25", self.read("new/out.json"))
        self.assertEqual(self.read("new/out.json"), self.program("export", "deep/a.tmx").stdout)


def load_tests(loader, *_):
    # These are about the program.
    without = ["Finding", "test_a_failure_does_not_stop_the_save"]
    return unittest.TestSuite([loader.loadTestsFromTestCase(Choosing), *(
        case for mixin in (InOwnTiled, InNewestTiled)
        for case in variants(mixin, "test_extension", "test_authoring", "test_screen", without=without))])
