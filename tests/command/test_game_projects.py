"""For each game of the corpus, its project file in tests/games gives what the game takes for solid."""

import csv
import json
import re
import shutil
import subprocess

from mapreader import Map, properties
from support import ROOT, Case, area, every, points

GAMES = ROOT / "tests/games"


def named(*names):
    return lambda layer: layer.get("name") in names


def is_visible(layer):
    return layer.get("visible", True)


def collides(tile):
    return tile.properties.get("collides") == "true"


def marker(tile):
    """In Flare's maps. A few cells of the layer have other tiles, which stay solid."""
    return ["wall", "low"][tile.id % 2] if "collision" in tile.tileset and tile.id < 4 else "default"


def marked_cells(grid):
    """The cells of a file of labels or of a grid that are not 0, with their values."""
    return {(grid["x"] + x, grid["y"] + y): value for y, row in enumerate(grid["rows"])
            for x, value in enumerate(row) if value}


def object_ids(colliders):
    return sorted(int(building["id"][len("object:"):]) for building in colliders["buildings"]
                  if building["id"].startswith("object:"))


class GameProjects(Case):
    def copy(self, game):
        shutil.copytree(self.corpus() / game, self.folder / game, copy_function=shutil.copyfile)
        subprocess.run(["chmod", "-R", "u+w", self.folder / game], check=True)
        shutil.copy(GAMES / f"{game}.json", self.folder / game / "tmxcollider.json")

    def build(self, game, count):
        """For each map: the map, its files in the order of the outputs, and the cells of its buildings."""
        self.copy(game)
        project = json.loads(self.read(f"{game}/tmxcollider.json"))
        project["outputs"].append({"to": "labels/{path}.{ext}", "format": "labels"})
        self.write(f"{game}/tmxcollider.json", project)
        said = self.program("build", game, "--diagnostics=json").stderr
        summaries = [line for line in map(json.loads, said.splitlines()) if line["code"] == "summary"]
        self.assertEqual(len(summaries), count)
        for line in summaries:
            *files, labels = (json.loads(self.read(name))
                              for name in re.findall("; wrote ([^;]*)", line["message"]))
            yield Map(self.folder / line["file"]), files, set(marked_cells(labels))

    def counted(self, source, layer):
        """The row of expected.tsv."""
        with open(self.corpus() / "expected.tsv", encoding="utf-8", newline="") as file:
            row, = [row for row in csv.DictReader(file, delimiter="\t")
                    if (self.folder / row["map"], row["layer"]) == (source.path, layer)]
        return row

    def same(self, source, found, expected):
        self.assertFalse(sorted(found ^ expected)[:10], source.path)

    def check_cells(self, game, count, takes_layer, takes_tile=lambda tile: True):
        total = 0
        for source, _, cells in self.build(game, count):
            self.same(source, cells, {cell for cell, tile in source.cells(takes_layer) if takes_tile(tile)})
            total += len(cells)
        self.assertGreater(total, 0)

    def test_every_game_has_a_file(self):
        self.assertEqual({path.stem for path in GAMES.iterdir()},
                         {path.name for path in self.corpus().iterdir() if path.is_dir()})

    def test_the_mana_world(self):
        walkable = 0
        for source, (colliders, grid), cells in self.build("tmwa-client-data", 50):
            painted = dict(source.cells(named("Collision")))
            self.same(source, cells, {cell for cell, tile in painted.items() if tile[:2] == ("collision", 1)})
            row = self.counted(source, "Collision")
            if len(cells) == int(row["cells"]):
                self.assertEqual((len(colliders["buildings"]), len(every(colliders, "boxes"))),
                                 (int(row["buildings4"]), int(row["horizontal"])))
            walkable += int(row["cells"]) - len(cells)
            border = 2 * (grid["map"]["width"] + grid["map"]["height"]) + 4
            self.assertEqual(sum(map(sum, grid["rows"])), len(cells) + border)
        self.assertGreater(walkable, 0)

    def check_flare(self, game, count):
        for source, (colliders,), cells in self.build(game, count):
            found = {((x + i, y + j), colliders["materials"][shape["material"]]["name"])
                     for shape in every(colliders, "boxes", "polygons")
                     for x, y, width, height in [shape["cells"]]
                     for i in range(width) for j in range(height)}
            self.same(source, found, {(cell, marker(tile))
                                      for cell, tile in source.cells(named("collision"))})
            self.assertEqual(len(cells), int(self.counted(source, "collision")["cells"]))

    def test_polymorphable(self):
        self.check_flare("polymorphable", 40)

    def test_flare(self):
        self.write("polymorphable/tmxcollider.json", (GAMES / "polymorphable.json").read_bytes())
        self.check_flare("flare-mod-noname", 33)

    def test_phaser(self):
        for source, (colliders,), cells in self.build("phaser-3-tilemap-blog-posts", 14):
            is_dungeon = "post-3" in source.path.parts
            self.same(source, cells, {cell for cell, tile in source.cells(lambda layer: True)
                                      if (tile.id not in (6, 7, 8, 26) if is_dungeon else collides(tile))})
            self.assertTrue(cells and (every(colliders, "polygons") or "post-5" not in source.path.parts))

    def test_workadventure(self):
        self.check_cells("map-starter-kit", 2, named("collisions"), collides)

    def test_arcade(self):
        self.check_cells("arcade", 16, named("Platforms", "Blocking Sprites"))

    def test_excalibur(self):
        self.check_cells("excalibur-tiled", 56, lambda layer: properties(layer).get("solid") == "true",
                         lambda tile: not tile.shapes or not all(shape.get("point") for shape in tile.shapes))

    def test_the_libraries(self):
        for game, count in [("rs-tiled", 1), ("pytiled_parser", 2), ("tmx", 5)]:
            self.check_cells(game, count, is_visible, lambda tile: tile.shapes)

    def test_bevy(self):
        objects = filtered = 0
        for source, (colliders, by_name), cells in self.build("bevy_ecs_tiled", 45):
            self.same(source, cells, {cell for cell, tile in source.cells(is_visible) if tile.shapes})
            walls = [thing for thing in source.objects(named("Collisions", "Colliders"))
                     if "point" not in thing]
            self.assertEqual(object_ids(colliders), sorted(int(thing["id"]) for thing in walls), source.path)
            has_name = any(shape.get("name") == "collision" for _, tile in source.cells(lambda layer: True)
                           for shape in tile.shapes)
            self.assertEqual(any(building["cellCount"] for building in by_name["buildings"]), has_name)
            objects, filtered = objects + len(walls), filtered + has_name
        self.assertTrue(objects and filtered)

    def test_dottiled(self):
        for source, (colliders,), cells in self.build("DotTiled", 2):
            walls = source.objects(named("Collisions"))
            self.assertEqual((object_ids(colliders), cells),
                             (sorted(int(thing["id"]) for thing in walls), set()))
            self.assertTrue(walls)

    def test_tuxemon(self):
        """Its walls lie on the grid, so their cells can be counted."""
        for source, (colliders, grid, joined), _ in self.build("Tuxemon", 60):
            things = source.objects(lambda layer: True)
            lines = [thing for thing in things if thing.get("type") == "collision-line"]
            walls = {int(thing["id"]): [round(float(thing.get(key, 0))) // 16
                                        for key in ("x", "y", "width", "height")]
                     for thing in things if thing.get("type") == "collision"}
            cells = {(x + i, y + j) for x, y, width, height in walls.values()
                     for i in range(width) for j in range(height)}
            self.assertEqual(object_ids(colliders), sorted(
                [*(number for number, wall in walls.items() if all(wall[2:])),
                 *(int(line["id"]) for line in lines)]))
            self.assertEqual(len(every(colliders, "chains")), len(lines))
            records = [building["object"] for building in colliders["buildings"]]
            self.assertEqual({record["id"]: properties(record) for record in records if record["properties"]},
                             {int(thing["id"]): properties(thing) for thing in things
                              if thing.get("type") == "collision" and properties(thing)})
            self.same(source, set(marked_cells(grid)),
                      {(x, y) for x, y in cells if 0 <= x < grid["width"] and 0 <= y < grid["height"]})
            areas = [4 * box["hw"] * box["hh"] for box in every(joined, "boxes")]
            areas += [area(points(shape)) for shape in every(joined, "polygons")]
            self.assertAlmostEqual(sum(areas), len(cells))
