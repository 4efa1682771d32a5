"""Real maps by other people, and worked cases, against counts made without this program."""

import collections
import csv
import json
import re
import subprocess

import mapmaker as make
from support import BUILD, Case, covered, every, rects


def box_count(colliders):
    return len(rects(colliders))


def corner_count(colliders):
    return sum(len(chain["points"]) for chain in every(colliders, "chains"))


class Corpus(Case):
    def rows(self):
        with open(self.corpus() / "expected.tsv", encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file, delimiter="\t"))

    def test_every_row(self):
        by_layer, boxes = collections.defaultdict(list), collections.Counter()
        for row in self.rows():
            by_layer[row["layer"]].append(row)
        for layer, rows in by_layer.items():
            maps = {row["map"] for row in rows}
            runs = [self.export_each(maps, "--full-cells", "--layer", layer, *flags)[1]
                    for flags in ([], ["--connectivity=8", "--merge=vertical"], ["--merge=optimal"],
                                  ["--shape=chains"])]
            for row in rows:
                with self.subTest(map=row["map"], layer=layer):
                    found = self.counts(*(json.loads(files[row["map"]].read_bytes()) for files in runs))
                    self.assertEqual(found, {key: int(row[key]) for key in found})
                    boxes.update(found if layer == "Collision" and "tmwa-client-data" in row["map"] else {})
        self.assertEqual((boxes["horizontal"], boxes["optimal"]), (20759, 19553))

    def counts(self, four, eight, fewest, chains):
        if four["map"]["orientation"] == "hexagonal":
            return {"cells": sum(building["cellCount"] for building in four["buildings"])}
        cells = covered(four)
        self.assertEqual((covered(eight), covered(fewest)), (cells, cells))
        return {"cells": len(set(cells)), "buildings4": len(four["buildings"]),
                "buildings8": len(eight["buildings"]), "horizontal": box_count(four),
                "vertical": box_count(eight), "optimal": box_count(fewest), "corners": corner_count(chains)}

    def test_an_update_adds_a_layer_to_every_map_and_changes_no_other_byte(self):
        layers = {row["map"]: row["layer"] for row in self.rows()}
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
                self.assertEqual(len(make.generated(after)["objects"]),
                                 len(every(self.export("map"), "boxes", "polygons")))
                self.program("update", "map", "--check")

    def worked_cases(self, kind):
        path = self.corpus().parent / "vectors.json"
        if not path.exists():
            self.skipTest("there is no vectors.json beside TMXCOLLIDER_CORPUS")
        return json.loads(path.read_text(encoding="utf-8"))[kind]

    def test_worked_grids(self):
        for case in self.worked_cases("grids"):
            with self.subTest(case=case["name"]):
                name = self.write("a.tmx", make.tmx(case["grid"]))
                for merge in ("horizontal", "vertical"):
                    self.assertEqual(rects(self.export(name, "--merge", merge)), case[merge])
                self.assertEqual((box_count(self.export(name, "--merge", "optimal")),
                                  corner_count(self.export(name, "--shape", "chains"))),
                                 (case["optimalCount"], case["outlineCorners"]))
                labels = [[0] * len(row) for row in case["grid"]]
                for label, building in enumerate(self.export(name)["buildings"], 1):
                    for x, y in covered({"buildings": [building]}):
                        labels[y][x] = label
                self.assertEqual(labels, case["labels4"])
                self.assertEqual(len(self.export(name, "--connectivity", "8")["buildings"]),
                                 case["buildings8"])

    def test_worked_packings(self):
        for case in self.worked_cases("packing"):
            with self.subTest(case=case["name"]):
                sizes = "".join(f"{width} {height}\n" for width, height in case["items"])
                command = [BUILD / "tests/pack", *map(str, case["bin"]), "1", "1"]
                lines = subprocess.check_output(command, input=sizes, text=True).splitlines()
                used, *places = ([int(word) for word in line.split()[:2]] for line in lines)
                self.assertEqual(used, case["used"])
                self.assertEqual(places, [place or [-1, -1] for place in case["positions"]])
