"""build: every output of a project file."""

import ctypes
import json
import os
import shutil
import struct
import subprocess
import sys
import unittest

import mapmaker as make
from support import PROGRAM, Case, tree
from test_watch import Watcher

ROWS = ["#.#", "###"]


class ProjectCase(Case):
    def setUp(self):
        super().setUp()
        for name in ("a", "cave/b", "rules/c"):
            self.write(f"game/levels/{name}.tmx", make.tmx(ROWS))

    def project(self, *outputs, **keys):
        outputs = [{"to": output} if isinstance(output, str) else output for output in outputs]
        return self.write("game/tmxcollider.json", {"maps": ["levels"], **keys, "outputs": outputs})

    def made(self, *arguments, **options):
        """The files that a build adds, which are then deleted."""
        before = self.files()
        self.program("build", *(arguments or ["game"]), **options)
        added = sorted(self.files().keys() - before.keys())
        for name in added:
            (self.folder / name).unlink()
        return [name.removeprefix("game/") for name in added]

    def scale(self, name):
        return json.loads(self.read(name))["pixelsPerMeter"]


class Outputs(ProjectCase):
    def test_they_are_those_of_export_and_update(self):
        self.copy_samples()
        self.write("tmxcollider.json", {
            "exclude": "game", "ppm": 8, "overrides": [{"maps": "slopes.tmx", "shape": "chains"}],
            "outputs": [{"to": "out/{name}.json"}, {"to": "out/{name}.h", "y-up": True}, {"update": True},
                        {"to": "out/{name}.txt", "format": "lua"},
                        {"to": "out/{name}.csv", "merge": "none"}]})
        self.program("build")
        for ending, *flags in [["json"], ["h", "--y-up"], ["txt", "--format=lua"], ["csv", "--merge=none"]]:
            self.program("export", ".", "--exclude=game", "--check", "-o", f"out/{{name}}.{ending}", *flags)
        self.program("update", ".", "--exclude=game", "--check")
        before = {path: path.stat().st_mtime_ns for path in self.folder.rglob("*")}
        for flag in ("-j3", "--check"):
            self.assertNotIn("wrote", self.program("build", flag).stderr)
        self.assertEqual({path: path.stat().st_mtime_ns for path in self.folder.rglob("*")}, before)

    def test_a_large_map_gives_the_same_files_on_any_number_of_cores(self):
        self.write("game/levels/a.tmx", make.tmx(["#." * 80, ".#" * 80] * 40))
        self.project("a.json", "a.lua", {"to": "a.h", "y-up": True}, "a.grid.json", maps="levels/a.tmx")
        self.program("build", "game", "-j4")
        self.program("build", "game", "-j1", "--check")

    def test_an_outputs_settings_stand_between_flags_and_stored_ones(self):
        self.program("update", "game/levels/a.tmx", "--ppm=3")
        self.project("plain/{path}.json", {"to": "own/{path}.json", "ppm": 4}, {"update": True}, ppm=2)
        files = ["game/plain/cave/b.json", "game/plain/a.json", "game/own/a.json"]
        self.program("build", "game")
        self.assertEqual([self.scale(name) for name in files], [2, 3, 4])
        maps = tree(self.folder / "game/levels")
        self.program("build", "game", "--ppm=5")
        self.assertEqual([self.scale(name) for name in files], [5, 5, 5])
        self.assertEqual(tree(self.folder / "game/levels"), maps)

    def test_the_first_update_does_not_make_the_files_stale(self):
        self.write("game/levels/a.tmx", make.tmx(make.objects("Collision", make.box(0, 0, 16, 16, id=1))))
        self.project({"to": "{name}.json", "allow-empty": True}, {"update": True})
        self.program("build", "game")
        self.program("build", "game", "--check")

    @unittest.skipUnless(sys.platform == "linux", "needs inotify")
    def test_a_map_is_read_once(self):
        self.project("{name}.json", {"to": "{name}.lua", "y-up": True}, {"to": "{name}.h", "shape": "chains"},
                     maps="levels/a.tmx")
        libc, opened, closed = ctypes.CDLL(None), 0x20, 0x10
        with open(libc.inotify_init1(os.O_NONBLOCK), "rb", buffering=0) as events:
            libc.inotify_add_watch(events.fileno(), bytes(self.folder / "game/levels/a.tmx"), opened | closed)
            self.program("build", "game")
            self.assertEqual([mask for _, mask, *_ in struct.iter_unpack("iIII", events.read(4096))],
                             [opened, closed])

    def test_a_map_that_fails_keeps_all_its_files_and_the_others_are_built(self):
        self.write("game/levels/a.tmx", make.tmx(ROWS, make.tiles(ROWS, "Water")))
        self.project({"update": True}, "{name}.json", {"to": "{name}.lua", "layer": "Water"})
        before = self.files()
        self.assertEqual(self.made("game", status=3), ["a.json", "a.lua"])
        self.assertEqual([name for name, text in self.files().items() if text != before[name]],
                         ["game/levels/a.tmx"])

    def test_strict_counts_a_warning_of_any_output_and_each_once(self):
        warned = make.tiles(ROWS, "Odd", properties=make.properties(friction="much"))
        self.write("game/levels/a.tmx", make.tmx(ROWS, warned))
        self.project({"update": True}, "{name}.json", {"to": "{name}.lua", "layer": "Odd"},
                     {"to": "{name}.h", "layer": "Odd", "ppm": 2}, maps="levels/a.tmx")
        self.refused(3, "^[^\n]*friction[^\n]*\n.*it has 1 warning, so nothing",
                     "build", "game", "--strict", "-q")

    def test_a_rule_need_match_in_only_one_map(self):
        self.write("game/levels/z.tmx", make.tmx(ROWS, tilesets=[make.tileset(name="ice")]))
        self.project("{name}.json", {"to": "{name}.lua", "y-up": True}, material="ice=ice:*")
        self.assertEqual(len(self.made("game", "--strict")), 8)


class Maps(ProjectCase):
    def test_only_a_build_judges_the_rules_that_maps_share(self):
        self.project("out/{name}.json", maps=["levels/a.tmx"], ignore=["@class:door"])
        self.assertIn('"@class:door"', self.program("build", "game").stderr)
        self.program("export", "game/levels/a.tmx", "--strict")
        self.program("export", "game/levels/a.tmx", "--strict", "--ignore=@class:gate", status=3)

    def test_maps_and_exclude(self):
        self.write("game/top.tmx", make.tmx(ROWS))
        self.write("game/levels/w.world", {"maps": [{"fileName": "cave/b.tmx"}]})
        for maps, exclude, names in [
                (None, None, "levels/a levels/cave/b levels/rules/c top"), ("levels", "rules", "a cave/b"),
                (["levels/", "levels/a.tmx", "./top.tmx"], ["levels/*/*"], "a top"),
                ("levels", ["./rules", "game", "cave/b.tmx"], "a cave/b rules/c"), ("levels/*.tmx", [], "a"),
                ("levels/**/[bc].tmx", [], "cave/b rules/c"), ("levels/w.world", [], "cave/b"),
                (".", ["game", "levels"], "top"),
                ("*.world", [], "cave/b"), ("levels/cave/..", "?.tmx/x", "a cave/b rules/c")]:
            self.project("out/{path}", maps=maps, exclude=exclude)
            self.assertEqual(self.made(), [f"out/{name}" for name in names.split()], (maps, exclude))

    def test_only_build_heeds_them(self):
        self.project("{name}.json", exclude="a.tmx", maps="levels/cave")
        self.assertEqual(self.program("update", "game").stderr.count("added"), 3)

    def test_paths_start_at_the_file_wherever_it_is_run(self):
        self.project("{dir}/{name}.lua", "out/{dir}/{ext}.json", maps="levels/cave")
        for folder, root in [("game", "."), ("game/levels/rules", "."), ("game/levels", "../../game/"),
                             ("", self.folder / "game/levels")]:
            self.assertEqual(self.made(root, cwd=self.folder / folder),
                             ["levels/cave/b.lua", "out/levels/cave/tmx.json"])
        self.assertRegex(self.program("build", cwd=self.folder / "game").stderr,
                         "^levels/cave/b.tmx: .*; wrote levels/cave/b.lua; wrote out/levels/cave/tmx.json\n$")

    def test_a_base_gives_the_keys_that_the_file_lacks(self):
        self.write("game/config/base.json", {"maps": "../levels", "exclude": "rules",
                                             "outputs": [{"to": "../out/{path}.json"}]})
        for keys, names in [({}, ["out/a.json", "out/cave/b.json"]),
                            ({"exclude": [], "maps": "levels/rules"}, ["out/c.json"]),
                            ({"outputs": [{"to": "{name}.h"}]}, ["a.h", "b.h"])]:
            self.write("game/tmxcollider.json", {"extends": "config/base.json", **keys})
            self.assertEqual(self.made(), names)

    def test_each_map_has_its_nearest_file_and_one_outside_has_the_projects(self):
        self.write("tmxcollider.json", {"ppm": 9})
        self.write("game/levels/cave/tmxcollider.json", {"extends": "../../tmxcollider.json", "ppm": 3})
        for name in ("art/d", "linked/e", "mod/f"):
            self.write(f"{name}.tmx", make.tmx(ROWS))
        self.write("mod/tmxcollider.json", {"ppm": 5})
        (self.folder / "game/levels/link").symlink_to("../../linked")
        self.project("{name}.json", maps=["levels", "../art", "../mod"], ppm=2,
                     overrides=[{"maps": "levels/link/*", "ppm": 4}])
        self.program("build", "game", "--strict")
        self.assertEqual([self.scale(f"game/{name}.json") for name in "abdef"], [2, 3, 2, 4, 5])

    def test_an_override_that_matches_no_map(self):
        self.project("{name}.json", overrides=[{"maps": ["cave", "cave/*"], "ppm": 2}])
        words = r'^[^\n]*tmxcollider.json:\d+: warning: "cave/\*" matches no map'
        self.refused(3, words, "build", "game", "--strict")
        self.assertRegex(self.program("build", "game").stderr, words)

    def test_nothing_to_build(self):
        self.refused(3, "^game: no tmxcollider.json is in .*; make one with tmxcollider init",
                     "build", "game")
        for keys, words in [({"maps": "level"}, ':2: "level" in maps is missing'),
                            ({"maps": []}, "leave no map"),
                            ({"maps": "levels/*.tmj"}, "matches no map"), ({"exclude": "*"}, "leave no map"),
                            ({"exclude": "*.tmx"}, 'check "maps" and "exclude"')]:
            self.project("{name}.json", **keys)
            self.refused(3, words, "build", "game")
        self.refused(3, "name the project's folder", "build", self.project())
        self.refused(3, "no such folder", "build", "game/gone")
        self.refused(3, "it has no outputs", "build", "game")
        self.refused(2, "one folder", "build", "game", "game")


class Worlds(ProjectCase):
    def setUp(self):
        super().setUp()
        self.write("game/levels/cave/all.world", {"maps": [{"fileName": "../a.tmx", "x": 0, "y": 0},
                                                           {"fileName": "b.tmx", "x": 48, "y": 0}]})

    def test_an_output_stitches_as_export_does(self):
        self.project({"update": True}, "{name}.json", {"to": "{name}.json", "stitch": True, "y-up": True},
                     overrides=[{"maps": "*.world", "ppm": 4}])
        self.program("build", "game", "--strict", "--depfile=all.d")
        self.program("build", "game", "--strict", "--check")
        world = json.loads(self.read("game/all.json"))
        self.assertEqual((len(world["buildings"]), world["pixelsPerMeter"], self.scale("game/a.json")),
                         (1, 4, 16))
        self.assertEqual(world, self.export("game/levels/cave/all.world", "--stitch", "--y-up"))
        rule, = [rule for rule in self.read("all.d").replace("\\\n", "").splitlines() if "all.json:" in rule]
        for name in ("a.tmx", "b.tmx", "all.world", "tmxcollider.json"):
            self.assertIn(name, rule)

    def test_which_worlds_and_maps_are_taken(self):
        stitched = {"to": "out/{path}.h", "stitch": True}
        for outputs, maps, names in [([], "levels", "cave/all.h"), ([], "levels/cave/all.world", "all.h"),
                                     (["out/{name}"], "levels/cave", "all.h b"),
                                     (["out/{name}"], "levels/*/*.world", "a b cave/all.h")]:
            self.project(stitched, *outputs, maps=maps, overrides=[{"maps": "b.tmx", "snap": 1}])
            self.assertEqual(self.made("game", "--strict"), [f"out/{name}" for name in names.split()])
        self.project(stitched, exclude="*.world")
        self.refused(3, r"json:\d+: this output stitches worlds, and .* leads to none", "build", "game")


class Refusals(ProjectCase):
    """Each wrong output comes last, and the maps and the first output must stay unwritten."""

    def wrong(self, output, words, status=2, **keys):
        self.project({"update": True}, "out/{name}.json", output, **keys)
        folders = sorted(self.folder.rglob("*"))
        self.refused(status, words, "build", "game")
        self.assertEqual(sorted(self.folder.rglob("*")), folders)

    def test_two_outputs_of_one_name(self):
        (self.folder / "game/alias").symlink_to("out")
        for pattern in ("out/{name}.json", "./out/x/../{name}.json", "alias/{name}.json", "out/c.json"):
            self.wrong({"to": pattern, "ppm": 2}, r"tmxcollider.json:\d+: .*would both be written to")
        self.wrong("all.json", "a.tmx and .*b.tmx would both be written to game/all.json; use {dir}")

    def test_outside_the_project(self):
        (self.folder / "away").mkdir()
        for link, target in [("link", "../away"), ("dangling", "../new"), ("c.lua", "../away/c.lua")]:
            (self.folder / "game" / link).symlink_to(target)
        for pattern in ("../{name}.json", "../game2/{name}.json", "new/../../{name}.json", "..\\{name}.json",
                        f"{self.folder}/{{name}}.json", "link/{name}.json", "dangling/x/{name}.json",
                        "{name}.lua"):
            self.wrong(pattern, r"tmxcollider.json:\d+: the output .* outside the folder of")

    def test_a_map_outside_is_not_updated(self):
        self.write("away/d.tmx", make.tmx(ROWS))
        self.wrong("{name}.lua", "away/d.tmx, outside the folder", maps=["levels", "../away"])
        (self.folder / "game/levels/z.tmx").symlink_to("../../away/d.tmx")
        self.wrong("{name}.lua", "away/d.tmx, outside the folder")

    def test_the_outputs_of_a_base_above(self):
        self.project("{name}.json")
        self.write("game/levels/cave/tmxcollider.json", {"extends": "../../tmxcollider.json"})
        self.refused(2, "outside the folder of .*cave/tmxcollider.json; give that file",
                     "build", "game/levels/cave")

    def test_files_that_are_not_ours(self):
        self.write("game/config/c.json", {})
        self.write("game/tiles/c.tsx", "<tileset/>")
        self.write("game/old/c.json/note", "")
        (self.folder / "game/pipes").mkdir()
        os.mkfifo(self.folder / "game/pipes/c")
        for pattern, words in [("{dir}/{name}.{ext}", "a Tiled map"), ("tiles/{name}.tsx", "a Tiled tileset"),
                               ("{name}/tmxcollider.json", "settings file"), (".git/{name}", "git's own"),
                               ("config/{name}.json", "is a project file"),
                               ("old/{name}.json", "is a folder"),
                               ("pipes/{name}", "a pipe"), ("{name}/", "names a folder"),
                               ("{nam}.json", r'json:\d+: "to" has the unknown placeholder {nam}')]:
            self.wrong(pattern, words, extends="config/c.json")
        self.wrong({"to": "{nam}", "stitch": True}, "unknown placeholder")
        self.wrong({"to": "{name}", "format": "yaml"}, r'json:\d+: there is no format "yaml"', status=3)
        self.project("{name}.json")
        self.refused(2, "an output too", "build", "game", "--depfile=game/a.json")


class Checking(ProjectCase):
    def test_every_stale_output_is_named(self):
        self.project({"update": True}, "out/{path}.json", "out/{path}.lua", maps="levels/a.tmx")
        self.refused(1, '(?s)"Colliders" is missing.*a.json is missing.*a.lua is missing; to mend it, run: '
                        r"\S+ build game --y-up\n$", "build", "game", "--check", "--y-up")
        self.program("build", "game")
        self.edit("game/out/a.lua", "return", "return ")
        self.refused(1, r"^levels/a.tmx: out/a.lua is stale .* run: \S+ build\n$", "build", "--check",
                     cwd=self.folder / "game")

    def test_files_that_no_output_makes_are_listed_and_kept(self):
        self.project("out/{path}.json", "out/{path}.labels.json", "flat/x{name}.h", "{dir}/{name}.c.json")
        self.program("build", "game")
        (self.folder / "game/levels/cave/b.tmx").unlink()
        for name in ("out/notes.txt", "flat/y.h", "flat/xsub/xb.h", "out/.hidden.json", "top.c.json"):
            self.write(f"game/{name}", "{}")
        self.write("game/out/map.json", make.tmj(ROWS))
        before = self.files()
        said = self.program("build", "game", "--check", "-q").stderr
        self.assertEqual([line.split(": warning: it matches")[0] for line in said.splitlines()],
                         ["game/out/cave/b.json", "game/out/cave/b.labels.json", "game/flat/xb.h",
                          "game/levels/cave/b.c.json", "game/top.c.json"])
        self.refused(3, "it has 5 warnings", "build", "game", "--check", "--strict")
        self.assertEqual(self.program("build", "game", "-q").stderr, "")
        self.assertEqual(self.files(), before)

    def test_a_designers_work_needs_force(self):
        self.project({"update": True}, "{name}.json", maps="levels/a.tmx")
        self.program("build", "game")
        self.edit("game/levels/a.tmx", '<object id="1"', '<object id="1" name="mine"')
        self.edit("game/levels/a.tmx", "1,0,1", "0,0,0")
        self.refused(4, "--force", "build", "game")
        self.refused(1, "build game --force\n", "build", "game", "--check")
        self.program("build", "game", "--force")
        self.program("build", "game", "--check")

    @unittest.skipUnless(shutil.which("make"), "needs make")
    def test_make_rebuilds_when_any_file_of_the_chain_changes(self):
        self.write("base.json", {"ppm": 2})
        self.write("game/levels/cave/tmxcollider.json", {"extends": "own.json"})
        self.write("game/levels/cave/own.json", {"ppm": 3})
        self.project("out/{name}.json", "out/{name}.lua", extends="../base.json")
        self.write("game/Makefile", f"out/b.lua:\n\t'{PROGRAM}' build --depfile out/all.d\n\ttouch $@\n"
                                    "-include out/all.d\n")

        def is_current():
            return not subprocess.run(["make", "-sq"], cwd=self.folder / "game", check=False,
                                      capture_output=True).returncode

        subprocess.run(["make"], cwd=self.folder / "game", check=True, capture_output=True)
        for name in ("base.json", "game/tmxcollider.json", "game/levels/cave/own.json",
                     "game/levels/cave/b.tmx"):
            self.assertTrue(is_current())
            os.utime(self.folder / name, (4e9, 4e9))
            self.assertFalse(is_current(), name)
            os.utime(self.folder / name, (1e9, 1e9))


class Watching(ProjectCase, Watcher):
    def test_it_follows_maps_and_every_project_file(self):
        self.write("base.json", {"ppm": 2})
        keys = {"extends": "../base.json", "maps": "levels/cave"}
        self.project({"update": True}, "{name}.json", **keys)
        self.watch("build", "game")
        self.save("base.json", {"extends": "more.json"})
        self.says('"more.json" is no file')
        self.save("more.json", {"ppm": 3})
        self.says("b.tmx: .*wrote game/b.json")
        self.assertEqual(self.scale("game/b.json"), 3)
        self.save("game/tmxcollider.json", {**keys, "outputs": [{"to": "{name}.lua"}]})
        self.says("b.tmx: .*wrote game/b.lua")
        self.save("game/levels/cave/d.tmx", make.tmx(ROWS))
        self.says("d.tmx: .*wrote game/d.lua")
        (self.folder / "game/b.lua").unlink()
        self.says("b.tmx: .*wrote game/b.lua")
        self.end()

    def test_other_commands_follow_a_base_too(self):
        self.write("base.json", {"ppm": 2})
        self.project(extends="../base.json")
        self.watch("export", "game/levels/a.tmx", "-o", "a.json")
        self.save("base.json", {"ppm": 3})
        self.says("wrote a.json")
        self.assertEqual(self.scale("a.json"), 3)
        self.end()
