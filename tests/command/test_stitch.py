"""--stitch: the maps of a world as one."""

import json
import random
import re

import engines
import mapmaker as make
from images import Image
from support import ROOT, Case, area, covered, every, extents, points, rects
from test_formats import COMPILERS, HELPERS, WARNINGS, FormatCase, from_lua
from test_schemas import COLLIDERS, SchemaCase, closed
from test_watch import Watcher

SLOPE = make.polygon(0, 0, [(0, 16), (16, 0), (16, 16)])
TILES = [make.tile(), make.tile(friction=0.1), make.tile(SLOPE),
         make.tile(make.box(0, 0, 16, 4), oneway=True), make.tile(sensor=True), make.tile(category=2),
         make.tile(make.box(2, 2, 11, 11, ellipse=True)), make.tile(oneway="left")]
LAYOUTS = [{"orientation": "orthogonal"}, {"orientation": "isometric"},
           {"orientation": "oblique", "skewx": 4},
           *({"orientation": kind, "hexsidelength": side, "staggeraxis": axis, "staggerindex": index}
             for kind, side in [("staggered", 0), ("hexagonal", 6)] for axis in "xy"
             for index in ("odd", "even"))]


def world(*maps):
    return {"type": "world", "maps": [{"fileName": name, "x": x, "y": y} for name, x, y in maps]}


def part_of(layout, x, y, height):
    """The header and the place of a map of 16-pixel tiles whose cell 0,0 is the cell x,y of `layout`."""
    if layout["orientation"] == "isometric":
        return layout, (x - y - height) * 8, (x + y) * 8
    if "staggeraxis" not in layout:
        return layout, x * 16 + y * layout.get("skewx", 0), y * 16
    step = 8 + layout["hexsidelength"] // 2
    has_columns = layout["staggeraxis"] == "x"
    if (x if has_columns else y) % 2:
        layout = {**layout, "staggerindex": "even" if layout["staggerindex"] == "odd" else "odd"}
    return (layout, x * step, y * 16) if has_columns else (layout, x * 16, y * step)


class Worlds(Case):
    def write_world(self, *maps, name="w.world"):
        """Each map is its rows or its document, and its place. They are called a.tmj, b.tmj and so on."""
        return self.write(name, world(*(
            (self.write(f"{letter}.tmj", make.tmj(item) if isinstance(item, list) else item), x, y)
            for letter, (item, x, y) in zip("abcdefgh", maps))))

    def stitched(self, *arguments):
        result = self.program("export", "w.world", "--stitch", *arguments)
        self.said = result.stderr
        return json.loads(result.stdout)


class Joining(Worlds):
    def cut_up(self, rng, name):
        """Writes a random infinite map, and a world of its parts."""
        layout = rng.choice(LAYOUTS)
        width, height = rng.choice([(70, 3), (9, 8)])
        left, top = rng.randint(-70, 70), rng.randint(-9, 9)
        offsets = [(0, 0), rng.choice([(0, 0), (5, -3.5), (16, 0)])]
        grids = [[[rng.randint(1, len(TILES)) if rng.random() < 0.3 else int(rng.random() < density)
                   for _ in range(width)] for _ in range(height)] for density in (0.6, 0.1)]

        def document(header, x, y, across, down, chunk_at):
            order = rng.sample(range(len(TILES)), len(TILES))  # So that gids and materials differ.
            layers = []
            for grid, (offset_x, offset_y) in zip(grids, offsets):
                rows = [[gid and order.index(gid - 1) + 1 for gid in row[x:across]] for row in grid[y:down]]
                layers.append(make.tiles(rows, chunks=chunk_at and [(*chunk_at, rows)], offsetx=offset_x,
                                         offsety=offset_y))
            return make.tmj(*layers, tilesets=[make.tileset(*(TILES[at] for at in order))], **header)

        self.write(f"whole/{name}.tmj",
                   document({**layout, "width": 0, "height": 0}, 0, 0, width, height, (left, top)))
        columns = [0, *sorted(rng.sample(range(1, width), 2)), width]
        rows = [0, rng.randrange(1, height), height]
        parts = []
        for x, across in zip(columns, columns[1:]):
            for y, down in zip(rows, rows[1:]):
                chunk_at = rng.choice([None, None, (rng.randint(-5, 5), rng.randint(-5, 5))])
                first_x, first_y = chunk_at or (0, 0)
                header, *place = part_of(layout, left + x - first_x, top + y - first_y, down - y)
                self.write(f"parts/{name}-{x}-{y}.tmj", document(header, x, y, across, down, chunk_at))
                parts.append((f"{name}-{x}-{y}.tmj", *place))
        rng.shuffle(parts)
        return self.write(f"parts/{name}.world", world(*parts))

    def test_a_map_that_is_cut_into_parts_gives_the_shapes_of_the_whole(self):
        rng = random.Random(1)
        worlds = [self.cut_up(rng, number) for number in range(40)]
        for flags in ([], ["--shape=chains", "--y-up", "--connectivity=8"],
                      ["--shape=polygons", "--separate=@property:friction"]):
            self.program("export", "whole", *flags, "-o", "out/whole/{name}.json")
            said = self.program("export", "--stitch", *worlds, *flags, "-o", "out/parts/{name}.json").stderr
            self.assertNotIn("grid", said)
            for number in range(len(worlds)):
                whole, parts = (json.loads(self.read(f"out/{kind}/{number}.json"))
                                for kind in ("whole", "parts"))
                self.assertEqual(len(parts.pop("maps")), 6)
                self.assertEqual(parts["map"], whole["map"])
                for found, wanted in zip(shapes_of(parts), shapes_of(whole), strict=True):
                    self.assertEqual(found, wanted, f"world {number} with {flags}")

    def test_two_maps_give_one_loop(self):
        self.write_world((["##"], 0, 0), (["##"], 32, 0))
        file = self.stitched("--shape=chains", "--ppm=1")
        self.assertEqual([points(chain) for chain in every(file, "chains")],
                         [[(0, 0), (64, 0), (64, 16), (0, 16)]])
        self.assertEqual(file["maps"],
                         [{"file": "a.tmj", "x": 0, "y": 0}, {"file": "b.tmj", "x": 32, "y": 0}])
        self.assertEqual(file["map"], {"orientation": "orthogonal", "width": 0, "height": 0, "tileWidth": 16,
                                       "tileHeight": 16, "infinite": True})
        self.assertEqual(self.said, "w.world: 4 cells, 1 building, 1 chain from 2 maps\n")

    def test_a_later_map_wins_a_cell_as_a_higher_layer_does(self):
        def of(*gids):
            return make.tmj([gids], tilesets=[make.tileset(*TILES)])

        self.write_world((of(1, 1, 3, 1), 0, 0), (of(2, 2, 5), 16, 0), (of(1), 16, 0), (of(1), 64, 0))
        layers = [[[1, 1, 3, 1, 0]], [[0, 2, 2, 5, 0]], [[0, 1, 0, 0, 1]]]
        layered = self.built(make.tmj(*layers, tilesets=[make.tileset(*TILES)]))
        file = self.stitched()
        self.assertEqual((file["materials"], file["buildings"]), (layered["materials"], layered["buildings"]))

    def test_hexagons_of_one_stagger_index_join_half_a_cell_along(self):
        row = make.tmj(["##"], **LAYOUTS[-2])
        self.write_world((row, 0, 0), (row, -8, 11), (row, 8, -11))
        file = self.stitched()
        self.assertEqual([(item["id"], item["bounds"]) for item in file["buildings"]],
                         [("0,-1", [-1, -1, 3, 3])])
        self.assertNotIn("hint", self.said)

    def test_maps_that_share_a_grid_off_the_origin_join(self):
        for size in (16, 24, 10):
            row = make.tmj(["##"], tilewidth=size)
            self.write_world(*((row, size // 2 + 2 * size * step, 3) for step in range(-3, 4)))
            self.assertEqual(extents(self.stitched("--ppm=1")), [(size // 2 - 6 * size, 3, 14 * size, 16)])
            self.assertNotIn("hint", self.said)

    def test_a_map_off_the_grid_is_placed_with_a_hint(self):
        self.write_world((["#"], 37, 0), (["#"], 0, 0), (["#"], 16, 0))
        self.assertEqual(extents(self.stitched("--ppm=1")), [(0, 0, 32, 16), (37, 0, 16, 16)])
        self.assertRegex(self.said, "^w.world: hint: a.tmj lies 5,0 pixels off the grid of c.tmj, so")

    def test_a_map_with_other_cells_keeps_its_shapes(self):
        for header in ({"tilewidth": 32}, *LAYOUTS[1:3], LAYOUTS[3], LAYOUTS[-1]):
            other = make.tmj([[1, 1, 0, 0, 2], [1, 1, 3, 0, 0]], tilesets=[make.tileset(*TILES)], **header)
            self.write_world((other, 100, -50), (["#"], 0, 0), (["#"], 16, 0))
            for shape in ("boxes", "polygons", "chains"):
                flags = ["--ppm=16", "--shape", shape]
                file, own = self.stitched(*flags), self.export("a.tmj", *flags)
                self.assertRegex(self.said, r"hint: the cells of a.tmj \(\w+, \d+x16\) differ from those of")
                self.assertEqual(rects({"buildings": file["buildings"][:-1]}), [])
                self.assertEqual(file["buildings"].pop()["cellCount"], 2)
                self.assertEqual(len(file["buildings"]), len(own["buildings"]))
                (found, found_at), (wanted, wanted_at) = spread(file), spread(own)
                self.assertAlmostEqual(found, wanted, 3)
                self.assertEqual(found_at, [wanted_at[0] + 6.25, wanted_at[1] - 3.125])

    def test_the_border_runs_around_the_world_and_not_between_its_maps(self):
        self.write_world((["..", ".."], 0, 0), (["." * 70], 32, 16), (["#"], 0, 32))
        rows = ["####" + "." * 70, "#..#" + "#" * 70, "#..." + "." * 69 + "#", "#" * 74, "###"]
        self.assertEqual(covered(self.stitched("--border=all")), make.solid_cells(rows, -1, -1))
        for layout in LAYOUTS:
            header, *place = part_of(layout, 4, 0, 0)
            self.write_world((make.tmj(["...."] * 4, **layout), 0, 0),
                             (make.tmj(["..."] * 4, **header), *place))
            self.write("whole.tmj", make.tmj(["......."] * 4, **layout))
            files = self.stitched("--border=all"), self.export("whole.tmj", "--border=all")
            self.assertEqual(*([item["cellCount"] for item in file["buildings"]] for file in files), layout)

    def test_objects_of_different_maps_stay_apart(self):
        room = make.tmj(make.objects("Collision", make.box(0, 0, 20, 8, id=7), offsetx=1))
        self.write_world((room, 0, 0), (room, 160, -32))
        file = self.stitched("--ppm=1")
        self.assertEqual([(item["id"], item["bounds"]) for item in file["buildings"]],
                         [("object:7", [0, 0, 2, 1]), ("object:7#2", [10, -2, 2, 1])])
        self.assertEqual(extents(file), [(1, 0, 20, 8), (161, -32, 20, 8)])

    def test_patterns_place_their_maps(self):
        for name in ("m_-1_0.tmx", "m_0_0.tmx", "m_01_2.tmx"):
            self.write(name, make.tmx(["##"]))
        self.write("w.world", {**world(("m_0_0.tmx", 16, -16)), "patterns": [
            {"regexp": r"m_(-?\d+)_(\d+)", "multiplierX": 32, "multiplierY": 48,
             "offsetX": 16, "offsetY": -16}]})
        file = self.stitched()
        self.assertEqual(rects(file), [[-1, -1, 4, 1], [3, 5, 2, 1]])
        self.assertEqual([item["file"] for item in file["maps"]], ["m_0_0.tmx", "m_-1_0.tmx", "m_01_2.tmx"])

    def test_each_map_chooses_what_is_solid_and_the_world_the_shapes(self):
        self.write("tmxcollider.json", {"ppm": 8, "merge": "none"})
        self.write("rooms/tmxcollider.json", {"layer": ["Walls"], "ppm": 99, "shape": "chains"})
        self.write("rooms/b.tmj", make.tmj([".#"], make.tiles(["#."], "Walls")))
        self.write("w.world", world((self.write("a.tmj", make.tmj(["#"])), 0, 0), ("rooms/b.tmj", 16, 0)))
        self.assertEqual(extents(self.stitched()), [(0, 0, 2, 2), (2, 0, 2, 2)])

    def test_a_body_crosses_from_map_to_map_without_a_snag(self):
        floors = [(["....", "####", "##.#"], 64 * step, 0) for step in range(8)]
        self.write_world(*floors)
        bodies = [{"x": x, "y": 0.59, "size": 0.8, "vx": speed, "driven": True, "settle": 10,
                   "steps": int(28 / abs(speed) * 60)} for x, speed in [(1, 2), (1, 5), (31, -2), (31, -5)]]
        apart = self.stitched("--shape=polygons")
        apart["buildings"] = [
            {**building, "boxes": [{**box, "cx": box["cx"] + 4 * step} for box in building["boxes"]]}
            for building in self.export("a.tmj")["buildings"] for step in range(8)]
        self.write("apart.json", apart)
        snags = 0
        for engine in engines.each(self):
            for shape in ("boxes", "polygons", "chains"):
                self.program("export", "w.world", "--stitch", "--shape", shape, "-o", "world.json")
                for body, report in zip(bodies, engine.move(self.folder / "world.json", bodies, 20)):
                    self.assertGreater(report["slowest"], 0.9, (engine.name, shape))
                    self.assertAlmostEqual(abs(report["path"][-1][0] - body["x"]), 28, delta=0.5)
            reports = engine.move(self.folder / "apart.json", bodies, 20)
            snags += sum(report["slowest"] < 0.5 for report in reports)
        self.assertTrue(snags, "side by side, the same maps must catch a body")

    def test_the_worlds_of_the_corpus_keep_every_cell(self):
        for name, flags in [("bevy_ecs_tiled/assets/worlds/orthogonal.world", ["--layer=*", "--full-cells"]),
                            ("tmwa-client-data/maps/1.world", []), ("tmwa-client-data/maps/2.world", []),
                            ("Tuxemon/mods/tuxemon/maps/normal.world", ["--detect=all", "--allow-empty"])]:
            path = self.corpus() / name
            listed = json.loads(path.read_bytes())["maps"]
            there = [(path.parent / item["fileName"], item["x"], item["y"]) for item in listed
                     if (path.parent / item["fileName"]).exists()]
            self.write("w.world", world(*((str(file), x, y) for file, x, y in there)))
            self.program("export", "w.world", *flags, "--ppm=1", "-o", "out/{name}.json")
            wanted = set()
            for file, x, y in there:
                wanted |= squares(json.loads(self.read(f"out/{file.stem}.json")), x, y)
            self.assertTrue(wanted, name)
            self.assertTrue(squares(self.stitched(*flags, "--ppm=1"), 0, 0) == wanted, name)


def shapes_of(file):
    """Each shape with its building, whatever the order of materials and of layers that share a cell."""
    def named(key, value):
        return file["materials"][value] if key == "material" else (
            [file["materials"][index] for index in value] if key == "materials" else value)

    return sorted(json.dumps([building["id"].split("#")[0], building["cellCount"], building["bounds"],
                              {key: named(key, value) for key, value in shape.items()}])
                  for building in file["buildings"]
                  for shape in every({"buildings": [building]}, "boxes", "polygons", "circles", "chains"))


def spread(file):
    """The area of the boxes, polygons and loops, and the top-left corner of their bounds."""
    outlines = [points(shape) for shape in every(file, "polygons", "chains")]
    outlines += [[(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
                 for x, y, width, height in extents(file)]
    corners = [point for line in outlines for point in line]
    return sum(map(area, outlines)), [min(values) for values in zip(*corners)]


def squares(file, right, down):
    """The top-left corners, in pixels, of the tiles that begin in a box."""
    size = file["map"]["tileWidth"]
    return {(left + right + x, top + down + y) for left, top, width, height in extents(file)
            for x in range(0, int(width), size) for y in range(0, int(height), size)}


class Outputs(Worlds, FormatCase, SchemaCase):
    NAME = 'é "1" ]]*.tmj'

    def setUp(self):
        super().setUp()
        self.write("w.world", world((self.write(self.NAME, make.tmj(["#.", "##"])), -32, 0),
                                    (self.write("b.tmj", make.tmj(["#"])), 0, 16)))
        self.file = self.stitched()

    def test_the_schema_describes_the_maps(self):
        self.write("closed.json", closed(json.loads(COLLIDERS.read_bytes())))
        self.assertEqual(self.faults("closed.json", [self.file]), [[]])

    def test_lua_and_the_labels_list_the_maps(self):
        self.program("export", "w.world", "--stitch", "-o", "{name}.lua")
        self.assertEqual(from_lua(*self.printed("luajit", HELPERS / "print_table.lua", "w.lua")), self.file)
        labels = self.stitched("--format=labels")
        self.assertEqual((labels["maps"], labels["x"], labels["rows"]),
                         (self.file["maps"], -2, [[1, 0, 0], [1, 1, 1]]))

    def test_a_header_lists_the_maps(self):
        for name in ("one.h", "two.h"):
            self.program("export", "w.world", "--stitch", "-o", name)
        self.write("main.c", '#include <stdio.h>\n#include "one.h"\n#include "two.h"\nint main(void) {\n'
                   "for (size_t i = 0; i < two_colliders_map_count; i++)\n"
                   'printf("%s %g\\n", one_colliders_maps[i].file, one_colliders_maps[i].x);\n}\n')
        for compiler in COMPILERS[::2]:
            self.run_tool(*compiler, *WARNINGS, "main.c", "-o", "main")
            self.assertEqual(self.run_tool(self.folder / "main").decode(), f"{self.NAME} -32\nb.tmj 0\n")

    def test_info_counts_the_whole(self):
        report = json.loads(self.program("info", "w.world", "--stitch", "--json").stdout)
        self.assertEqual((report["maps"], report["cellCount"], report["buildingCount"], report["boxCount"]),
                         (self.file["maps"], 4, 1, 2))
        self.assertRegex(self.program("info", "w.world", "--stitch").stdout,
                         r'(?s)^w.world: orthogonal, infinite.*\nMaps\n.*  b.tmj +at 0,16: layer .*'
                         "1 building, 2 boxes from 2 maps")

    def test_the_picture_is_that_of_the_whole_map(self):
        self.write("town.png", (ROOT / "maps/town.png").read_bytes())
        self.write("town.tsx", (ROOT / "maps/town.tsx").read_bytes())
        rng = random.Random(1)
        art = [[rng.randint(1, 12) for _ in range(40)] for _ in range(4)]
        solid = make.random_rows(rng, 40, 4)

        def between(left, right):
            return make.tmj(make.tiles([row[left:right] for row in art], "Art"),
                            make.tiles([row[left:right] for row in solid], visible=False),
                            tilesets=[{"firstgid": 1, "source": "town.tsx"}])

        self.write_world((between(0, 13), -64, 32), (between(13, 40), 144, 32))
        self.program("preview", "w.world", "--stitch", "--scale=1", "-o", "parts.png")
        self.program("preview", self.write("whole.tmj", between(0, 40)), "--scale=1", "-o", "whole.png")
        parts, whole = (Image.read(self.folder / name) for name in ("parts.png", "whole.png"))
        below_heading = (0, 60, whole.width, whole.height - 60)
        self.assertTrue(parts.part(*below_heading).data == whole.part(*below_heading).data)
        self.refused(2, "an image that a map uses", "preview", "w.world", "--stitch", "-o", "town.png")


class Runs(Worlds, Watcher):
    def test_check_and_the_depfile_cover_the_world_and_its_maps(self):
        self.write_world((["#"], 0, 0), (["#"], 16, 0))
        line = ["export", "w.world", "--stitch", "-o", "w.json"]
        self.program(*line, "--depfile", "w.d")
        self.assertEqual(self.read("w.d").split("\n\n")[0].replace("\\", "").split(),
                         ["w.json:", "w.world", "a.tmj", "b.tmj"])
        self.program(*line, "--check")
        self.edit("w.world", '"x": 16', '"x": 32')
        self.refused(1, "export.* --stitch", *line, "--check")

    def test_watching_follows_maps_places_and_patterns(self):
        self.write("m0_0.tmx", make.tmx(["#"]))
        pattern = {"regexp": r"^m(\d)_(\d)", "multiplierX": 16}
        self.write("w.world", {"patterns": [pattern]})
        self.watch("export", "w.world", "--stitch", "-o", "w.json")
        self.save("m1_0.tmx", make.tmx(["#"]))
        self.says("2 cells, 1 building")
        self.save("m1_0.tmx", make.tmx(["##"]))
        self.says("3 cells, 1 building")
        self.save("w.world", {"patterns": [{**pattern, "multiplierX": 32}]})
        self.says("3 cells, 2 buildings")
        self.end()

    def test_strict_heeds_any_map_and_a_rule_need_match_in_one(self):
        self.write_world(([[1]], 0, 0), ([[2]], 16, 0), ([[1]], 32, 0))
        self.assertEqual(len(self.stitched("--material=ice=1", "--strict")["materials"]), 2)
        self.assertNotIn("warning", self.said)
        self.stitched("--material=ice=5")
        self.assertEqual(self.said.count("warning"), 1)
        self.refused(3, "nothing is written", "export", "w.world", "--stitch", "--material=ice=5", "--strict")
        self.write("a.tmj", make.tmj(["#"], tilesets=[make.tileset(make.tile(friction="slick"))]))
        self.refused(3, "(?s)a.tmj.*warning.*w.world: it has 1 warning",
                     "export", "w.world", "--stitch", "--strict")

    def test_a_world_that_lacks_a_map_is_not_written_unless_that_is_excluded(self):
        self.write_world((["#"], 0, 0), (["#"], 16, 0))
        line = ["export", "w.world", "--stitch", "-o", "w.json"]
        self.write("b.tmj", "{")
        self.refused(3, "b.tmj:1", *line)
        (self.folder / "b.tmj").unlink()
        self.refused(3, "its map b.tmj is missing", *line)
        self.assertEqual(len(self.stitched("--exclude=b.*")["maps"]), 1)

    def test_wrong_usage(self):
        self.write_world((["#"], 0, 0))
        for name in ("a.tmj", "."):
            self.refused(2, "this is no world; name a .world file", "export", name, "--stitch")
        self.refused(2, "--stitch takes a .world", "info", "-", "--stitch")
        self.refused(2, "--stitch", "update", "w.world", "--stitch")
        self.refused(2, "a Tiled map", "export", "w.world", "--stitch", "-o", "a.tmj")
        self.refused(3, "no Tiled map is in this world", "export", self.write("e.world", world()), "--stitch")

    def test_limits_hold_for_the_whole(self):
        def filters(first):
            tiles = [make.tile(category=first + number) for number in range(600)]
            return make.tmj([range(1, 601)], tilesets=[make.tileset(*tiles)])

        far = make.tmj(make.tiles(["#"], chunks=[(999999000, 0, ["#"])]))
        for maps, words in [([(["#"], "left", 0)], "the place of a.tmj is not given in numbers"),
                            ([(["#"], 0, -1e9)], "a.tmj lies 1000000000 pixels or more"),
                            ([(far, 16000, 0)], "a.tmj has cells that are 1000000000 or more"),
                            ([(filters(1), 0, 0), (filters(601), 0, 16)], "limit of 1000 pairs")]:
            self.refused(3, "w.world: .*" + re.escape(words), "export", self.write_world(*maps), "--stitch")
        self.write("w.world", world(*(("a.tmj", 0, y) for y in range(10001))))
        self.refused(3, "10001 maps, over the limit of 10000", "export", "w.world", "--stitch")
