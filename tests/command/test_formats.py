"""The Lua table, the C header, CSV and the labels: each is read by its real consumer, and must then
say what the JSON says."""

import csv
import io
import json
import random
import re
import shutil
import subprocess

import mapmaker as make
from support import BUILD, ROOT, SAMPLES, Case, every, points

HELPERS = ROOT / "tests/engines"
LUAS = ("luajit", "lua5.1", "lua5.4")
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Wcast-qual", "-Werror"]
COMPILERS = (["cc", "-xc", "-std=c99"], ["cc", "-xc", "-std=c11"], ["c++", "-xc++", "-std=c++11"],
             ["c++", "-xc++", "-std=c++20"])
KEYS = ("friction", "restitution", "density", "sensor", "oneway", "category", "mask")
AWKWARD = ['say "hi"', "back\\slash\\", "]]", "]==]", "*/ /*", "--", "??/", "what??!", "é1 洞窟 🧊",
           "end", "nil", "goto", "1st", "a b", "%s%n", "a,b", "=1+1", "+1", "-1", "@SUM(A1)", " =1",
           "＝1", "'quoted", "\u202e", "long_" * 9]
OPTIONS = ([], ["--shape=chains", "--y-up", "--ppm=30", "--group-by=tile"])


def random_map(rng):
    """Whole cells, slopes, circles and lines, of materials with awkward names and extreme values."""
    drawn = [[], [], [make.polygon(0, 0, [(0, 16), (16, 0), (16, 16)])],
             [make.box(2, 2, 11, 11, ellipse=True)], [make.box(0, 3, 16, 5)],
             [make.polygon(0, 0, [(0, 3), (7, 9), (16, 3)], "polyline")]]
    values = {"friction": [0, 0.1, 1e-12, 1e30], "restitution": [0.5], "density": [1 / 3, 1e15],
              "sensor": [True], "oneway": [True], "material": AWKWARD, "note": [*AWKWARD, -2.5, True],
              "category": [str(2 ** 63 + 1), str(2 ** 53 + 1)], "mask": [-1, -3, 0]}
    tiles = [make.tile(*shapes, **{key: rng.choice(some) for key, some in values.items()
                                   if rng.random() < 0.3}) for shapes in drawn]
    rows = [[rng.choice([0, 0, 0, *range(1, 7)]) for _ in range(6)] for _ in range(5)]
    layer = make.tiles(rows, chunks=[(-4, -3, rows)] if rng.random() < 0.5 else None)
    return make.tmj(layer, make.objects("Props", make.box(-9, 1.5, 20, 7, id=1)),
                    tilesets=[make.tileset(*tiles)],
                    orientation=rng.choice(["orthogonal", "orthogonal", "isometric"]))


def from_lua(colliders):
    for material in colliders["materials"]:
        material["properties"] = material["properties"] or {}
    for shape in every(colliders, "boxes", "polygons", "circles"):
        shape["material"] -= 1
    for chain in every(colliders, "chains"):
        chain["materials"] = [index - 1 for index in chain["materials"]]
    return colliders


def csv_rows(colliders):
    """What each row should say, without its empty fields."""
    header = colliders["map"]
    of_map = {"mapWidth": header["width"], "mapHeight": header["height"],
              "infinite": header.get("infinite", False),
              **{key: header[key] for key in ("orientation", "tileWidth", "tileHeight")},
              **{key: colliders[key] for key in ("pixelsPerMeter", "yUp")}}

    def rect(prefix, values):
        return dict(zip((prefix + part for part in ("X", "Y", "Width", "Height")), values))

    def row(building, kind, index, shape, corners):
        material = colliders["materials"][index]
        return {"building": building["id"], "kind": kind, "material": material["name"],
                **{key: shape[key] for key in ("cx", "cy", "hw", "hh", "radius", "chain", "loop", "hole")
                   if key in shape},
                **{f"{axis}{number}": value for number, corner in enumerate(corners, 1)
                   for axis, value in zip("xy", corner)},
                **rect("cell", shape.get("cells", [])), **rect("bounds", building["bounds"]),
                "cellCount": building["cellCount"], **of_map,
                **{key if key in KEYS else f"properties.{key}": value
                   for key, value in material["properties"].items()}}

    for building in colliders["buildings"]:
        for name, kind in [("boxes", "box"), ("polygons", "polygon"), ("circles", "circle")]:
            for shape in building[name]:
                yield row(building, kind, shape["material"], shape, "points" in shape and points(shape) or [])
        for number, chain in enumerate(building["chains"]):
            corners = points(chain) * 2
            for at, index in enumerate(chain["materials"]):
                yield row(building, "segment", index, {**chain, "chain": number}, corners[at:at + 2])


class FormatCase(Case):
    def run_tool(self, *command):
        if not shutil.which(command[0]):
            self.skipTest(f"{command[0]} is not installed; tests/run installs it")
        result = subprocess.run(command, cwd=self.folder, capture_output=True, timeout=300, check=False)
        self.assertEqual((result.returncode, result.stderr.decode(errors="replace")), (0, ""), command)
        return result.stdout

    def printed(self, *command):
        return [json.loads(line) for line in self.run_tool(*command).split(b"\n") if line]

    def variety(self, extension):
        """Exports many maps. Gives the JSON of each by the name of its file in this format."""
        self.copy_samples()
        rng = random.Random(1)
        jobs = [[name, *options] for name in SAMPLES for options in OPTIONS]
        jobs += [[self.write(f"random{number}.tmj", random_map(rng)), "--objects=Props",
                  "--group-by=property:note", *rng.choice(OPTIONS)] for number in range(25)]
        jobs.append([self.write("empty.tmj", make.tmj(["."]))])
        tiles = [make.tile(material=text, **{text: text}) for text in AWKWARD]
        names = make.tmj([range(1, len(tiles) + 1)], tilesets=[make.tileset(*tiles)])
        jobs.append([self.write("names.tmj", names), *(f"--group-by=property:{text}" for text in AWKWARD)])
        found = {}
        for number, job in enumerate(jobs):
            self.program("export", *job, "-o", f"level{number}.{extension}")
            found[f"level{number}.{extension}"] = self.export(*job)
        self.assertEqual([item["name"].split(f" {text}=")[0] for item, text
                          in zip(found[f"level{number}.{extension}"]["materials"], AWKWARD)], AWKWARD)
        return found

    def any_bytes(self, kind, extension):
        """Files from the library whose names hold any bytes, with the text that each should give."""
        rng = random.Random(1)
        texts = [bytes(range(1, 128)), b"\x011\r\n2\x1f3", b"\t=1", b"\r=1", b"a\xffb"]
        texts += [bytes(rng.choices(b"\x01\x1a\r\n\t\x7f?/\\\"'079a=]", k=8)) for _ in range(10)]
        return {self.write(f"text{number}.{extension}",
                           self.run_tool(BUILD / "tests/engines/export_text", kind, text)):
                text.decode(errors="replace") for number, text in enumerate(texts)}

    def assert_named(self, colliders, text):
        (material,), (building,) = colliders["materials"], colliders["buildings"]
        self.assertEqual((building["id"], material["name"], material["properties"]),
                         (text, text, {text: text}))


class Choice(Case):
    def test_the_extension_tells_and_the_flag_wins(self):
        name = self.write("a.tmx", make.tmx(["#"]))
        for target, kind in [("a.json", "json"), ("a.LUA", "lua"), ("a.h", "c"), ("a.hpp", "c"),
                             ("a.b.csv", "csv"), ("a.labels.json", "labels"), ("a.labels", "labels"),
                             ("a.Grid.json", "grid"), ("grid.json", "json"),
                             ("labels.json", "json"), ("a.lua.d/b", "json"), ("a.txt", "json")]:
            with self.subTest(target):
                self.program("export", name, "-o", target)
                self.assertEqual(self.read(target), self.program("export", name, "--format", kind).stdout)
                self.program("export", name, "-o", target, "--check")
                self.program("export", name, "-o", target, "--format=csv")
                self.assertRegex(self.read(target), "^building,kind,")

    def test_the_library_lists_the_formats_for_an_unknown_one(self):
        result = subprocess.run([BUILD / "tests/engines/export_text", "yaml", "a"], capture_output=True,
                                text=True, check=False)
        said = 'there is no format "yaml"; use one of: json, lua, c, csv, labels, grid, tscn\n'
        self.assertEqual((result.returncode, result.stderr), (2, said))

    def test_the_manual_shows_real_output(self):
        name = self.write("town.tmx", make.tmx(["....", ".##.", ".##.", "##.."]))
        manual = (ROOT / "docs/formats.md").read_text(encoding="utf-8")
        for kind in ("lua", "csv", "labels", "grid"):
            self.assertIn(self.program("export", name, "--format", kind).stdout, manual)


class Lua(FormatCase):
    def loaded(self, lua, names):
        return [from_lua(item) for item in self.printed(lua, HELPERS / "print_table.lua", *names)]

    def test_it_says_what_the_json_says(self):
        wanted = self.variety("lua")
        for lua in LUAS:
            for name, found in zip(wanted, self.loaded(lua, wanted), strict=True):
                self.assertEqual(found, wanted[name], f"{lua} {name}")

    def test_any_bytes_stay_text(self):
        texts = self.any_bytes("lua", "lua")
        for lua in LUAS:
            for found, text in zip(self.loaded(lua, texts), texts.values(), strict=True):
                self.assert_named(found, text)

    def test_more_than_65536_of_anything(self):
        comb = ["#." * 17000, "##" * 17000]
        for what, rows, options in [("buildings", ["#." * 66000], []),
                                    ("boxes of a building", ["#" * 66000], ["--merge=none"]),
                                    ("points of a chain", comb, ["--shape=chains"])]:
            name = self.write("a.tmj", json.dumps(make.tmj(rows)))
            self.program("export", name, *options, "-o", "a.lua")
            self.assertTrue(self.loaded("luajit", ["a.lua"]) == [self.export(name, *options)], what)
            for lua in LUAS[1:]:
                self.run_tool(lua, "a.lua")


class Header(FormatCase):
    def compiled(self, compiler, levels):
        """`levels` has the name that each header declares. Each is included twice."""
        self.write("sample.h", "".join(f'#include "{name}"\n' for name in [*levels, *levels]) +
                   f"#define LEVELS {', '.join('&' + name for name in levels.values())}\n")
        self.run_tool(*compiler, *WARNINGS, "-I.", HELPERS / "print_header.c", "-o", "print")
        found = self.printed(self.folder / "print")
        for material in (material for level in found for material in level["materials"]):
            unset = dict(zip(KEYS, (-1, -1, -1, False, False, 1, 2 ** 64 - 1)))
            wanted = [material["properties"].get(key, value) for key, value in unset.items()]
            self.assertEqual(material.pop("members"), [*wanted[:5], *map(int, wanted[5:])])
        return found

    def test_many_in_one_file_say_what_the_json_says(self):
        wanted = self.variety("h")
        for compiler in COMPILERS:
            found = self.compiled(compiler, {name: name.replace(".h", "_colliders") for name in wanted})
            for name, level in zip(wanted, found, strict=True):
                self.assertEqual(level, wanted[name], f"{compiler} {name}")

    def test_an_empty_one_compiles_alone_and_beside_the_library(self):
        self.program("export", self.write("a.tmx", make.tmx(["."])), "-o", "a.h")
        for compiler in COMPILERS:
            self.run_tool(*compiler, *WARNINGS, "-c", "a.h", "-o", "a.o")
            self.run_tool(*compiler, *WARNINGS, "-include", ROOT / "src/tmxcollider.h", "-c", "a.h",
                          "-o", "a.o")

    def test_any_bytes_stay_text(self):
        for name, text in self.any_bytes("c", "h").items():
            self.assertTrue(self.read(name).isascii())
            self.assert_named(*self.compiled(COMPILERS[0], {name: "map_colliders"}), text)

    def test_names_come_from_the_file(self):
        levels = {"out/1-1.h": "map_1_1_colliders", "int.h": "int_colliders",
                  "__Big  cave_.h": "Big_cave_colliders", "town.colliders.h": "town_colliders",
                  "森.h": "u68ee_colliders", "café 2.hpp": "cafu00e9_2_colliders", "+.h": "map_colliders"}
        name = self.write("a.tmx", make.tmx(["#"]))
        for target in levels:
            self.program("export", name, "-o", target)
        self.assertEqual(self.compiled(COMPILERS[2], levels), [self.export(name)] * len(levels))

    def test_two_levels_of_one_name_do_not_pass_for_each_other(self):
        for folder, rows in [("one", ["#."]), ("two", [".#"])]:
            self.program("export", self.write("a.tmx", make.tmx(rows)), "-o", f"{folder}/a.h")
        result = subprocess.run(["cc", "-fsyntax-only", "-include", "one/a.h", "-xc", "two/a.h"],
                                cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertRegex(result.stderr, "redefinition of .a_colliders")


class Csv(FormatCase):
    def assert_says(self, field, value):
        if isinstance(value, str):
            self.assertNotRegex(field, r"^\s*[-=+@＝－＋＠]")
            self.assertEqual(field.removeprefix("'"), value)
        else:
            self.assertEqual(json.loads(field), value)

    def rows(self, name):
        return list(csv.DictReader(io.StringIO(self.read(name), newline=""), strict=True))

    def test_it_says_what_the_json_says(self):
        for name, colliders in self.variety("csv").items():
            for found, wanted in zip(self.rows(name), csv_rows(colliders), strict=True):
                self.assertEqual({key for key, field in found.items() if field != ""}, set(wanted), name)
                for key, value in wanted.items():
                    self.assert_says(found[key], value)

    def test_any_bytes_stay_text(self):
        for name, text in self.any_bytes("csv", "csv").items():
            (row,) = self.rows(name)
            for key in ("building", "material", f"properties.{text}"):
                self.assert_says(row[key], text)

    def test_negative_numbers_stay_numbers_and_ids_stay_text(self):
        name = self.write("a.tmx", make.tmx(make.tiles(["#"], chunks=[(-3, -2, ["#"])])))
        self.assertRegex(self.program("export", name, "--format=csv").stdout,
                         re.escape("\n\"'-3,-2\",box,\"default\",-2.5,-1.5,0.5,0.5,,-3,-2,1,1,"))


class Labels(Case):
    def labels(self, document, *arguments):
        return self.built(document, "--format=labels", *arguments)

    def test_each_cell_has_the_label_of_its_building(self):
        rng = random.Random(1)
        for turn in range(40):
            rows = make.random_rows(rng, rng.randint(1, 70), rng.randint(1, 6))
            chunks = [(rng.randint(-99, 99), top, rows) for top in (-7, 3)] if turn % 2 else None
            document = make.tmj(make.tiles(rows, chunks=chunks))
            options = rng.choice([[], ["--connectivity=8"]])
            colliders = self.built(document, *options)
            found = self.labels(document, *options, *rng.choice(OPTIONS))
            self.assertEqual([len(row) for row in found["rows"]], [found["width"]] * found["height"])
            self.assertEqual(found["map"], colliders["map"])
            self.assertEqual(found["buildings"], [
                {"label": label, **{key: building[key] for key in ("id", "cellCount", "bounds")}}
                for label, building in enumerate(colliders["buildings"], 1)])
            self.assertEqual(
                {(found["x"] + x, found["y"] + y): label for y, row in enumerate(found["rows"])
                 for x, label in enumerate(row) if label},
                {(left + x, top + y): label for label, building in enumerate(colliders["buildings"], 1)
                 for left, top, width, height in (box["cells"] for box in building["boxes"])
                 for x in range(width) for y in range(height)})

    def test_a_finite_map_is_whole_and_an_infinite_one_is_cropped(self):
        def grid(layer):
            found = self.labels(make.tmj(layer))
            return found["x"], found["y"], found["rows"]

        self.assertEqual(grid(["...", ".#."]), (0, 0, [[0, 0, 0], [0, 1, 0]]))
        self.assertEqual(grid(make.tiles([".#"], x=2, y=-1)), (0, -1, [[0, 0, 0, 1], [0, 0, 0, 0]]))
        self.assertEqual(grid(make.tiles(["."], chunks=[(-5, 9, ["....", ".#.#"])])), (-4, 10, [[1, 0, 2]]))
        self.assertEqual(grid(make.tiles(["."], chunks=[(-5, 9, ["."])])), (0, 0, []))

    def test_shifted_layers_tile_shapes_and_objects(self):
        slope = make.tile(make.polygon(0, 0, [(0, 16), (16, 0), (16, 16)]))
        document = make.tmj(make.tiles([[0, 1, 2, 0]]), make.tiles(["##.."], offsetx=3),
                            make.objects("Props", make.box(48, 0, 16, 16, id=1)),
                            tilesets=[make.tileset(make.tile(), slope)])
        found = self.labels(document, "--objects=Props")
        self.assertEqual(found["rows"], [[1, 1, 2, 0]])
        self.assertEqual([building["id"] for building in found["buildings"]], ["0,0", "1,0"])

    def test_a_grid_that_is_too_large_is_refused(self):
        for x, y, limit in [(10 ** 6, 0, "65536 cells a side"), (10 ** 6, 10 ** 6, "65536 cells a side"),
                            (9000, 9000, "67108864 cells")]:
            layer = make.tiles(["#"], chunks=[(-1, 0, ["#"]), (x, y, ["#"])])
            self.refused(3, rf"a.labels.json: .* {x + 2}x{y + 1} cells from -1,0, .* is {limit}; erase",
                         "export", self.write("a.tmx", make.tmx(layer)), "-o", "a.labels.json")
        widest = make.tmx(make.tiles(["#"], x=-5), width=2 ** 31 - 1)
        self.refused(3, "a.tmx: .* 2147483647x1 cells", "export", self.write("a.tmx", widest),
                     "--format=labels")
