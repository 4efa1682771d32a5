"""--diagnostics json, --strict, and warnings that several maps share."""

import json
import re
import shutil

import mapmaker as make
from support import ROOT, Case
from test_update import ours, rectangle
from test_watch import PATIENCE, Watcher

JSON = "--diagnostics=json"
PAGE = (ROOT / "docs/diagnostics.md").read_text(encoding="utf-8")
KEYS = {"level", "code", "message", "problem", "setting", "file", "line", "layer", "tile", "object", "cell",
        "files"}
CLEAN = make.tmx(["#."])


def with_warning(*values):
    """A map with one warning for each value, which is no friction."""
    return make.tmx(make.tiles([list(range(1, len(values) + 1))]),
                    tilesets=[make.tileset(*[make.tile(friction=value) for value in values])])


def as_text(item):
    place = item.get("file", "tmxcollider") + (f":{item['line']}" if "line" in item else "")
    label = item["level"] + ": " if item["level"] in ("warning", "hint") else ""
    return re.sub("[\0-\x1f]", "?", place) + ": " + label + item["message"] + "\n"


class Diagnosed(Case):
    def said(self, *arguments, status=0):
        """The objects on standard error."""
        found = [json.loads(line) for line in
                 self.program(*arguments, JSON, status=status).stderr.split("\n")[:-1]]
        for item in found:
            self.assertLessEqual({"level", "code", "message"}, item.keys())
            self.assertLessEqual(item.keys(), KEYS)
            self.assertIn(f"`{item['code']}`", PAGE)
            if "problem" in item:
                self.assertRegex(item["message"], f"(?s)^{re.escape(item['problem'])}.")
        return found

    def codes(self, *arguments, status=0):
        return [(item["code"], item.get("file")) for item in self.said(*arguments, status=status)]

    def first(self, *arguments, status=0, **wanted):
        """The first object has these values, and the text form says the same as all of them."""
        found = self.said(*arguments, status=status)
        self.assertEqual({key: found[0].get(key) for key in wanted}, wanted)
        self.assertEqual("".join(map(as_text, found)), self.program(*arguments, status=status).stderr)
        return found[0]


class Json(Diagnosed):
    def setUp(self):
        super().setUp()
        self.write("a.tmx", CLEAN)

    def test_the_page_lists_the_codes_of_the_source(self):
        source = "".join((ROOT / "src" / name).read_text(encoding="utf-8")
                         for name in ("base/codes.h", "cli/messages.h"))
        cells = re.findall(r"(?m)^\| (`.*?) \|", PAGE[PAGE.index("## Codes"):])
        self.assertEqual(sorted(re.findall("`(.*?)`", " ".join(cells))),
                         sorted(set(re.findall(r'ROW\(\w+, "(.*?)"', source))))

    def test_the_pages_example(self):
        line, shown = re.search(r"\$ tmxcollider (.*)\n(.*\n)", PAGE).groups()
        self.write("cave.tmx", make.tmx(make.tiles(["#"], "Ground")))
        self.assertEqual(self.program(*line.split(), status=3).stderr, shown)

    def test_a_summary_and_unchanged_data(self):
        self.assertEqual(self.said("export", "a.tmx"), [{
            "level": "info", "code": "summary", "file": "a.tmx",
            "message": self.program("export", "a.tmx").stderr[len("a.tmx: "):-1]}])
        self.assertEqual(self.program("export", "a.tmx", JSON).stdout, self.program("export", "a.tmx").stdout)

    def test_usage_errors_wherever_the_flag_stands(self):
        for line in ["--diagnostics json export a.tmx --nope", "export --nope a.tmx --diagnostics json",
                     "nope --diagnostics=text --diagnostics=json", "--diagnostics json",
                     "export a.tmx --layer --diagnostics json", "export a.tmx -j0 --diagnostics json"]:
            error = json.loads(self.program(*line.split(), status=2).stderr)
            self.assertEqual((error["level"], error["code"], error.get("file")), ("error", "bad-usage", None))
        self.first("export", "a.tmx", "--ppm", "0", status=2, code="bad-setting", file=None)
        self.refused(2, '^tmxcollider: --diagnostics is "xml"; use text or json', "info", "a.tmx",
                     "--diagnostics=xml")
        self.refused(2, "^tmxcollider: there is no option", "info", JSON, "--nope", "--diagnostics", "text")
        self.refused(3, "^--diagnostics=json: no such file", "info", "--", JSON)

    def test_a_place_in_a_file(self):
        self.write("b.tmx", "<map>\n\n<layer <")
        self.first("export", "b.tmx", status=3, level="error", code="bad-syntax", file="b.tmx", line=3)
        self.first("export", "c.tmx", status=3, code="file-missing", file="c.tmx", line=None, problem=None)

    def test_the_setting_that_helps(self):
        error = self.first("export", "a.tmx", "--layer", "Walls", status=3, code="layer-missing",
                           setting="layer")
        self.assertEqual(("--" in error["problem"], "--layer" in error["message"]), (False, True))
        self.first("export", "a.tmx", "--layer", "Walls", "--allow-empty", level="warning",
                   code="layer-missing")

    def test_objects_tiles_and_cells(self):
        self.write("b.tmx", make.tmx(["."], ours(rectangle(7, 0, 0, 8, 8, "0,0", name="x"))))
        self.first("update", "b.tmx", status=4, code="designer-edit", layer="Colliders", object=7)
        self.write("c.tmx", make.tmx([[0, 0], [0, 2]], tilesets=[
            make.tileset(make.tile(), make.tile(make.box(1, 1, 0, 0, point=True)))]))
        self.first("export", "c.tmx", level="warning", code="shape-dropped", tile="tiles:1")

    def test_the_commands_own_messages(self):
        self.write("empty/readme", "")
        self.first("export", "empty", status=3, code="no-maps", file="empty")
        self.first("export", self.write("w.world", {"maps": [{"fileName": "gone.tmx"}]}), status=3,
                   code="file-missing", file="w.world")
        self.first("export", "a.tmx", "-o", "a.tmx", status=2, code="bad-target", file="a.tmx",
                   problem="this is a Tiled map, and is not overwritten")
        self.first("export", "a.tmx", "-o", "a.tmx/b.json", status=4, code="write-failed")
        stale = self.first("export", "a.tmx", "-o", "b.json", "--check", status=1, level="error",
                           code="stale", file="a.tmx", problem="b.json is missing")
        self.assertRegex(stale["message"], "; to mend it, run: .* export a.tmx -o b.json$")
        self.assertEqual(self.codes("install-extension", "--to", "x"), [("summary", "x/tmxcollider")])

    def test_labels_warn_of_the_objects_that_they_leave_out(self):
        self.write("b.tmx", make.tmx(["#"], make.objects("Things", make.box(20, 0, 4, 4, id=1))))
        line = ["export", "b.tmx", "-q", "--objects=Things"]
        for output in ("--format=labels", "-ob.labels.json"):
            self.first(*line, output, level="warning", code="objects-not-labelled", file="b.tmx",
                       problem="the format labels holds only cells, so it leaves out 1 object")
        self.refused(3, "nothing is written", *line, "--format=labels", "--strict")
        self.assertEqual(self.said(*line) + self.said("export", "a.tmx", "-q", "--format=labels"), [])

    def test_quiet_hides_hints_and_summaries(self):
        self.write("b.tmx", make.tmx(make.tiles(["#"], parallaxx=2)))
        self.first("export", "b.tmx", level="hint", code="parallax", layer="Collision")
        self.assertEqual(self.said("export", "b.tmx", "-q"), [])
        self.assertEqual(self.codes("export", self.write("c.tmx", with_warning("x")), "-q"),
                         [("bad-property", "c.tmx")])
        self.assertEqual(self.codes("preview", "--random", "2", "-o", "-", "-q"), [("random-seed", None)])

    def test_users_text_stays_text(self):
        name = self.write('a"\\\n\x1b%s é.tmx', CLEAN)
        error = self.first("export", name, "--layer", '"}%n', status=3, file=name)
        self.assertIn('"}%n', error["message"])
        stale, = self.said("update", name, "--check", status=1)
        self.assertIn("\n", stale["message"])

    def test_a_very_long_path_is_still_named(self):
        name = "folder/" * 400 + "a.tmx"
        self.assertIn(name + ": no such file", self.program("export", name, status=3).stderr)


class Strict(Diagnosed):
    def setUp(self):
        super().setUp()
        self.write("m/a.tmx", with_warning("x"))
        self.write("m/b.tmx", CLEAN)

    def test_no_command_writes_or_prints_a_map_with_a_warning(self):
        for line in ["update", "update --plan", "update --check", "update -o m/c.tmx", "update -o -",
                     "export", "export -o a.json --depfile a.d", "export -o a.json --check", "info",
                     "preview -o a.svg --no-art", "atlas -o a.png --mask", "atlas -o {name}.png --mask"]:
            with self.subTest(line):
                self.refused(3, r"^m/a.tmx: warning: .*\n(.*hint.*\n)*m/a.tmx: it has 1 warning, so nothing "
                                r"is written; .*--strict\n$", *line.split(), "m/a.tmx", "--strict")

    def test_settings_too(self):
        self.program("update", "m/b.tmx", "--merge", "none")
        self.refused(3, "warning: .*\n.*nothing is written", "settings", "m/b.tmx", "--object-layer", "New",
                     "--strict")

    def test_a_map_that_is_up_to_date_fails_too(self):
        self.program("update", "m/a.tmx")
        self.refused(3, "nothing is written", "update", "m/a.tmx", "--check", "--strict", "-q")

    def test_the_other_maps_are_written_and_hints_do_not_count(self):
        self.write("m/c.tmx", make.tmx(make.tiles(["#"], parallaxx=2)))
        self.assertEqual(self.codes("export", "m", "-o", "out/{name}.json", "--strict", status=3), [
            ("bad-property", "m/a.tmx"), ("strict", "m/a.tmx"), ("summary", "m/b.tmx"),
            ("parallax", "m/c.tmx"), ("summary", "m/c.tmx")])
        self.assertEqual(sorted(path.name for path in (self.folder / "out").iterdir()), ["b.json", "c.json"])

    def test_a_joint_atlas(self):
        self.assertEqual(self.codes("atlas", "m", "-o", "all.png", "--mask", "--strict", status=3), [
            ("bad-property", "m/a.tmx"), ("strict", "m/a.tmx"), ("summary", "m/b.tmx"),
            ("atlas-incomplete", "all.png")])
        self.assertEqual(sorted(self.files()), ["m/a.tmx", "m/b.tmx"])

    def test_broken_paths_stop_a_copy(self):
        self.write("m/c.tmx", make.tmx(["#"], tilesets=[{"firstgid": 1, "source": "../t.tsx"}]))
        self.write("t.tsx", '<tileset name="t"/>')
        self.assertEqual(self.codes("update", "m/c.tmx", "-o", "out/new/c.tmx", "--strict", status=3),
                         [("broken-paths", "out/new/c.tmx"), ("strict", "m/c.tmx")])
        self.assertFalse((self.folder / "out").exists())
        self.assertEqual(self.codes("update", "m/c.tmx", "-o", "out/c.tmx", "--strict"),
                         [("summary", "m/c.tmx")])
        shutil.copy(self.folder / "t.tsx", self.folder / "out")
        self.assertEqual(self.codes("update", "m/c.tmx", "-o", "out/new/c.tmx", "--strict"),
                         [("summary", "m/c.tmx")])


class UnusedRules(Diagnosed, Watcher):
    EXPORT = ("export", "m", "-o", "out/{name}.json", "-q")

    def setUp(self):
        super().setUp()
        for name in "abc":
            self.write(f"m/{name}.tmx", self.with_tileset(name))

    @staticmethod
    def with_tileset(name):
        return make.tmx(["#"], tilesets=[make.tileset(make.tile(), make.tile(), name=name)])

    def test_one_that_any_map_matches_is_not_said_and_fails_none(self):
        for line in ["-j1", "-j1 --strict", "-j3 --strict"]:
            self.assertEqual(self.codes(*self.EXPORT, "--ignore-tiles=b:1", *line.split()), [])
            self.assertEqual(len(list((self.folder / "out").iterdir())), 3)
            shutil.rmtree(self.folder / "out")
        self.assertEqual(self.codes("atlas", "m", "-o", "all.png", "--mask", "--strict", "-q",
                                    "--ignore-tiles=b:1"), [])
        self.assertEqual(self.codes("export", "m", "-o", "{name}.json", "--strict", "--ignore-tiles=b:1"),
                         [("summary", f"m/{name}.tmx") for name in "abc"])

    def test_one_that_no_map_matches_is_said_once(self):
        rules = ["--ignore-tiles=b:1", "--ignore-tiles=d:1"]
        self.assertEqual(self.codes(*self.EXPORT, *rules, "--strict", status=3),
                         [*[("strict", f"m/{name}.tmx") for name in "abc"], ("rule-unused", "m/a.tmx")])
        self.assertFalse((self.folder / "out").exists())
        warning, = self.said(*self.EXPORT, *rules)
        self.assertRegex(warning["problem"], '^ignore-tiles "d:1" matches no tile')
        self.assertEqual(warning["setting"], "ignore-tiles")

    def test_a_map_that_lacks_the_rule_or_fails_is_no_match(self):
        self.write("m/own/tmxcollider.json", {"ignore-tiles": "b:1"})
        self.write("m/own/d.tmx", self.with_tileset("d"))
        self.write("m/own/e.tmx", "<map")
        self.assertEqual(self.codes(*self.EXPORT, status=3),
                         [("bad-syntax", "m/own/e.tmx"), ("rule-unused", "m/own/d.tmx")])

    def test_a_watch_remembers_the_maps_that_matched(self):
        self.watch("export", "m", "-o", "out/{name}.json", "--strict", "--ignore-tiles=b:1")
        self.save("m/a.tmx", self.with_tileset("other"))
        self.says("^m/a.tmx: 1 cell")
        self.end()


class Repeats(Diagnosed, Watcher):
    EXPORT = ("export", "m", "-o", "out/{name}.json")

    def test_each_is_said_once_whatever_the_jobs(self):
        for name, values in {"a": "xy", "b": "z", "c": "wy", "d": "xy"}.items():
            self.write(f"m/{name}.tmx", with_warning(*values))
        lines = self.program(*self.EXPORT, "-q", "-j1").stderr.splitlines()
        self.assertEqual([re.match(r'm/(.).tmx: warning: .*friction = "(.)"', line).groups()
                          for line in lines[:4]], [("a", "x"), ("a", "y"), ("b", "z"), ("c", "w")])
        self.assertEqual(lines[4:], [
            "m/a.tmx: warning: its warning 1 (bad-property) also applies to m/d.tmx",
            "m/a.tmx: warning: its warning 2 (bad-property) also applies to m/c.tmx, m/d.tmx"])
        for jobs in ("-j2", "-j9"):
            self.assertEqual(self.program(*self.EXPORT, "-q", jobs).stderr.splitlines(), lines)

    def test_many_maps_and_strict(self):
        names = [self.write(f"m/{number}.tmx", with_warning("x")) for number in range(9)]
        found = self.said(*self.EXPORT, "--strict", status=3)
        self.assertEqual([(item["code"], item["file"]) for item in found[:-1]],
                         [("bad-property", names[0]), *[("strict", name) for name in names]])
        self.assertEqual(found[-1], {
            "level": "warning", "code": "repeated", "file": names[0], "files": names[1:],
            "message": f"its warning 1 (bad-property) also applies to {', '.join(names[1:6])} and 3 more"})

    def test_in_a_joint_atlas(self):
        names = [self.write(f"m/{number}.tmx", with_warning("x")) for number in range(2)]
        self.assertEqual(self.codes("atlas", "m", "-o", "all.png", "--mask", "-q"),
                         [("bad-property", names[0]), ("repeated", names[0])])

    def test_a_watched_map_says_its_warning_again(self):
        for name in "ab":
            self.write(f"m/{name}.tmx", with_warning("x"))
        self.assertEqual([json.loads(line)["code"] for line in self.watch(*self.EXPORT, "--strict", JSON)],
                         ["bad-property", "strict", "strict", "repeated"])
        self.save("m/b.tmx", with_warning("x") + "\n")
        warning = json.loads(self.lines.get(timeout=PATIENCE))
        self.assertEqual((warning["code"], warning["file"]), ("bad-property", "m/b.tmx"))
        self.says('"strict"')
        self.save("m/b.tmx", CLEAN)
        self.says('"summary".*wrote out/b.json')
        self.end()
