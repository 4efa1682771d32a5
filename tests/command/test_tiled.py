"""The real Tiled loads and saves updated maps, and they stay up to date."""

import random
import re

import mapmaker as make
from support import SAMPLES, Case, covered


class Tiled(Case):
    def setUp(self):
        super().setUp()
        self.editor = self.new_editor()

    def saved(self, name, kind):
        result = self.editor.run("--export-map", kind, name, "saved." + kind, cwd=self.folder)
        self.assertEqual(result.returncode, 0, result.stdout)
        return "saved." + kind

    def survives(self, name, *flags):
        self.program("update", name, *flags)
        ours = make.generated(self.read(name))
        for kind in ("tmx", "json"):
            saved = self.saved(name, kind)
            self.untouched(saved)
            self.assertEqual(self.export(saved)["buildings"], self.export(name)["buildings"])
            self.assertEqual(make.values(make.generated(self.read(saved))), make.values(ours))
        theirs = make.generated(self.read("saved.json"))
        self.assertEqual((theirs["visible"], theirs["opacity"], make.figures(theirs)),
                         (True, 1, make.figures(ours)))

    def test_the_sample_maps(self):
        self.copy_samples()
        for name in SAMPLES:
            self.survives(name)
            self.survives(name, "--shape", "chains", "--group-by", "tile")

    def test_tiled_would_write_the_layer_just_as_we_do(self):
        self.copy_samples()
        for name, kind, shape in [("town.tmx", "tmx", "boxes"), ("platformer.tmj", "json", "boxes"),
                                  ("slopes.tmx", "tmx", "chains"), ("slopes.tmx", "json", "chains")]:
            self.write("ours", self.read(self.saved(name, kind)))
            self.program("update", "ours", "-o", "ours." + kind, "--shape", shape)
            # Tiled 1.12 gives every JSON object an opacity.
            texts = [re.sub(r'\n {17}"opacity":1,', "", self.read(file))
                     for file in ("ours." + kind, self.saved("ours." + kind, kind))]
            self.assertEqual(*texts)

    def test_every_kind_of_stored_setting(self):
        title = '<b> & "x"\\ é'
        for name, text in make.both(make.tmj(make.tiles(["#.#"], title))):
            self.survives(self.write(name, text), "--layer", title, "--ppm", "33.3333333", "--y-up",
                          "--connectivity", "8", "--no-allow-empty", "--object-layer", title + "2")

    def test_coordinates_that_tiled_rounds(self):
        rng = random.Random(1)
        for x, offset in [(0, 10.3333), (6250, 0.5), (62500, 5), (-62600, -5), (7_716_040, 0)]:
            layer = make.tiles(["#"], chunks=[(x, x // 2, make.random_rows(rng, 16, 8))],
                               offsetx=offset, offsety=-offset)
            self.survives(self.write("a.tmx", make.tmx(layer)))

    def test_tiled_reads_odd_chunks_as_we_do(self):
        chunks = [(-3, -20, ["####", "#..#"]), (-2, -20, [".#"]), (40, 7, ["#"])]
        name = self.write("a.tmx", make.tmx(make.tiles(["#"], chunks=chunks)))
        self.assertEqual(covered(self.export(self.saved(name, "tmx"))), covered(self.export(name)))

    def test_real_maps(self):
        for path in ("tmwa-client-data/maps/001-1.tmx", "polymorphable/tiled/caves/jail.tmx",
                     "excalibur-tiled/example/formats/example-city.tmj"):
            name = self.write("real" + path[-4:], (self.corpus() / path).read_bytes())
            self.survives(name, "--full-cells")
