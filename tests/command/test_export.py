"""The collider file."""

import json
import os
import subprocess

import mapmaker as make
from support import BUILD, ROOT, SAMPLES, Case

ROWS = ["....", ".##.", ".##.", "##.."]
FILE = """{
  "format": "tmxcollider",
  "version": 1,
  "map": {"orientation": "orthogonal", "width": 4, "height": 4, "tileWidth": 16, "tileHeight": 16},
  "pixelsPerMeter": 16,
  "yUp": false,
  "materials": [{"name": "default", "properties": {}}],
  "buildings": [
    {"id": "1,1", "cellCount": 6, "bounds": [0, 1, 3, 3],
      "boxes": [
        {"cx": 2, "cy": 2, "hw": 1, "hh": 1, "cells": [1, 1, 2, 2], "material": 0},
        {"cx": 1, "cy": 3.5, "hw": 1, "hh": 0.5, "cells": [0, 3, 2, 1], "material": 0}
      ],
      "polygons": [], "circles": [], "chains": []}
  ]
}
"""


class Export(Case):
    def boxes(self, *arguments):
        return [(box["cx"], box["cy"], box["hw"], box["hh"])
                for building in self.export(*arguments)["buildings"] for box in building["boxes"]]

    def test_the_file_and_the_summary(self):
        result = self.program("export", self.write("a.tmx", make.tmx(ROWS)))
        self.assertEqual(result.stdout, FILE)
        self.assertEqual(result.stderr, 'a.tmx: 6 cells, 1 building, 2 boxes from layer "Collision" '
                                        "(detection rule: layers)\n")
        self.assertIn(FILE, (ROOT / "docs/formats.md").read_text(encoding="utf-8"))

    def test_units_and_axes(self):
        name = self.write("a.tmx", make.tmx(ROWS, tileheight=8))
        self.assertEqual(self.boxes(name), [(2, 1, 1, 0.5), (1, 1.75, 1, 0.25)])
        self.assertEqual(self.boxes(name, "--ppm", "1", "--y-up"), [(32, 16, 16, 8), (16, 4, 16, 4)])
        self.assertEqual(self.boxes(name, "--ppm=30")[0], (32 / 30, 16 / 30, 16 / 30, 8 / 30))

    def test_an_infinite_map_turns_over_at_zero(self):
        name = self.write("a.tmx", make.tmx(make.tiles(ROWS, chunks=[(-2, -1, ["#", "#"])])))
        self.assertIn('{"cx": -1.5, "cy": 0, ', self.program("export", name, "--y-up").stdout)
        self.assertTrue(self.export(name)["map"]["infinite"])

    def test_check_and_unchanged_output(self):
        arguments = ["export", self.write("a.tmx", make.tmx(ROWS)), "-o", "out/new/a.json"]
        self.refused(1, "out/new/a.json is missing", *arguments, "--check")
        self.assertEqual(self.program(*arguments).stdout, "")
        self.assertEqual(self.read("out/new/a.json"), FILE)
        self.refused(1, "out/new/a.json is stale", *arguments, "--check", "--y-up")
        for text in (FILE, FILE.replace("\n", "\r\n")):
            path = self.folder / self.write("out/new/a.json", text)
            os.utime(path, (1000, 1000))
            self.program(*arguments, "--check")
            self.program(*arguments)
            self.assertEqual(path.stat().st_mtime, 1000)

    def test_the_sample_maps(self):
        self.copy_samples()
        found = [self.export(name)["buildings"] for name in SAMPLES]
        self.assertEqual([(len(items), sum(item["cellCount"] for item in items)) for items in found],
                         [(34, 524), (15, 384), (17, 1294), (6, 452), (14, 60)])

    def test_the_example_program_agrees_with_the_command(self):
        path = ROOT / "maps/town.tmx"
        lines = subprocess.run([BUILD / "tests/example", path], capture_output=True, text=True,
                               check=True).stdout.splitlines()
        self.assertEqual([tuple(map(json.loads, line.split())) for line in lines], self.boxes(path))
        self.assertIn((ROOT / "docs/example.c").read_text(encoding="utf-8"),
                      (ROOT / "docs/library.md").read_text(encoding="utf-8"))
