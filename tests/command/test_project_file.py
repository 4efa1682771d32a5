"""tmxcollider.json: extends, overrides, the map's own properties, and which of them wins."""

import fnmatch
import json
import random

import mapmaker as make
from support import Case

ROWS = ["#.", "##"]


def with_properties(**values):
    return make.tmj(ROWS, properties=make.properties(**{f"tmxcollider.{name}": value
                                                        for name, value in values.items()}))


class SourceCase(Case):
    def sources(self, setting, *arguments):
        """For each map: the setting's value, where it comes from, and the file and line if there are any."""
        reports = map(json.loads, self.program("settings", "--json", *arguments).stdout.splitlines())
        rows = [row for report in reports for row in report["settings"] if row["name"] == setting]
        return [(row["value"], row["from"],
                 *(str(row[key]).replace(f"{self.folder}/", "") for key in ("file", "line") if key in row))
                for row in rows]


class Precedence(SourceCase):
    def test_each_source_wins_over_the_next(self):
        name = self.write("game/levels/a.tmj", with_properties(ppm=7))
        base = {"ppm": 1, "overrides": [{"maps": "../game/levels/*", "ppm": 2}]}
        own = {"extends": "../shared/base.json", "ppm": 3,
               "overrides": [{"maps": "levels", "ppm": 4}, {"maps": ["b.*", "a.*"], "ppm": 5},
                             {"maps": "b.*", "ppm": 6}, {"maps": "a.*", "ppm": None}]}

        def check(words, *source, flags=()):
            self.write("shared/base.json", json.dumps(base))
            self.write("game/tmxcollider.json", json.dumps(own).replace("{", "\n{").strip())
            self.assertEqual(self.sources("ppm", name, *flags), [source])
            self.assertEqual(self.export(name, *flags)["pixelsPerMeter"], source[0])
            for command in ("settings", "info"):
                self.assertRegex(self.program(command, name, *flags).stdout,
                                 rf"ppm +{source[0]} \({words}\)\n")
            row, = [row for row in json.loads(self.program("info", name, "--json", *flags).stdout)["settings"]
                    if row["name"] == "ppm"]
            self.assertEqual((row["value"], row["from"]), source[:2])

        self.program("update", name, "--ppm=8")
        check("flag", 9, "flag", flags=["--ppm=9"])
        check("stored in the map", 8, "map")
        self.assertIn("stores ppm = 8, which hides 7 in its own properties",
                      self.program("export", name).stderr)
        self.program("update", name, "--reset")
        check("property of the map", 7, "property")
        self.write(name, make.tmj(ROWS))
        check("override at .*game/tmxcollider.json:3", 5, "override", "game/tmxcollider.json", "3")
        del own["overrides"][1]
        check("override at .*game/tmxcollider.json:2", 4, "override", "game/tmxcollider.json", "2")
        del own["overrides"]
        check(".*game/tmxcollider.json", 3, "project", "game/tmxcollider.json")
        del own["ppm"]
        check("override at .*shared/base.json:1", 2, "override", "shared/base.json", "1")
        del base["overrides"]
        check(".*shared/base.json", 1, "project", "shared/base.json")

    def test_properties_as_a_designer_types_them(self):
        document = with_properties(**{"layer": "Walls", "y-up": True, "connectivity": 8,
                                      "material": '["ice=0;friction=0"]'})
        document["layers"][0]["name"] = "Walls"
        colliders = self.built(document)
        self.assertEqual((colliders["yUp"], colliders["materials"][0]["name"]), (True, "ice"))
        self.program("update", "a.tmx")
        self.assertEqual([name for name in make.values(make.generated(self.read("a.tmx"))) if "." in name],
                         [])

    def test_wrong_properties(self):
        for values, words in [({"shap": "chains"}, 'there is no setting "shap"; use one of shape,'),
                              ({"shape": "chain"}, r"make it one of boxes\|chains")]:
            for name, text in make.both(with_properties(**values)):
                self.refused(3, rf"^{name}:\d+: in the map's property \"tmxcollider.shape?\", .*{words}",
                             "update", self.write(name, text))
        compound = [{"name": "tmxcollider.layer", "type": "class", "value": {}}]
        self.refused(3, "make it text", "export", self.write("a.tmj", make.tmj(ROWS, properties=compound)))

    def test_the_tiled_project_of_a_base_is_found_from_there(self):
        self.write("tiled/game.tiled-project", {"propertyTypes": [
            {"type": "class", "name": "Ice", "useAs": ["layer"], "members": make.properties(friction=0.25)}]})
        self.write("tiled/base.json", {"project": "game.tiled-project"})
        self.write("levels/tmxcollider.json", {"extends": "..\\tiled\\base.json"})
        name = self.write("levels/a.tmj", make.tmj(make.tiles(ROWS, **{"class": "Ice"})))
        self.assertEqual(self.export(name)["materials"][0]["properties"], {"friction": 0.25})


def matches(glob, path):
    """Whether a glob takes a path or one of its folders. Both are lists of names."""
    if not glob:
        return True
    if glob[0] == "**":
        return any(matches(glob[1:], path[skipped:]) for skipped in range(len(path)))
    return bool(path) and fnmatch.fnmatchcase(path[0], glob[0]) and matches(glob[1:], path[1:])


class Globs(SourceCase):
    def test_random_overrides_agree_with_a_plain_matcher(self):
        rng = random.Random(17)
        paths = sorted({"/".join([*rng.choices(["a", "b", "ab"], k=rng.randrange(4)),
                                  rng.choice(["a.tmx", "b.tmx"])]) for _ in range(40)})
        for path in paths:
            self.write(f"game/{path}", make.tmx(ROWS))
        parts = ["a", "b", "ab", "*", "**", "?", "a*", "[ab].tmx", "*.tmx", "[!a]*"]
        for _ in range(40):
            globs = [rng.choices(parts, k=rng.randint(1, 3)) for _ in range(4)]
            starts = [rng.choice(["", "", "./", "../game/", f"{self.folder}/game/"]) for _ in globs]
            self.write("game/tmxcollider.json", {"overrides": [
                {"maps": start + "/".join(glob), "ppm": number}
                for number, (start, glob) in enumerate(zip(starts, globs), 1)]})
            rooted = [glob if start or len(glob) > 1 else ["**", *glob] for start, glob in zip(starts, globs)]
            self.assertEqual(
                [value for value, *_ in self.sources("ppm", "game")],
                [max((number for number, glob in enumerate(rooted, 1) if matches(glob, path.split("/"))),
                     default=None) for path in paths], (starts, globs))

    def test_a_map_has_its_settings_by_whatever_path_it_is_named(self):
        self.write("game/tmxcollider.json", {"overrides": [{"maps": "levels/rooms/", "ppm": 2},
                                                           {"maps": "game", "ppm": 3}]})
        name = self.write("game/levels/rooms/a.tmx", make.tmx(ROWS))
        (self.folder / "link").symlink_to("game/levels/rooms")
        for arguments in ([name], [self.folder / name], ["link/a.tmx"], ["game/levels/../levels/rooms/a.tmx"],
                          [self.write("copy", make.tmx(ROWS)), "--origin", name]):
            self.assertEqual(self.sources("ppm", *arguments)[0][:2], (2, "override"), arguments)


class HiddenParent(Case):
    def setUp(self):
        super().setUp()
        self.write("rooms/a.tmx", make.tmx(ROWS))
        self.write("rooms/b.tmx", make.tmx(ROWS))
        self.write("tmxcollider.json", {"ppm": 4, "shape": "chains", "merge": "horizontal",
                                        "overrides": [{"maps": "rooms", "y-up": True},
                                                      {"maps": "x", "snap": 1}]})

    def hints(self, nested):
        self.write("rooms/tmxcollider.json", nested)
        said = self.program("export", "rooms", "-o", "{name}.json", "--depfile=all.d").stderr
        return [line.replace(f"{self.folder}/", "") for line in said.splitlines() if "hint" in line]

    def test_one_hint_names_what_is_lost(self):
        self.assertEqual(self.hints({"shape": "boxes"}), [
            'rooms/tmxcollider.json: hint: it hides what ../tmxcollider.json sets: ppm, y-up; to keep that, '
            'add "extends": "../tmxcollider.json", or else "extends": false'])
        self.assertNotIn(f"{self.folder.name.split()[-1]}/tmxcollider.json", self.read("all.d"))

    def test_no_hint(self):
        for nested in ({"extends": False}, {"shape": "boxes", "ppm": 1, "y-up": False},
                       {"extends": "../tmxcollider.json"}):
            self.assertEqual(self.hints(nested), [])
        self.assertIn(f"{self.folder.name.split()[-1]}/tmxcollider.json", self.read("all.d"))
        self.write("tmxcollider.json", "{broken")
        self.assertEqual(self.hints({}), [])


class Mistakes(Case):
    def setUp(self):
        super().setUp()
        self.write("a.tmx", make.tmx(ROWS))

    def test_each_has_its_line_and_a_remedy(self):
        for text, words in [
                ('"extend": "a"', 'no setting "extend"; use one of extends,'),
                ('"overides": []', "use one of overrides,"),
                ('"overrides": [{"map": "a"}]', 'no setting "map"; use one of maps,'),
                ('"overrides": [{"maps": "a", "shape": "chain"}]', r"boxes\|chains"),
                ('"overrides": [{"ppm": 1}]', "names no maps"), ('"overrides": {}', "no list of objects"),
                ('"outputs": [{"too": "a"}]', "use one of to,"),
                ('"outputs": ["a.json"]', "no list of objects"),
                ('"outputs": [{"updat": true}]', "use one of update,"), ('"outputs": [{}]', "makes nothing"),
                ('"outputs": [{"update": true, "ppm": 2}]', "takes no other keys"),
                ('"outputs": [{"update": true}, {"update": true}]', "update on line 2 already"),
                ('"outputs": [{"to": "a", "to": "b"}]', "to is set twice"),
                ('"outputs": [{"update": "yes"}]', "true or false"), ('"maps": [["a"]]', "maps is no path"),
                ('"extends": "gone.json"', '"gone.json" is no file'), ('"extends": "."', "is no file"),
                ('"extends": ["a"]', "extends is no path"), ('"extends": "./tmxcollider.json"', "a cycle")]:
            self.write("tmxcollider.json", "{\n" + text + "\n}\n")
            for arguments in (["update", "a.tmx"], ["build"]):
                self.refused(3, f"tmxcollider.json:2: .*{words}", *arguments)

    def test_a_cycle_through_a_link(self):
        self.write("tmxcollider.json", {"extends": "more/b.json", "outputs": [{"to": "a.json"}]})
        self.write("more/b.json", {"extends": "up/tmxcollider.json"})
        (self.folder / "more/up").symlink_to("..")
        result = self.program("build", status=3)
        self.assertRegex(result.stderr, 'more/b.json:2: extends "up/tmxcollider.json" makes a cycle')
        self.assertFalse((self.folder / "a.json").exists())

    def test_the_limits(self):
        def chain(count):
            for number in range(1, count):
                self.write(f"{number}.json",
                           {"extends": f"{number + 1}.json" if number + 1 < count else None})
            return {"extends": "1.json"}

        for most, file in [(16, chain), (10000, lambda count: {"exclude": ["x"] * count}),
                           (4096, lambda count: {"maps": "x" * count}),
                           (1000, lambda count: {"overrides": [{"maps": "x"}] * count}),
                           (100, lambda count: {"outputs": [{"to": "x"}] * count})]:
            self.write("tmxcollider.json", file(most))
            self.program("export", "a.tmx")
            self.write("tmxcollider.json", file(most + 1))
            self.refused(3, rf"json:\d+: .* {most} ", "export", "a.tmx")
