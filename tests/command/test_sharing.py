"""Shapes that act differently share a place, and the top layer wins only within a collision class."""

import collections
import itertools
import json
import random

import mapmaker as make
from mapmaker import box, polygon, properties, tile, tileset
from picture import outline_of
from specimens import FLAGS
from support import Case, every, extents, points
from test_random_shapes import LAYOUTS, LISTS, MERGES, OUTLINES, Areas, drawn

SLAB = box(0, 8, 16, 8)


def layer(rows, **keys):
    return make.tiles(rows, properties=properties(**keys))


class Examples(Case):
    def boxes(self, layers, *tiles):
        """The material's name and the extent in pixels of each box. Sets `found` to the file."""
        self.found = self.built(make.tmj(*layers, tilesets=[tileset(*tiles)]), "--ppm=1")
        return sorted((self.found["materials"][item["material"]]["name"], *extent)
                      for item, extent in zip(every(self.found, "boxes"), extents(self.found)))

    def test_a_ladder_leaves_its_platform_whole(self):
        layers = [layer(["#####", "....."], oneway=True), layer(["..#..", "..#.."], sensor=True)]
        for stack in (layers, layers[::-1]):
            self.assertEqual(self.boxes(stack), [("oneway", 0, 0, 80, 16), ("sensor", 32, 0, 16, 32)])
            self.assertIn("6 cells, 1 building", self.said)

    def test_a_zone_leaves_its_wall(self):
        layers = [layer([".#.", ".#."]), layer(["###", "###"], mask=4)]
        self.assertEqual(self.boxes(layers), [("default", 16, 0, 16, 32), ("mask=4", 0, 0, 48, 32)])
        chains = every(self.built(make.tmj(*layers), "--shape=chains"), "chains")
        self.assertEqual([points(chain) for chain in chains],
                         [[(0, 0), (3, 0), (3, 2), (0, 2)], [(1, 0), (2, 0), (2, 2), (1, 2)]])

    def test_a_bridge_leaves_its_ground(self):
        tiles = [tile(box(0, 0, 16, 16, properties=properties(category=bits))) for bits in (1, 2)]
        self.assertEqual(self.boxes([[[1, 1]], [[2, 0]]], *tiles),
                         [("category=1", 0, 0, 32, 16), ("category=2", 0, 0, 16, 16)])

    def test_an_unset_filter_is_category_1_and_all_bits(self):
        self.assertEqual(self.boxes([["##"], layer(["#."], material="top", category=1, mask=-1)]),
                         [("default", 16, 0, 16, 16), ("top", 0, 0, 16, 16)])

    def test_each_sensor_material_is_whole(self):
        layers = [layer(["###"], material="water", sensor=True), layer([".#."], material="coin", sensor=True),
                  layer(["##."], material="gate", sensor=True, oneway=True), layer(["###"])]
        self.assertEqual(self.boxes(layers), [("coin", 16, 0, 16, 16), ("default", 0, 0, 48, 16),
                                              ("gate", 0, 0, 32, 16), ("water", 0, 0, 48, 16)])

    def test_the_top_platform_wins_a_cell(self):
        layers = [layer([[1, 1, 2, 2]], material="wood", oneway=True),
                  layer([[0, 1, 0, 2]], material="ice", oneway=True)]
        self.assertEqual(self.boxes(layers, tile(), tile(SLAB)),
                         [("ice", 16, 0, 16, 16), ("ice", 48, 8, 16, 8),
                          ("wood", 0, 0, 16, 16), ("wood", 32, 8, 16, 8)])

    def test_a_platform_is_left_out_only_inside_a_wall_of_its_filter(self):
        tiles = [tile(), tile(SLAB), tile(box(4, 8, 8, 4))]
        for wall, platform, keys, stays in [(1, 1, {}, False), (1, 2, {}, False), (2, 3, {}, False),
                                            (2, 2, {}, False), (2, 1, {}, True), (3, 2, {}, True),
                                            (1, 1, {"mask": 2}, True), (2, 3, {"mask": 2}, True)]:
            layers = [layer([[wall]]), layer([[platform]], material="ledge", oneway=True, **keys)]
            for stack in (layers, layers[::-1]):
                self.assertEqual([item[0] for item in self.boxes(stack, *tiles)],
                                 ["default", "ledge"][:1 + stays], (wall, platform, keys))

    def test_slopes_take_only_the_cells_of_their_own_material(self):
        rows, tiles = [[0, 2], [2, 1]], [tile(), tile(polygon(0, 0, [(0, 16), (16, 0), (16, 16)]))]
        layers = [layer(rows), layer(rows, category=2), layer(["..", ".#"], sensor=True)]
        self.assertEqual(self.boxes(layers, *tiles), [("sensor", 16, 16, 16, 16)])
        slopes = every(self.found, "polygons")
        self.assertEqual([points(item) for item in slopes], [[(32, 0), (32, 32), (0, 32)]] * 2)
        self.assertNotEqual(slopes[0]["material"], slopes[1]["material"])

    def test_a_seam_counts_once_wherever_a_box_ends(self):
        self.write("a.tmj", make.tmj(["####"], layer([".##."], category=2), layer([".#.."], category=4)))
        choices = json.loads(self.program("info", "--json", "a.tmj").stdout)["choices"]
        for merge, boxes in [("horizontal", 3), ("none", 7)]:
            self.assertEqual((choices[merge]["boxCount"], choices[merge]["seams"]),
                             (boxes, {"floors": 3, "walls": 0, "ceilings": 3}))

    def test_an_updated_map_keeps_equal_shapes_of_each_class(self):
        self.write("a.tmx", make.tmx(["##"], layer(["##"], sensor=True), layer(["##"], mask=4)))
        self.program("update", "a.tmx")
        self.assertEqual([item[1:5] for item in make.shapes(make.generated(self.read("a.tmx")))],
                         [(0, 0, 32, 16)] * 3)
        self.untouched("a.tmx")


# The collision class and the keys of each material.
MATERIALS = {"stone": ("wall", {}), "ice": ("wall", {"friction": 0.1}),
             "glass": ("pane", {"category": 2}), "frost": ("pane", {"category": 2, "friction": 0.1}),
             "ledge": ("wall's platform", {"oneway": True}),
             "rope": ("wall's platform", {"oneway": True, "friction": 1}),
             "shelf": ("pane's platform", {"oneway": True, "category": 2}),
             "water": ("water", {"sensor": True}), "coin": ("coin", {"sensor": True})}


class RandomStacks(Case):
    """Each class covers what it covers alone. Only a platform may be missing, inside its wall."""

    SIZE = 5

    def write_stack(self, rng, layout):
        """Writes the map, and one for each class with only its cells. Gives the classes."""
        size = layout["tilewidth"], layout["tileheight"]
        outlines = [OUTLINES[0], *rng.sample(OUTLINES, 2)]
        shapes = [[], [], [], *([drawn(outline, *size)] for outline in outlines)]
        kinds = list(itertools.product(rng.sample(sorted(MATERIALS), 5), shapes))
        tiles = tileset(*(tile(*shape, material=name, **MATERIALS[name][1]) for name, shape in kinds),
                        tilewidth=size[0], tileheight=size[1])
        has_shapes = rng.random() < 0.7
        gids = [gid for gid, (_, shape) in enumerate(kinds, 1) if has_shapes or not shape]
        palettes = [rng.sample(gids, 4) for _ in range(rng.randint(2, 5))]
        stack = [[[rng.choice(palette) | rng.choice(FLAGS) if rng.random() < 0.7 else 0
                   for _ in range(self.SIZE)] for _ in range(self.SIZE)] for palette in palettes]
        class_of = {gid: MATERIALS[name][0] for gid, (name, _) in enumerate(kinds, 1)}
        classes = sorted(set(class_of.values()))
        for name in ["all", *classes]:
            layers = [[[gid if name in ("all", class_of.get(gid & 0xFF)) else 0 for gid in row]
                       for row in rows] for rows in stack]
            self.write(f"{name}.tmj", make.tmj(*layers, **layout, tilesets=[tiles]))
        return classes

    def areas(self, name):
        """The outlines of an exported map. Each label is a class, and -1 for a hole or else 1."""
        colliders = json.loads(self.read(f"{name}.json"))
        classes = [MATERIALS.get(item["name"], [None])[0] for item in colliders["materials"]]
        return [((classes[shape["materials"][0] if "loop" in shape else shape["material"]],
                  -1 if shape.get("hole") else 1), outline_of(shape)) for shape in every(colliders, *LISTS)]

    def check_stack(self, seed, choose_flag):
        rng = random.Random(seed)
        classes = self.write_stack(rng, LAYOUTS[seed % len(LAYOUTS)])
        self.program("export", *(f"{name}.tmj" for name in ["all", *classes]), choose_flag(rng), "--ppm=1",
                     "--allow-empty", "-o", "{name}.json")
        outlines = sum(map(self.areas, classes), [])
        alone, stacked = Areas(outlines, margin=0.05), Areas(self.areas("all"))
        spans = [(min(axis), max(axis)) for axis in zip(*sum((outline for _, outline in outlines), []))]
        shared = 0
        for point in ([rng.uniform(*span) for span in spans] for _ in range(200)):
            if not alone.bordering(point):
                wanted, found = (self.classes_at(areas, point) for areas in (alone, stacked))
                buried = {f"{name}'s platform" for name in wanted}
                self.assertLessEqual(found, wanted, point)
                self.assertEqual(found - buried, wanted - buried, point)
                shared += len(found) > 1
        return shared

    @staticmethod
    def classes_at(areas, point):
        windings = collections.Counter()
        for name, winding in areas.holding(point):
            windings[name] += winding
        return set(+windings)

    def check_stacks(self, seeds, choose_flag):
        shared = 0
        for seed in seeds:
            with self.subTest(seed=seed):
                shared += self.check_stack(seed, choose_flag)
        self.assertGreater(shared, 20 * len(seeds), "too few of the points lie in several classes")

    def test_boxes(self):
        self.check_stacks(range(30), lambda rng: f"--merge={rng.choice(MERGES)}")

    def test_chains(self):
        self.check_stacks(range(30, 60), lambda rng: "--shape=chains")
