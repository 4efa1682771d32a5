"""The real Box2D takes the exported boxes, and is solid just where the map is."""

import random
import subprocess
from xml.etree import ElementTree

import mapmaker as make
from support import BUILD, ROOT, Case

QUERY = BUILD / "tests" / "box2d_query"


class Box2D(Case):
    def hits(self, points, *arguments):
        """For each point, the buildings of the fixtures that hold it."""
        if not QUERY.exists():
            self.skipTest("Box2D is not installed")
        self.program("export", *arguments, "-o", "out.json")
        result = subprocess.run([QUERY, self.folder / "out.json"], capture_output=True, text=True,
                                input="".join(f"{x} {y}\n" for x, y in points), check=True)
        return [line.split() for line in result.stdout.splitlines()]

    def check_csv_map(self, path):
        layer = ElementTree.parse(path).find("layer[@name='Collision']")
        width = int(layer.get("width"))
        solid = [int(int(gid) > 0) for gid in layer.findtext("data").split(",")]
        centres = [(at % width + 0.5, at // width + 0.5) for at in range(len(solid))]
        self.assertEqual([len(ids) for ids in self.hits(centres, path, "--full-cells")], solid)

    def test_every_cell_centre_for_each_merge_unit_and_axis(self):
        rows = make.random_rows(random.Random(1), 70, 30, 0.6)
        name = self.write("a.tmx", make.tmx(make.tiles(rows, offsetx=11, offsety=-7.5), tileheight=10))
        for merge, ppm, y_up in [("horizontal", 16, False), ("vertical", 30, True), ("best", 1, True),
                                 ("none", 100, False)]:
            pixels = [(x * 16 + 8 + 11, y * 10 + 5 - 7.5) for y in range(30) for x in range(70)]
            points = [(x / ppm, (300 - y if y_up else y) / ppm) for x, y in pixels]
            found = self.hits(points, name, f"--merge={merge}", f"--ppm={ppm}", f"--y-up={y_up}")
            self.assertEqual([len(ids) for ids in found], make.gids(rows))

    def test_each_body_is_its_building(self):
        name = self.write("a.tmx", make.tmx([".#.#", "##.."]))
        self.assertEqual(self.hits([(0.5, 1.5), (3.5, 0.5), (2.5, 0.5)], name), [["1,0"], ["3,0"], []])

    def test_the_sample_town(self):
        self.check_csv_map(ROOT / "maps/town.tmx")

    def test_a_real_map(self):
        self.check_csv_map(self.corpus() / "tmwa-client-data/maps/001-1.tmx")
