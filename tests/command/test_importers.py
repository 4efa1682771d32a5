"""The setting importer: the generated layer as YATI and SuperTiled2Unity need it."""

import json
import re

import mapmaker as make
from support import Case

YATI, UNITY = "--importer=yati", "--importer=supertiled2unity"
RING = [[1, 1, 1], [1, 0, 1], [1, 2, 1]]
KINDS = ["--material=water=1;sensor=true", "--material=ledge=2;oneway=true",
         "--material=glass=3;category=29;mask=2"]


class Importers(Case):
    def update(self, *flags, name="a.tmx"):
        self.said = self.program("update", name, *flags).stderr
        layer = make.generated(self.read(name))
        self.stored, self.objects = make.values(layer), layer["objects"]
        self.untouched(name)
        return [make.values(thing) for thing in self.objects]

    def test_yati_gets_areas_one_way_shapes_and_layers(self):
        for name, text in make.both(make.tmj([[1, 0, 2, 0, 3, 0, 4]])):
            self.assertEqual(self.update(YATI, *KINDS, name=self.write(name, text)), [
                {"building": "0,0"},
                {"building": "2,0", "material": "water", "sensor": True, "godot_node_type": "area",
                 "collision_mask": "1-32"},
                {"building": "4,0", "material": "ledge", "oneway": True, "one_way_collision": True},
                {"building": "6,0", "material": "glass", "category": "29", "mask": "2",
                 "collision_layer": "1,3-5", "collision_mask": "2"}])
            self.assertNotIn("warning", self.said)

    def test_yati_gets_hollow_chains_with_their_filter(self):
        self.write("a.tmx", make.tmx(RING))
        found = self.update(YATI, "--shape=chains", '--material=a"b=0;category=2',
                            "--material=c=1;category=2")
        self.assertEqual([(item["build_mode"], item["collision_layer"], "material" in item)
                          for item in found],
                         [(1, "2", False)] * 2)
        self.assertIn('name="build_mode" type="int"', self.read("a.tmx"))
        self.assertEqual([sorted(item) for item in self.update("--importer=none")],
                         [["building", "hole", "materials"]] * 2)

    def test_every_name_is_an_identifier_for_yati(self):
        self.write("a.tmx",
                   make.tmx(["#"], tilesets=[make.tileset(make.tile(**{"2 é": 1, "body": {"hp": 3}}))]))
        (found,) = self.update(YATI, "--group-by=property:*", "--y-up", "--object-layer=Walls")
        self.assertEqual([name for name in [*found, *self.stored]
                          if not re.fullmatch(r"[A-Za-z_]\w*", name, re.A)], [])
        self.assertEqual((found["_2__"], found["body_hp"]), (1, 3))

    def test_unity_gets_triggers_and_closed_lines(self):
        self.write("a.tmx", make.tmx(RING))
        found = self.update(UNITY, "--shape=chains", KINDS[0])
        self.assertEqual([item.get("unity:IsTrigger") for item in found], [None, True])
        line = self.objects[0]["polyline"]
        self.assertEqual((len(line), line[0]), (9, line[-1]))
        self.assertEqual((self.stored["tmxcollider"], self.stored["tmxcollider.importer"]),
                         (1, "supertiled2unity"))

    def test_our_properties_are_no_designers_work(self):
        for importer in (YATI, UNITY):
            for shape in ("--shape=boxes", "--shape=chains"):
                self.write("a.tmx", make.tmx([[1, 0, 2, 0, 3, 0, 4]]))
                self.update(importer, shape, *KINDS)
                self.assertNotIn('"object"', self.program("export", "a.tmx", "--object-data").stdout)
                self.edit("a.tmx", "1,0,2,0,3,0,4", "0,0,0,0,0,1,0")
                self.assertEqual(len(self.update()), 1)

    def test_a_designers_own_stay_theirs(self):
        for flags, name in [([], "build_mode"), ([YATI], "collision_layer"), ([YATI], "one_way_collision")]:
            self.write("a.tmx", make.tmx(["#.#"]))
            self.update("--shape=chains", *flags)
            self.edit("a.tmx", '<property name="hole"',
                      f'<property name="{name}" value="1"/><property name="hole"')
            self.assertIn(name, self.update()[0])
            self.edit("a.tmx", "1,0,1", "0,0,1")
            self.refused(4, "properties of its own", "update", "a.tmx")

    def test_a_named_loop_keeps_its_record_as_a_closed_line(self):
        self.write("a.tmx", make.tmx(["#"]))
        self.update(UNITY, "--shape=chains")
        self.edit("a.tmx", "<object ", '<object name="rock" ')
        self.assertEqual(self.export("a.tmx", "--object-data")["buildings"][0]["object"]["name"], "rock")

    def test_only_a_layer_for_yati_is_version_2_and_the_way_back_leaves_no_trace(self):
        for name, text in make.both(make.tmj([[1, 0, 2, 0, 3, 0, 4]])):
            self.write(name, text)
            self.update("--y-up", "--object-layer=Walls", *KINDS, name=name)
            first, colliders = (self.stored, make.figures({"objects": self.objects})), self.export(name)
            self.update(YATI, "--object-layer=Walls", name=name)
            self.assertEqual(self.stored["tmxcollider"], 2)
            self.assertEqual(sorted(key for key in self.stored if re.match("tmxcollider[._]", key)),
                             [f"tmxcollider_{key}"
                              for key in ("detect", "importer", "material", "object_layer", "y_up")])
            self.assertEqual(self.export(name), colliders)
            self.update("--unset=importer", name=name)
            self.assertEqual((self.stored, make.figures({"objects": self.objects})), first)

    def test_in_version_2_a_setting_with_a_dot_is_taken_over_and_an_unknown_one_is_refused(self):
        self.write("a.tmx", make.tmx(["#"]))
        self.update(YATI, "--ppm=4")
        marker = '<property name="tmxcollider" '
        self.edit("a.tmx", marker, f'<property name="tmxcollider.ppm" value="8"/>{marker}')
        self.update()
        self.assertEqual((self.stored["tmxcollider_ppm"], "tmxcollider.ppm" in self.stored), (8, False))
        self.edit("a.tmx", marker, f'<property name="tmxcollider_later" value="1"/>{marker}')
        self.refused(3, 'unknown setting "tmxcollider_later"', "update", "a.tmx")

    def test_a_sensor_that_a_designer_drew_in_the_layer_gets_a_warning_and_stays_as_it_is(self):
        drawn = '<object id="9" width="4" height="4"><properties><property name="sensor" value="true"/>'
        for importer, needed in [(YATI, "godot_node_type"), (UNITY, "unity:IsTrigger")]:
            self.program("update", self.write("a.tmx", make.tmx(["#"])), importer)
            self.edit("a.tmx", "<object ", f"{drawn}</properties></object><object ")
            self.assertEqual(self.update()[0], {"sensor": "true"})
            self.assertRegex(self.said, f"a wall of your own object 9 .*{needed}")
            self.edit("a.tmx", drawn, f'{drawn}<property name="{needed}" value="x"/>')
            self.update()
            self.assertNotIn("warning", self.said)

    def warnings(self, document, *flags, name="a.tmx"):
        self.write(name, make.as_tmx(document) if name == "a.tmx" else document)
        said = self.program("update", name, "-q", "--diagnostics=json", *flags).stderr
        return [f"{item['code']}: {item['message']}" for item in map(json.loads, said.splitlines())
                if item["level"] == "warning"]

    def check_warning(self, pattern, *arguments, **options):
        (only,) = self.warnings(*arguments, **options)
        self.assertRegex(only, pattern)

    def test_what_an_importer_cannot_express_gets_a_warning(self):
        plain = make.tmj(["#"])
        for importer, keys, words in [(YATI, "friction=0", "friction"), (YATI, "oneway=left", "every side"),
                                      (YATI, f"category={2 ** 40}", "first 32"),
                                      (UNITY, "oneway=true", "every side"),
                                      (UNITY, "restitution=1", "restitution"),
                                      (UNITY, "mask=2", "unity:layer")]:
            self.check_warning(f'not-imported: .*material "m".*{words}|not-imported: .*{words}.*material "m"',
                               plain, importer, f"--material=m=0;{keys}")
        self.check_warning("reads only TMX", plain, UNITY, name="a.tmj")
        self.check_warning("tmxcollider.ppm",
                           make.tmj(["#"], properties=make.properties(**{"tmxcollider.ppm": 2})), YATI)
        named = make.tmj(["#"], tilesets=[make.tileset(make.tile(category=2, **{"unity:layer": "Water"}))])
        self.assertEqual(self.warnings(named, UNITY, "--group-by=property:unity:layer"), [])
        self.assertEqual(self.update()[0]["unity:layer"], "Water")
        self.edit("a.tmx", 'name="Colliders"', 'name="Colliders" visible="0"')
        self.update()
        self.assertIn('makes no colliders of layer "Colliders"; show it', self.said)

    def test_what_would_collide_twice_gets_a_warning_until_its_remedy_is_taken(self):
        tilesets = [make.tileset(make.tile(make.box(0, 0, 8, 8)))]
        ignore = {"unity:ignore": "Collision"}
        for importer, kind, remedy in [(YATI, "tiles", {"collision_enabled": False}),
                                       (UNITY, "tiles", ignore),
                                       (YATI, "objects", {"no_import": True}), (UNITY, "objects", ignore)]:
            def level(**values):
                more = {"properties": make.properties(**values)}
                return make.tmj(make.tiles(["#"], "Walls", **more) if kind == "tiles" else
                                make.objects("Walls", make.box(0, 0, 8, 8, id=1), **more), tilesets=tilesets)

            flags = [importer, "--layer=Walls" if kind == "tiles" else "--objects=Walls"]
            self.check_warning(f'collides-twice: .*"Walls".*{next(iter(remedy))}', level(), *flags)
            self.assertEqual(self.warnings(level(**remedy), *flags), [])
            self.assertEqual(self.warnings(level(), flags[1]), [])
