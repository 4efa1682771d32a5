"""Seeded random selectors, against a version that looks at each cell by itself."""

import fnmatch
import itertools
import json
import math
import random

import mapmaker as make
import specimens
from mapmaker import box, polygon, tile
from support import Case, every, points

SIZE, HALF = 5, 8  # Everything is drawn on half cells, which are called spots.
CLASSES, NAMES, TERRAINS = ["", "wall", "Wall", "door"], ["", "top", "Top", "exit"], ["sand", "Sea"]
TERMS = ["a:0", "a:1-2", "B:*", "*:0,3", "@layer:L1", "@layer:l*", "@layer:G", "@layer:O*", "@map",
         "@class:wall", "@class:WALL", "@class:d*", "@name:top", "@name:EXIT", "@property:kind",
         "@property:kind=1", "@property:KIND=2", "@terrain:sand", "@terrain:s*"]


def spots_of(x, y, width, height):
    return set(itertools.product(range(x // HALF, (x + width) // HALF),
                                 range(y // HALF, (y + height) // HALF)))


def some_kind(rng):
    return {"properties": make.properties(**({"kind": rng.randrange(3)} if rng.random() < 0.3 else {}))}


def some_box(rng, span, **more):
    x, y = rng.randrange(span), rng.randrange(span)
    return box(HALF * x, HALF * y, HALF * rng.randint(1, min(span - x, 5)),
               HALF * rng.randint(1, min(span - y, 5)),
               name=rng.choice(NAMES), type=rng.choice(CLASSES), **some_kind(rng), **more)


def some_tileset(rng, name, firstgid, has_shapes):
    tiles = [{**tile(*(some_box(rng, 2) for _ in range(rng.choice([0, 0, 1, 2]) * has_shapes))),
              "type": rng.choice(CLASSES), **some_kind(rng)} for _ in range(4)]
    wang = [{"tileid": number, "wangid": [rng.choice([0, 0, 0, 1, 2]) for _ in range(2)] + [0] * 6}
            for number in range(4)]
    return make.tileset(*tiles, name=name, firstgid=firstgid, **some_kind(rng),
                        wangsets=[{"colors": [{"name": name} for name in TERRAINS], "wangtiles": wang}])


def some_map(rng, has_shapes):
    numbers = itertools.count(1)
    layers = [make.tiles([[rng.choice([0] * 8 + list(range(1, 9))) for _ in range(SIZE)]
                          for _ in range(SIZE)],
                         f"L{at}", **some_kind(rng)) for at in range(3)]
    layers += [make.objects(f"O{at}", *(some_box(rng, 2 * SIZE, id=next(numbers)) for _ in range(3)),
                            **some_kind(rng)) for at in range(2 * has_shapes)]
    rng.shuffle(layers)
    return make.tmj(layers[0], make.group("G", *layers[1:3], **some_kind(rng)), *layers[3:],
                    tilesets=[some_tileset(rng, "a", 1, has_shapes), some_tileset(rng, "b", 5, has_shapes)])


def things_of(document):
    """Each cell, shape and object, from the bottom up. `owners` have its properties, nearest first."""
    for storey, layer in enumerate(make.walk(document["layers"])):
        around = [layer, *(group for group in document["layers"] if layer in group.get("layers", []))]
        common = {"storey": storey, "layers": [item["name"] for item in around]}
        for item in layer.get("objects", []):
            yield {**common, "classes": [item["type"]], "names": [item["name"]], "owners": [item, *around],
                   "spots": spots_of(item["x"], item["y"], item["width"], item["height"])}
        for at, gid in enumerate(layer.get("data", [])):
            tileset, number, (y, x) = document["tilesets"][gid > 4], (gid - 1) % 4, divmod(at, SIZE)
            own = tileset["tiles"][number]
            parts = tileset["wangsets"][0]["wangtiles"][number]["wangid"]
            whole = box(0, 0, 16, 16, name="", type="")
            for shape in own.get("objectgroup", {"objects": [whole]})["objects"] if gid else []:
                yield {**common, "cell": (x, y), "tile": (tileset["name"], number), "names": [shape["name"]],
                       "classes": [own["type"], shape["type"]], "owners": [shape, own, *around, tileset],
                       "terrains": [TERRAINS[part - 1] for part in parts if part],
                       "spots": spots_of(16 * x + shape["x"], 16 * y + shape["y"], shape["width"],
                                         shape["height"])}


class Oracle:
    def __init__(self, document, settings):
        self.settings = settings
        tiles = [item for tileset in document["tilesets"] for item in tileset["tiles"]]
        layers = list(make.walk(document["layers"]))
        drawn = [item for owner in [*layers, *(item.get("objectgroup", {}) for item in tiles)]
                 for item in owner.get("objects", [])]
        self.known = {"classes": {item["type"] for item in tiles + drawn}, "terrains": TERRAINS,
                      "names": {item["name"] for item in drawn}, "layers": {item["name"] for item in layers}}
        self.things = list(things_of(document))

    def holds(self, term, thing):
        kind, _, name = term.partition(":")
        if kind == "@map":
            return "cell" in thing
        if kind == "@property":
            value = next((make.values(owner)["kind"] for owner in thing["owners"] if make.values(owner)),
                         None)
            return str(value) == name[5:] if "=" in name else bool(value)
        if kind[0] != "@":
            numbers = {"*": range(4), "1-2": [1, 2]}.get(name) or map(int, name.split(","))
            return "tile" in thing and kind.lower() in ("*", thing["tile"][0]) and thing["tile"][1] in numbers
        key = kind[1:] + ("es" if kind == "@class" else "s")
        fold = str if any(fnmatch.fnmatchcase(known, name) for known in self.known[key]) else str.lower
        return any(fnmatch.fnmatchcase(fold(own), fold(name)) for own in thing.get(key, []) if own)

    def matches(self, selectors, thing):
        return any(all(self.holds(term, thing) for term in selector.split(" & ")) for selector in selectors)

    def material(self, thing):
        rules = (rule.split(";")[0].split("=", 1) for rule in self.settings["material"])
        return ["default", *(name for name, selector in rules if self.matches([selector], thing))][-1]

    def solids(self):
        """What is left of each solid thing, from the bottom up."""
        settings = self.settings
        bare = [{"storey": -1, "cell": (x, y), "owners": [], "spots": spots_of(16 * x, 16 * y, 16, 16)}
                for x in range(SIZE) for y in range(SIZE)]
        clear = [thing for thing in self.things if self.matches(settings["clear"], thing)]
        for thing in bare + self.things:
            rules = [rule for rule in settings["solid"] if thing["storey"] < 0 or rule != "@map"]
            is_chosen = thing.get("layers", [""])[0] in settings["layer"] or self.matches(rules, thing)
            if is_chosen and not self.matches(settings["ignore"] + settings["clear"], thing):
                material = self.material(thing)
                above = [item["spots"] for item in clear if item["storey"] > thing["storey"]]
                yields = material != "sensor" or thing["storey"] < 0
                yield {**thing, "material": material, "spots": thing["spots"].difference(*above * yields)}


def some_settings(rng):
    def selectors(least, most):
        return [" & ".join(rng.sample(TERMS, rng.choice([1, 1, 2]))) for _ in range(rng.randint(least, most))]

    names = ["ice={};friction=0", "sensor={};sensor", "mud={}"]
    return {"ppm": 1, "layer": rng.sample(["L0", "L2"], rng.randint(0, 1)),
            "solid": selectors(1, 3) + ["@map"] * (rng.random() < 0.2), "ignore": selectors(0, 1),
            "clear": selectors(0, 2), "separate": selectors(0, 1),
            "material": [name.format(selector) for name, selector in zip(names, selectors(0, 3))]}


def depth_in(shape, x, y):
    """How far a point is inside a box, polygon or circle."""
    if "hw" in shape:
        return min(shape["hw"] - abs(x - shape["cx"]), shape["hh"] - abs(y - shape["cy"]))
    if "points" not in shape:
        return shape["radius"] - math.dist((x, y), (shape["cx"], shape["cy"]))
    ring = points(shape)
    return min(((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) / math.dist((x1, y1), (x2, y2))
               for (x1, y1), (x2, y2) in zip(ring, ring[1:] + ring[:1]))


def spots_in(shapes):
    found = set()
    for shape in shapes:
        corners = points(shape) if "points" in shape else [
            (shape["cx"] + side * shape["hw"], shape["cy"] + side * shape["hh"]) for side in (-1, 1)]
        (left, *_, right), (top, *_, bottom) = (sorted(map(round, values)) for values in zip(*corners))
        found |= {(x, y) for x, y in spots_of(left, top, right - left, bottom - top)
                  if depth_in(shape, HALF * x + 3.3, HALF * y + 4.4) > 0}
    return found


class RandomSelectors(Case):
    def export_all(self, cases):
        """Each case is a map and its settings."""
        for at, (document, settings) in enumerate(cases):
            self.write(f"{at}/a.tmj", json.dumps(document))
            self.write(f"{at}/tmxcollider.json", settings)
        self.program("export", *(f"{at}/a.tmj" for at in range(len(cases))), "-o", "{dir}/out.json")
        return [json.loads(self.read(f"{at}/out.json")) for at in range(len(cases))]

    def test_against_the_oracle(self):
        rng = random.Random(1)
        cases = [(some_map(rng, has_shapes=at % 2), some_settings(rng)) for at in range(300)]
        for at, (case, colliders) in enumerate(zip(cases, self.export_all(cases))):
            with self.subTest(at=at, settings=case[1]):
                oracle = Oracle(*case)
                solids = [thing for thing in oracle.solids() if thing["spots"]]
                names = [item["name"] for item in colliders["materials"]]
                found = {(spot, name) for number, name in enumerate(names) for spot in spots_in(
                    shape for shape in every(colliders, "boxes", "polygons") if shape["material"] == number)}
                tops = {(spot, thing["material"] == "sensor"): thing for thing in solids
                        for spot in thing["spots"]}
                self.assertEqual({(spot, name == "sensor") for spot, name in found}, set(tops))
                if at % 2 == 0:
                    self.assertEqual(found, {(spot, thing["material"]) for (spot, _), thing in tops.items()})
                    alone = {tuple(item["bounds"][:2]) for item in colliders["buildings"]
                             if item["cellCount"] == 1}
                    self.assertLessEqual({thing["cell"] for thing in tops.values()
                                          if oracle.matches(case[1]["separate"], thing)}, alone)

    def test_joined_objects_are_the_connected_spots(self):
        rng = random.Random(2)
        cases = [(make.tmj(make.random_rows(rng, SIZE, SIZE, 0.15),
                           make.objects("O", *(some_box(rng, 2 * SIZE, id=number)
                                               for number in rng.sample(range(1, 20), rng.randint(1, 8))))),
                  {"ppm": 1, "objects": "O", "join": "@layer:O", "connectivity": rng.choice([4, 8]),
                   "shape": rng.choice(["boxes", "polygons"])}) for _ in range(150)]
        for at, ((document, settings), colliders) in enumerate(zip(cases, self.export_all(cases))):
            cells, things = document["layers"]
            groups = [({(0, y, x)}, spots_of(16 * x, 16 * y, 16, 16))
                      for y in range(SIZE) for x in range(SIZE) if cells["data"][y * SIZE + x]]
            groups += [({(1, item["id"])}, spots_of(item["x"], item["y"], item["width"], item["height"]))
                       for item in things["objects"]]
            steps = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)
                     if settings["connectivity"] == 8 or not x * y]
            expected = {}
            while groups:
                members, spots = groups.pop()
                reach = {(x + across, y + down) for x, y in spots for across, down in steps}
                other = next((group for group in groups if group[1] & reach), None)
                if other:
                    other[0].update(members)
                    other[1].update(spots)
                else:
                    first = min(members)
                    expected[f"object:{first[1]}" if first[0] else f"{first[2]},{first[1]}"] = spots
            self.assertEqual({item["id"]: spots_in(item["boxes"] + item["polygons"])
                              for item in colliders["buildings"]}, expected, at)

    def test_clearing_any_shape_on_any_grid(self):
        """What is left is what the lower layers give alone, without what the upper ones give."""
        rng = random.Random(3)
        grids = [{}, specimens.grid("isometric", 32, 16), specimens.grid("oblique", 16, 16, skewx=4),
                 specimens.grid("staggered", 32, 16, staggeraxis="y", staggerindex="odd"),
                 specimens.grid("hexagonal", 16, 16, staggeraxis="x", staggerindex="even", hexsidelength=8)]
        tiles = [make.tileset({}, {}, tile(polygon(0, 0, [(0, 16), (20, -2), (16, 16)])),
                              tile(box(2, 2, 12, 12, ellipse=True)))]

        def storey(name, density):
            rows = [[rng.randint(1, 4) * (rng.random() < density) for _ in range(4)] for _ in range(4)]
            x, y, width = (rng.randint(0, 40) + 8 for _ in range(3))
            hook = polygon(y, x, [(0, 0), (30, 3), (9, 11), (4, 30)], id=2)
            return make.group(name, make.tiles(rows, "T", offsetx=rng.choice([0, 0, 5])), make.objects(
                "O", box(x, y, width, 12, id=1, rotation=rng.choice([0, 25])), hook,
                offsety=rng.choice([0, 3])))

        documents = [make.tmj(storey("Low", 0.8), storey("High", 0.3), tilesets=tiles, **grid)
                     for grid in grids * 4]
        kinds = [{"solid": "@layer:Low"}, {"solid": "@layer:High"},
                 {"solid": "@layer:Low", "clear": "@layer:High"}]
        results = self.export_all([(document, {"ppm": 1, **kind}) for document in documents
                                   for kind in kinds])
        seen = set()
        for at in range(len(documents)):
            shapes = [every(item, "boxes", "polygons", "circles") for item in results[3 * at:3 * at + 3]]
            for _ in range(150):
                x, y = rng.uniform(0, 100), rng.uniform(0, 70)
                low, high, left = (max((depth_in(shape, x, y) for shape in own), default=-1)
                                   for own in shapes)
                if min(abs(low), abs(high)) > 0.1:
                    self.assertEqual(left > -0.02, low > 0 > high, (at, x, y))
                    seen.add((low > 0, high > 0))
        self.assertEqual(len(seen), 4)
