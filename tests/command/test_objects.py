"""Shapes and tile objects from object layers."""

import mapmaker as make
from mapmaker import box, objects, polygon, properties, tile, tileset
from support import Case, every, extents, points


class Objects(Case):
    def pixels(self, *things, flags=("--objects=Things",), **more):
        level = make.tmj(objects("Things", *things), **more)
        return self.built(level, "--ppm=1", *flags)

    def test_each_is_a_building_after_those_of_cells(self):
        things = objects("Things", box(16, 0, 32, 16, id=7), box(0, 0, 8, 8, id=3, visible=False),
                         box(0, 0, 4, 4, id=3), visible=False, offsety=16)
        found = self.built(make.tmj(things, [".#"]), "--objects", "things")
        self.assertEqual([(item["id"], item["cellCount"], item["bounds"]) for item in found["buildings"]],
                         [("1,0", 1, [1, 0, 1, 1]), ("object:7", 0, [1, 1, 2, 1]),
                          ("object:3", 0, [0, 1, 1, 1]), ("object:3#2", 0, [0, 1, 1, 1])])
        self.assertIn('from layer "Collision" (detection rule: layers) and object layer "Things"', self.said)

    def test_every_kind_of_shape(self):
        things = [box(0, 0, 4, 8, id=1, rotation=90), box(0, 0, 6, 6, id=2, ellipse=True),
                  polygon(1, 1, [(0, 0), (0, 4), (4, 0)], id=3), box(0, 0, 0, 0, id=4, point=True),
                  polygon(1, 1, [(0, 0), (0, 4), (0, 4)], "polyline", id=5),
                  box(0, 0, 9, 9, id=6, text={"text": "a"})]
        found = self.pixels(*things)
        self.assertEqual((extents(found), every(found, "circles")[0]["radius"]), ([(-8, 0, 8, 4)], 3))
        self.assertEqual([points(shape) for shape in every(found, "polygons", "chains")],
                         [[(1, 1), (5, 1), (1, 5)], [(1, 1), (1, 5)]])
        self.assertRegex(self.said, 'object 4 of layer "Things": .* a point.*\n.*object 6 .* a text')
        chains = every(self.pixels(*things, flags=["--objects=Things", "--shape=chains"]), "chains")
        self.assertEqual([chain["loop"] for chain in chains], [True, True, False])

    def test_by_class_from_any_layer(self):
        level = make.tmj(objects("A", box(0, 0, 1, 1, id=1, type="wall"), box(0, 0, 1, 1, id=2)),
                         objects("B", box(0, 0, 1, 1, id=3, gid=1), box(0, 0, 1, 1, id=4, gid=1, type="x")),
                         objects("C", box(0, 0, 1, 1, id=5)), tilesets=[tileset({"type": "Wall"})])
        for flags, ids in [([], ["object:1", "object:3"]), (["--objects=B"], ["object:3"])]:
            found = self.built(level, "--object-class=Wall", *flags)
            self.assertEqual([item["id"] for item in found["buildings"]], ids)
        self.built(level, "--object-class=Wal")
        self.assertIn('warning: object-class "Wal" matches no object', self.said)

    def test_a_tile_object_is_its_shapes_or_its_image(self):
        sets = [tileset(tile(), tile(box(0, 0, 4, 8)))]
        things = [box(10, 50, 32, 8, id=1, gid=1), box(10, 50, 32, 8, id=2, gid=0x80000002),
                  {"id": 3, "x": 0, "y": 0, "gid": 1}]
        self.assertEqual(extents(self.pixels(*things, tilesets=sets)),
                         [(10, 42, 32, 8), (34, 42, 8, 4), (0, -16, 16, 16)])
        self.assertEqual(extents(self.pixels(things[1], tilesets=sets,
                                             flags=["--objects=*", "--full-cells"])), [(10, 42, 32, 8)])

    def test_templates_and_what_overrides_them(self):
        self.write("t/crate.tx", '<template><tileset firstgid="5" source="set.tsj"/>'
                                 '<object gid="6" width="32" height="32" rotation="90" type="Crate">'
                                 '<properties><property name="density" type="float" value="2"/>'
                                 '</properties></object></template>')
        self.write("t/set.tsj", tileset(tile(), tile(box(0, 8, 8, 8), density=3, friction=3)))
        self.write("t/ball.tj", {"type": "template", "object": box(0, 0, 6, 6, ellipse=True)})
        self.write("game.tiled-project", {"propertyTypes": [
            {"name": "Crate", "useAs": ["object"], "members": properties(friction=4, restitution=4)}]})
        found = self.pixels({"id": 1, "template": "t/crate.tx", "x": 0, "y": 0},
                            box(0, 0, 16, 16, id=2, template="t/crate.tx", rotation=0,
                                properties=properties(density=1)),
                            box(0, 0, 10, 0, id=3, template="t/ball.tj"))
        self.assertEqual((extents(found), every(found, "circles")[0]["radius"]),
                         ([(0, 0, 16, 16), (0, -8, 8, 8)], 3))
        self.assertEqual([item["properties"] for item in found["materials"]],
                         [{"friction": 3, "restitution": 4, "density": density} for density in (2, 1)] + [{}])

    def test_a_missing_template_matters_only_if_its_object_may_be_chosen(self):
        name = self.write("a.tmx", make.tmx(objects("Things", {"id": 1, "template": "gone.tx", "type": "A"})))
        self.refused(3, r"^a.tmx:5: template .*gone.tx.*--full-cells", "export", name, "--objects=*")
        self.assertRegex(self.program("export", name, "--objects=*", "--full-cells").stderr,
                         "warning: .*gone.tx.*leave out")
        self.assertNotIn("gone.tx", self.program("export", name, "--object-class=B").stderr)

    def test_the_generated_layer_is_never_its_own_source(self):
        name = self.write("a.tmx", make.tmx(["#"], objects("Things", box(0, 0, 4, 4, id=1))))
        self.program("update", name, "--objects", "*")
        self.untouched(name)
        self.assertEqual(len(make.generated(self.read(name))["objects"]), 2)
        self.refused(3, "is generated, and is never a source", "export", name, "--objects", "Colliders")

    def test_objects_without_ids_are_warned_of(self):
        self.assertEqual(len(self.pixels(box(0, 0, 4, 4), box(0, 0, 4, 4))["buildings"]), 2)
        self.assertEqual(self.said.count("have no ids"), 1)

    def test_errors_point_from_one_kind_of_layer_to_the_other(self):
        name = self.write("a.tmx", make.tmx(make.tiles(["#"], "Art"), objects("Walls", box(0, 0, 4, 4))))
        self.refused(3, 'object layers are "Walls".*--objects', "export", name)
        self.refused(3, "it goes with --objects", "export", name, "--layer=Walls")
        self.refused(3, "it goes with --layer", "export", name, "--objects=Art")
