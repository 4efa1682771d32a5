"""The format grid: the material at the centre of each cell."""

import json
import math
from xml.etree import ElementTree

import mapmaker as make
from mapmaker import box, polygon, properties, tile, tileset
from support import Case
from test_random_shapes import Areas, Level

RANKS = {"stone": 2, "ice": 2, "glass": 2, "ledge": 1, "water": 0}


def named(grid):
    """The name of the material of each cell that has one."""
    return {(x, y): grid["materials"][number - 1]["name"] for y, row in enumerate(grid["rows"], grid["y"])
            for x, number in enumerate(row, grid["x"]) if number}


def things(*items):
    return make.objects("Things", *({"id": number, **item} for number, item in enumerate(items, 1)))


class Grid(Case):
    def grid(self, document, *flags):
        return self.built(document, "--format=grid", *flags)

    def test_what_blocks_wins_over_one_way_and_that_over_sensors(self):
        layers = [make.tiles([row], properties=properties(**keys))
                  for row, keys in [("#....", {}), ("##...", {"oneway": True}), ("###..", {"sensor": True})]]
        for stack in (layers, layers[::-1]):
            self.assertEqual(named(self.grid(make.tmj(*stack))),
                             {(0, 0): "default", (1, 0): "oneway", (2, 0): "sensor"})

    def test_objects_count_where_they_cover_a_centre(self):
        document = make.tmj(["#....", "#....", "....."], things(
            box(0, 0, 32, 16, properties=properties(material="table")), box(32, 0, 7, 48),
            box(48, 16, 48, 48, ellipse=True), box(0, 16, 16, 16, properties=properties(sensor=True)),
            polygon(0, 40, [(0, 0), (32, 0)], "polyline")))
        others = dict.fromkeys([(0, 1), (3, 1), (4, 1), (3, 2), (4, 2)], "default")
        self.assertEqual(named(self.grid(document, "--objects=Things")),
                         {(0, 0): "table", (1, 0): "table", **others})
        self.assertIn("so it leaves out 1 line;", self.said)

    def test_half_a_tile_fills_its_cell(self):
        tiles = [tile(polygon(0, 0, [(0, 16), (16, 0), (16, 16)])), tile(box(0, 8, 16, 8)),
                 tile(box(0, 9, 16, 7))]
        self.assertEqual(self.grid(make.tmj([[1, 2, 3]], tilesets=[tileset(*tiles)]))["rows"], [[1, 1, 0]])

    def test_materials_are_those_of_the_collider_file_and_then_the_buried(self):
        document = make.tmj([[1, 1, 1], [1, 2, 1], [1, 3, 1]],
                            tilesets=[tileset(tile(), tile(material="ore"), tile(material="ice"))])
        for shape, names in [("boxes", ["default", "ore", "ice"]), ("chains", ["default", "ice", "ore"])]:
            found = self.grid(document, "--shape", shape, "--y-up")
            self.assertEqual([material["name"] for material in found["materials"]], names)
            self.assertEqual([named(found)[1, y] for y in range(3)], ["default", "ore", "ice"])
            listed = self.built(document, "--shape", shape, "--y-up")["materials"]
            self.assertEqual(found["materials"][:len(listed)], listed)

    def test_an_infinite_map_grows_to_hold_its_objects(self):
        document = make.tmj(make.tiles(["#"], chunks=[(-1, 0, ["#"])]), things(box(16, -16, 16, 16)))
        found = self.grid(document, "--objects=Things")
        self.assertEqual((found["x"], found["y"], found["rows"]), (-1, -1, [[0, 0, 1], [1, 0, 0]]))

    def test_borders_bridges_and_joined_objects(self):
        document = make.tmj(["###."], make.tiles([".#.."], "Dock"), things(box(48, 0, 16, 16)))
        found = self.grid(document, "--layer=Collision", "--clear=@layer:Dock", "--border=left,bottom",
                          "--objects=Things", "--join=@layer:Things")
        self.assertEqual((found["x"], found["y"], found["rows"]), (-1, 0, [[1, 1, 0, 1, 1], [1] * 5]))

    def test_what_is_too_large_is_refused(self):
        layer = make.tiles(["#"], chunks=[(0, 0, ["#"])])
        for item, words in [(box(2e6, 0, 16, 16), "125001x1 cells from 0,0"),
                            (box(0, 0, 1e7, 1e7), "1073741824 cells")]:
            self.refused(3, f"a.grid.json: .*{words}", "export",
                         self.write("a.tmx", make.tmx(layer, things(item))),
                         "--objects=Things", "-o", "a.grid.json")

    def test_random_levels_of_every_orientation_with_offsets(self):
        for seed in range(40):
            level = Level(seed)
            dx, dy = (0, 0) if seed % 3 else (level.rng.uniform(-40, 40), level.rng.uniform(-40, 40))
            for layer in level.document["layers"]:
                layer.update(offsetx=dx, offsety=dy)
            grid = self.export(self.write("a.tmj", level.document), *level.flags, "--format=grid")
            found, areas = named(grid), Areas(level.areas, 0.3)
            span = range(-12, 12) if any(level.corner) else range(level.SIZE)
            for cell in [(x, y) for x in span for y in span]:
                x, y = (sum(axis) / len(axis) for axis in zip(*level.cell(*cell)[0]))
                if not areas.bordering((x - dx, y - dy)):
                    names = [name for name, _ in areas.holding((x - dx, y - dy))]
                    best = [name for name in names if RANKS[name] == max(map(RANKS.get, names))]
                    self.assertIn(found.get(cell), best or [None], f"seed {seed}, cell {cell}")

    def test_tuxemon_has_the_cells_that_its_collision_rectangles_cover(self):
        maps = sorted(str(path.relative_to(self.corpus())) for path in self.corpus().glob("Tuxemon/**/*.tmx"))
        _, files = self.export_each(maps, "--object-class=collision", "--detect=none", "--format=grid")
        total = 0
        for name in maps:
            grid, expected = json.loads(files[name].read_bytes()), set()
            for item in ElementTree.parse(self.corpus() / name).iter("object"):
                if item.get("type", item.get("class")) == "collision":
                    x, y, width, height = (float(item.get(key, 0)) / 16
                                           for key in ("x", "y", "width", "height"))
                    expected |= {(column, row)
                                 for column in range(math.ceil(x - 0.5), math.floor(x + width + 0.5))
                                 for row in range(math.ceil(y - 0.5), math.floor(y + height + 0.5))
                                 if 0 <= column < grid["width"] and 0 <= row < grid["height"]}
            self.assertEqual(set(named(grid)), expected, name)
            total += len(expected)
        self.assertGreater(total, 10000)
