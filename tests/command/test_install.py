"""install-extension."""

import os
import subprocess

from support import ROOT, Case, tree


class Install(Case):
    def install(self, *arguments, **variables):
        environment = {key: value for key, value in os.environ.items() if key != "XDG_CONFIG_HOME"}
        return self.program("install-extension", *arguments,
                            env={**environment, "HOME": str(self.folder), **variables})

    def check(self, extensions, has_program=True):
        folder = self.folder / extensions / "tmxcollider"
        found = tree(folder)
        self.assertEqual(found.pop("tmxcollider", None) is not None, has_program)
        self.assertEqual(found, tree(ROOT / "plugin/tiled"))
        if has_program:
            self.assertEqual(subprocess.check_output([folder / "tmxcollider", "--version"], text=True),
                             self.program("--version").stdout)

    def test_for_the_user(self):
        self.assertIn("Generate Colliders", self.install().stderr)
        self.write(".config/tiled/extensions/tmxcollider/tmxcollider.mjs", "an older one")
        self.install()
        self.check(".config/tiled/extensions")
        self.install(XDG_CONFIG_HOME=str(self.folder / "xdg"))
        self.check("xdg/tiled/extensions")
        self.install("--to", "else where")
        self.check("else where")

    def test_for_a_flatpak(self):
        (self.folder / ".var/app/org.mapeditor.Tiled/config/tiled").mkdir(parents=True)
        self.assertRegex(self.install().stderr, "warning: .*Flatpak or snap may lack.*-tiled.zip")
        self.check(".var/app/org.mapeditor.Tiled/config/tiled/extensions")

    def test_for_a_project(self):
        self.install("--project", self.write("one/game.tiled-project", {"folders": ["."]}))
        self.check("one/extensions", has_program=False)
        self.write("two/game.tiled-project", {"extensionsPath": "tools/scripts"})
        self.install("--project", "two")
        self.check("two/tools/scripts", has_program=False)

    def test_mistakes(self):
        self.write("none.tiled-project", {"extensionsPath": ""})
        for status, words, line in [(3, "no extensions folder", "--project none.tiled-project"),
                                    (3, "no such file", "--project gone.tiled-project"),
                                    (3, "no Tiled project", "--project a.tmx"),
                                    (4, "cannot write", "--to none.tiled-project"),
                                    (2, "give one of them", "--to a --project b"),
                                    (2, "does not take a.tmx", "a.tmx")]:
            self.refused(status, words, "install-extension", *line.split())
        self.refused(4, "no home folder", "install-extension", env={})
