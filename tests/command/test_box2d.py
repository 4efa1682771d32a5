"""The real Box2D takes the exported shapes, and is solid just where the map is."""

import random
from xml.etree import ElementTree

import engines
import mapmaker as make
from support import ROOT, SAMPLES, Case


class Box2D(Case):
    def exported(self, *arguments):
        path = self.folder / f"{len(list(self.folder.glob('*.json')))}.json"
        self.program("export", *arguments, "-o", path)
        return path

    def check_counts(self, points, counts, *arguments):
        """So many shapes hold each point."""
        path = self.exported(*arguments)
        for engine in engines.each(self):
            self.assertEqual([len(ids) for ids in engine.query(path, points)], counts, engine.name)

    def check_csv_map(self, path):
        layer = ElementTree.parse(path).find("layer[@name='Collision']")
        width = int(layer.get("width"))
        solid = [int(int(gid) > 0) for gid in layer.findtext("data").split(",")]
        centres = [(at % width + 0.5, at // width + 0.5) for at in range(len(solid))]
        self.check_counts(centres, solid, path, "--full-cells")

    def test_every_cell_centre_for_each_merge_unit_and_axis(self):
        rows = make.random_rows(random.Random(1), 70, 30, 0.6)
        name = self.write("a.tmx", make.tmx(make.tiles(rows, offsetx=11, offsety=-7.5), tileheight=10))
        for merge, ppm, y_up in [("horizontal", 16, False), ("vertical", 30, True), ("best", 1, True),
                                 ("none", 100, False), ("optimal", 24, True)]:
            pixels = [(x * 16 + 8 + 11, y * 10 + 5 - 7.5) for y in range(30) for x in range(70)]
            points = [(x / ppm, (300 - y if y_up else y) / ppm) for x, y in pixels]
            self.check_counts(points, make.gids(rows), name, f"--merge={merge}", f"--ppm={ppm}",
                              f"--y-up={y_up}")

    def test_each_body_is_its_building(self):
        path = self.exported(self.write("a.tmx", make.tmx([".#.#", "##.."])))
        for engine in engines.each(self):
            self.assertEqual(engine.query(path, [(0.5, 1.5), (3.5, 0.5), (2.5, 0.5)]),
                             [["1,0"], ["3,0"], []])

    def test_the_sample_town(self):
        self.check_csv_map(ROOT / "maps/town.tmx")

    def test_a_real_map(self):
        self.check_csv_map(self.corpus() / "tmwa-client-data/maps/001-1.tmx")

    def check_accepted(self, shape):
        """Noise is full of holes, islands and cells that touch at a corner."""
        noise = self.write("a.tmx", make.tmx(make.random_rows(random.Random(2), 60, 40, 0.6)))
        engines.accept(self, [self.exported(name, *shape, *flags)
                              for name in [noise, *(ROOT / "maps" / sample for sample in SAMPLES)]
                              for flags in ([], ["--y-up", "--connectivity=8", "--ppm=30"])])

    def test_boxes_are_accepted(self):
        self.check_accepted([])

    def test_chains_are_accepted(self):
        self.check_accepted(["--shape=chains"])
