"""The generated layer, for chains, other shapes and materials."""

import json

import mapmaker as make
from mapmaker import box, polygon, properties, tile, tileset
from support import Case

ICE = "--material=ice=1;friction=0.1;category=2"


class Layer(Case):
    def setUp(self):
        super().setUp()
        self.name = "a.tmx"

    def update(self, *flags):
        """Gives the layer's objects."""
        self.said = self.program("update", self.name, *flags).stderr
        self.untouched(self.name)
        return make.generated(self.read(self.name))["objects"]

    def each_format(self, document):
        for self.name, text in make.both(document):
            yield self.write(self.name, text)

    def add_to_first_object(self, **values):
        if self.name.endswith("j"):
            level = json.loads(self.read(self.name))
            level["layers"][-1]["objects"][0]["properties"] += properties(**values)
            self.write(self.name, level)
        else:
            lines = [make.element("property", item)[0] for item in properties(**values)]
            self.edit(self.name, '<property name="building"', "".join(lines) + '<property name="building"')

    def test_chains_are_polygons_with_a_hole_and_materials(self):
        for _ in self.each_format(make.tmj(make.tiles([[1, 2, 1], [1, 0, 1], [1, 1, 1]], offsetx=2.5))):
            outer, hole = self.update("--shape=chains", "--material=ice=1", "--y-up")
            self.assertEqual((hole["x"], hole["y"], [tuple(point.values()) for point in hole["polygon"]]),
                             (18.5, 16, [(0, 0), (0, 16), (16, 16), (16, 0)]))
            self.assertEqual(make.values(outer), {
                "building": "0,0", "hole": False,
                "materials": json.dumps(["default", "ice"] + ["default"] * 4)})
            self.assertTrue(make.values(hole)["hole"])
            self.assertEqual(len(self.update("--unset=shape")), 4)

    def test_every_kind_of_piece(self):
        kinds = [tile(box(1, 2, 6, 6, ellipse=True)), tile(polygon(0, 0, [(0, 16), (16, 0), (16, 16)])),
                 tile(polygon(1, 1, [(0, 0), (4, 1 / 3)], "polyline")), tile(box(0, 8, 16, 8))]
        for _ in self.each_format(make.tmj([[1], [2], [3], [4]], tilesets=[tileset(*kinds)])):
            self.update()
            self.assertEqual([figure[1:3] + figure[4:] for figure in
                              make.figures(make.generated(self.read(self.name)))],
                             [([1, 2, 6, 6], True, [[], []]),
                              ([16, 16, 0, 0], False, [[[0, 0], [0, 16], [-16, 16]], []]),
                              ([1, 33, 0, 0], False, [[], [[0, 0], [4, 0.333333]]]),
                              ([0, 56, 16, 8], False, [[], []])])

    def test_a_moved_point_makes_a_polygon_stale(self):
        self.write(self.name, make.tmx(["#"]))
        self.update("--shape=chains")
        self.edit(self.name, "16,16", "16,15")
        self.program("update", self.name, "--check", status=1)
        self.assertEqual([thing["id"] for thing in self.update()], [2])

    def test_a_materials_properties_follow_it_and_a_designers_stay(self):
        for _ in self.each_format(make.tmj([[2, 1]])):
            self.assertEqual([make.values(thing) for thing in self.update(ICE)], [
                {"building": "0,0", "category": "2", "friction": 0.1, "material": "ice"},
                {"building": "0,0"}])
            self.add_to_first_object(density=5)
            first, _ = self.update("--material=ice=1;friction=1;oneway")
            self.assertIn("1 kept, 1 changed", self.said)
            self.assertEqual((first["id"], make.values(first)), (1, {
                "building": "0,0", "friction": 1, "oneway": True, "material": "ice", "density": 5}))
            self.refused(4, "properties of its own", "update", self.name, "--ignore-tiles=1")
            self.assertEqual(make.values(self.update("--material=glass=1")[0]),
                             {"building": "0,0", "material": "glass", "density": 5})

    def test_our_own_properties_are_not_taken_for_a_designers(self):
        for _ in self.each_format(make.tmj([[1, 2]], tilesets=[tileset(tile(hp=3))])):
            self.update(ICE, "--group-by=property:hp", "--group-by=tile", "--shape=chains")
            self.assertEqual([make.values(thing) for thing in self.update("--reset")], [{"building": "0,0"}])
            self.assertEqual(make.values(make.generated(self.read(self.name))),
                             {"tmxcollider": 1, "tmxcollider.detect": "layers"})

    def test_a_designers_own_material_on_a_plain_box_is_theirs(self):
        for _ in self.each_format(make.tmj(["#"])):
            self.update()
            self.add_to_first_object(material="wood", friction=2)
            self.untouched(self.name)
            self.refused(4, "properties of its own", "update", self.name, "--ignore-tiles=0")

    def test_so_is_the_name_of_a_material_that_is_in_use(self):
        for _ in self.each_format(make.tmj([[1, 2]])):
            self.update(ICE)
            self.add_to_first_object(material="ice")
            self.untouched(self.name)

    def test_a_new_namesake_leaves_the_objects_of_a_material_in_place(self):
        kinds = [tile(material="ice", friction=0.1), tile(material="ice", friction=0.2, density=1)]
        for flag in ("--shape=boxes", "--shape=chains"):
            self.write(self.name, make.tmx([[0, 0, 2]], tilesets=[tileset(*kinds)]))
            self.update(flag)
            self.edit(self.name, "0,0,2", "1,0,2")
            self.assertEqual([(thing["id"], make.values(thing)["material"]) for thing in self.update()],
                             [(2, "ice"), (1, "ice#2")])
