"""Real maps by other people, and worked cases, against counts made without this program."""

import csv
import json
import re

import mapmaker as make
from support import Case, covered, rects


def box_count(colliders):
    return len(rects(colliders))


class Corpus(Case):
    def rows(self):
        with open(self.corpus() / "expected.tsv", encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file, delimiter="\t"))

    def test_every_orthogonal_row(self):
        rows = [row for row in self.rows() if row["orientation"] == "orthogonal"]
        self.assertTrue(rows)
        for row in rows:
            with self.subTest(map=row["map"], layer=row["layer"]):
                arguments = [self.corpus() / row["map"], "--full-cells", "--layer", row["layer"]]
                four = self.export(*arguments)
                eight = self.export(*arguments, "--connectivity", "8", "--merge", "vertical")
                self.assertEqual(covered(four), covered(eight))
                found = {"cells": len(set(covered(four))), "buildings4": len(four["buildings"]),
                         "buildings8": len(eight["buildings"]), "horizontal": box_count(four),
                         "vertical": box_count(eight)}
                self.assertEqual(found, {key: int(row[key]) for key in found})

    def test_other_orientations_are_refused(self):
        maps = {row["map"] for row in self.rows() if row["orientation"] != "orthogonal"}
        result = self.program("info", *maps, cwd=self.corpus(), status=3)
        self.assertEqual(result.stderr.count("only orthogonal maps are supported"), len(maps))

    def test_an_update_adds_a_layer_to_every_map_and_changes_no_other_byte(self):
        layers = {row["map"]: row["layer"] for row in self.rows() if row["orientation"] == "orthogonal"}
        counters = r' next(layer|object)id="\d+"|,?\s*"next(layer|object)id":\s*\d+'
        ours = (r'(?s)\s*<objectgroup color="#ff00ff"[^>]*>\s*<properties>\s*<property name="tmxcollider"'
                r'.*</objectgroup>|,\s*\{\s*"color":\s*"#ff00ff".*"tmxcollider\.layer".*?"y":\s*0\s*\}')
        for path, layer in layers.items():
            with self.subTest(map=path):
                before = (self.corpus() / path).read_bytes().decode()
                self.program("update", self.write("map", before), "--full-cells", "--layer", layer)
                after = self.read("map")
                self.assertEqual(re.sub(counters, "", re.sub(ours, "", after)),
                                 re.sub(counters, "", before))
                self.assertEqual(len(make.generated(after)["objects"]), box_count(self.export("map")))
                self.program("update", "map", "--check")

    def test_worked_cases(self):
        path = self.corpus().parent / "vectors.json"
        if not path.exists():
            self.skipTest("there is no vectors.json beside TMXCOLLIDER_CORPUS")
        for case in json.loads(path.read_text(encoding="utf-8"))["grids"]:
            with self.subTest(case=case["name"]):
                name = self.write("a.tmx", make.tmx(case["grid"]))
                for merge in ("horizontal", "vertical"):
                    self.assertEqual(rects(self.export(name, "--merge", merge)), case[merge])
                labels = [[0] * len(row) for row in case["grid"]]
                for label, building in enumerate(self.export(name)["buildings"], 1):
                    for x, y in covered({"buildings": [building]}):
                        labels[y][x] = label
                self.assertEqual(labels, case["labels4"])
                self.assertEqual(len(self.export(name, "--connectivity", "8")["buildings"]),
                                 case["buildings8"])
