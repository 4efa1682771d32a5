"""The rules of the generated layer, each in TMX and in TMJ."""

import json
import re

import mapmaker as make
from support import Case

ROWS = ["##..#", "#...#", "....."]


def rectangle(number, x, y, width, height, building, **more):
    """A generated object."""
    return {"id": number, "x": x, "y": y, "width": width, "height": height, **more,
            "properties": make.properties(building=building) + more.get("properties", [])}


def boxes():
    return [rectangle(1, 0, 0, 32, 16, "0,0"), rectangle(2, 64, 0, 16, 32, "4,0"),
            rectangle(3, 0, 16, 16, 16, "0,0")]


def ours(*items, name="Colliders", **more):
    marks = make.properties(**{"tmxcollider": 1, "tmxcollider.detect": "layers"})
    return make.objects(name, *items, properties=marks, **more)


class Update(Case):
    def each(self, *layers, **more):
        for name, text in make.both(make.tmj(*layers, **more)):
            yield self.write(name, text)

    def updated(self, name, *arguments):
        self.program("update", name, *arguments)
        self.untouched(name, *arguments)
        return make.shapes(make.generated(self.read(name)))

    def test_a_new_layer(self):
        for name in self.each(ROWS, nextobjectid=7):
            self.refused(1, 'layer "Colliders" is missing', "update", name, "--check")
            self.assertEqual(self.updated(name), [
                (7, 0, 0, 32, 16, "0,0"), (8, 64, 0, 16, 32, "4,0"), (9, 0, 16, 16, 16, "0,0")])
            document = make.parse(self.read(name))
            layer = document["layers"][-1]
            self.assertEqual((layer["id"], layer["name"], make.values(layer)),
                             (2, "Colliders", {"tmxcollider": 1, "tmxcollider.detect": "layers"}))
            self.assertEqual((document["nextlayerid"], document["nextobjectid"]), (3, 10))

    def test_an_empty_layer_is_written_too(self):
        for name in self.each(["."]):
            self.assertEqual(self.updated(name), [])
        for name in self.each(["."], ours(*boxes())):
            self.assertEqual(self.updated(name), [])

    def test_unchanged_shapes_keep_their_ids_and_what_was_added_to_them(self):
        old = boxes()
        old[1] = rectangle(2, 64, 0, 16, 32, "4,0", name="tower", properties=make.properties(hp=3))
        for name in self.each(["##..#", "#...#", "#.#.."], ours(*old), nextobjectid=4):
            self.refused(1, "2 kept, 0 changed, 2 added, 1 removed", "update", name, "--check")
            self.assertEqual(self.updated(name), [
                (1, 0, 0, 32, 16, "0,0"), (2, 64, 0, 16, 32, "4,0"), (4, 0, 16, 16, 32, "0,0"),
                (5, 32, 32, 16, 16, "2,2")])
            tower = make.generated(self.read(name))["objects"][1]
            self.assertEqual((tower["name"], make.values(tower)["hp"]), ("tower", 3))

    def test_a_shape_whose_building_is_renamed_keeps_its_id(self):
        for name in self.each([".#..#", "#...#", "....."], ours(*boxes()), nextobjectid=4):
            self.assertEqual(self.updated(name), [
                (4, 16, 0, 16, 16, "1,0"), (2, 64, 0, 16, 32, "4,0"), (3, 0, 16, 16, 16, "0,1")])

    def test_a_designers_own_objects_stay(self):
        own = {"id": 9, "x": 0, "y": 0, "width": 32, "height": 16, "name": "mine"}
        for name in self.each(["#"], ours(own, *boxes())):
            self.assertEqual(self.updated(name), [(9, 0, 0, 32, 16, None), (10, 0, 0, 16, 16, "0,0")])

    def test_a_moved_turned_or_copied_object_is_put_right(self):
        old = boxes() + [rectangle(4, 0, 16, 16, 16, "0,0", name="the copy that matters")]
        old[0]["rotation"] = 90
        old[1]["x"] = 64.5
        for name in self.each(ROWS, ours(*old)):
            self.assertEqual([shape[:3] for shape in self.updated(name)],
                             [(5, 0, 0), (6, 64, 0), (4, 0, 16)])

    def test_of_two_copies_the_one_that_is_referred_to_stays(self):
        link = [{"name": "target", "type": "object", "value": 1}]
        for name in self.each(["##"], ours({**boxes()[0], "id": 9}, boxes()[0]), properties=link):
            self.assertEqual(self.updated(name), [(1, 0, 0, 32, 16, "0,0")])

    def test_a_building_property_that_is_no_string_is_the_designers(self):
        for name in self.each(["."], ours(rectangle(1, 0, 0, 8, 8, True))):
            self.untouched(name)

    def test_an_ellipse_is_not_a_box(self):
        tmx, tmj = self.each(ROWS, ours(*boxes()))
        self.edit(tmx, 'height="16">', 'height="16"><ellipse/>')
        self.edit(tmj, '"x": 0,', '"x": 0, "ellipse": true,')
        for name in (tmx, tmj):
            self.assertEqual([shape[0] for shape in self.updated(name)], [4, 2, 3])

    def test_removing_a_designers_work_needs_force(self):
        for work, words in [({"name": "door"}, r'\("door"\).*has a name'), ({"type": "A"}, "a class"),
                            ({"properties": make.properties(hp=1)}, "properties of its own")]:
            for name in self.each(["."], ours(rectangle(5, 0, 0, 16, 16, "0,0", **work))):
                for flags in ([], ["--plan"], ["-o", "copy"]):
                    self.refused(4, rf"^{name}:\d+: object 5 .*{words}.*--force", "update", name, *flags)
                self.refused(1, "1 removed", "update", name, "--check")
                self.assertEqual(self.updated(name, "--force"), [])

    def test_removing_an_object_that_is_referred_to_needs_force(self):
        link = [{"name": "target", "type": "object", "value": 2}]
        for layers, more in [([make.objects("Switches", {"id": 8, "properties": link})], {}),
                             ([make.group("G", properties=link)], {}), ([], {"properties": link})]:
            for name in self.each(["##..."], ours(*boxes()), *layers, **more):
                self.refused(4, r"object 2 .*a property on line \d+ refers to it", "update", name)

    def test_references_inside_classes_and_lists(self):
        def with_property(**fields):
            return make.tmj(["##..."], ours(*boxes()), properties=[{"name": "p", **fields}])

        self.write("a.tmj", with_property(type="list", value=[{"type": "object", "value": 2}]))
        self.refused(4, "object 2", "update", "a.tmj")
        self.write("a.tmx", make.as_tmx(with_property(type="list")).replace(
            'type="list"/>', 'type="list"><item type="object" value="2"/></property>'))
        self.refused(4, "object 2", "update", "a.tmx")
        self.write("a.tmj", with_property(type="class", propertytype="Lock",
                                          value={"hp": 3, "key": {"door": 2}}))
        self.program("update", "a.tmj", "--plan")
        self.write("elsewhere/game.tiled-project", {"propertyTypes": [
            {"name": "Lock", "members": [{"name": "hp", "type": "int"},
                                         {"name": "key", "type": "class", "propertyType": "Key"}]},
            {"name": "Key", "members": [{"name": "door", "type": "object"}]}]})
        self.refused(4, "object 2 [^(]*;", "update", "a.tmj", "--project", "elsewhere/game.tiled-project")
        self.refused(4, "object 2", "update", "a.tmj", "--origin", "elsewhere/maps/a.tmj")

    def test_new_ids_pass_a_stale_counter(self):
        for name in self.each(["#"], make.objects("Things", {"id": 40}, id=17), nextobjectid=3):
            self.assertEqual(self.updated(name)[0][0], 41)
            self.assertEqual(make.generated(self.read(name))["id"], 18)
        for name in self.each(["#"], nextobjectid=2 ** 31 - 1):
            self.refused(3, "ids would pass", "update", name)

    def test_missing_counters_are_added(self):
        document = make.tmj(ROWS)
        del document["nextlayerid"], document["nextobjectid"], document["layers"][0]["id"]
        for name, text in make.both(document):
            self.updated(self.write(name, text))
            after = make.parse(self.read(name))
            self.assertEqual((after["nextlayerid"], after["nextobjectid"]), (2, 4))

    def test_colliding_ids_are_renewed(self):
        old = boxes() + [rectangle(2, 32, 32, 16, 16, "2,2", name="kept")]
        del old[2]["id"]
        for name in self.each(ROWS[:2] + ["..#.."], ours(*old), make.objects("Theirs", {"id": 1})):
            self.assertEqual([shape[0] for shape in self.updated(name)], [3, 2, 4, 5])
            self.assertEqual(make.generated(self.read(name))["objects"][3]["name"], "kept")

    def test_order_and_tileds_rounding_do_not_make_a_layer_stale(self):
        for name in self.each(ROWS, ours(*reversed(boxes()))):
            self.untouched(name)
        far = make.tiles(["#"], chunks=[(7_716_049, 0, ["#.#"])])
        rounded = [rectangle(2, 123_457_000, 0, 16, 16, "7716051,0"),
                   rectangle(1, 123_457_000, 0, 16, 16, "7716049,0")]
        for name in self.each(far, ours(*rounded)):
            self.untouched(name)
            self.edit(name, "123457000", "123456900")
            self.refused(1, "1 kept, 0 changed, 1 added, 1 removed", "update", name, "--check")

    def test_the_layer_is_found_renamed_and_in_a_group_with_an_offset(self):
        moved = make.group("Physics", ours(name="Mine", offsety=1), offsetx=10)
        for name in self.each(moved, make.tiles(["#"], offsetx=0.5)):
            self.assertEqual(self.updated(name), [(1, -9.5, -1, 16, 16, "0,0")])
            self.assertEqual(make.parse(self.read(name))["layers"][0]["layers"][0]["name"], "Mine")

    def test_a_layer_without_the_marker_is_never_replaced(self):
        for name in self.each(ROWS, make.objects("Colliders", *boxes())):
            before = make.parse(self.read(name))["layers"][1]
            self.updated(name)
            self.untouched(name, "--object-layer", "Colliders")
            layers = make.parse(self.read(name))["layers"]
            self.assertEqual((layers[1], layers[2]["name"]), (before, "Colliders (generated)"))

    def test_several_generated_layers(self):
        title = 'Water <&> "é"'
        for name in self.each(ROWS, make.tiles(["....#"], "Lake")):
            self.program("update", name)
            self.program("update", name, "--object-layer", title, "--layer", "Lake")
            self.assertEqual([(item["name"], len(item["objects"]))
                              for item in make.generated_layers(self.read(name))],
                             [("Colliders", 3), (title, 1)])
            self.untouched(name, "--object-layer", title)
            self.assertEqual(len(self.export(name, "--object-layer", title)["buildings"]), 1)
            self.assertIn('only "Colliders" is used', self.program("update", name, "--plan").stderr)
            self.assertIn('warning: no generated layer is called "Wet"',
                          self.program("export", name, "--object-layer", "Wet").stderr)
            self.edit(name, '"Water', '"Renamed')
            self.untouched(name, "--object-layer", title)
        for name in self.each(ROWS, ours(name="A"), ours(name="B")):
            self.refused(3, '"A", "B".*--object-layer', "update", name, "--y-up")

    def test_the_plan(self):
        old = [{"id": 9}] + boxes()
        for name in self.each([".#..#", "#...#", "....."], make.group("G", make.objects("X"), ours(*old))):
            before = self.files()
            plan = json.loads(self.program("update", name, "--plan", "--y-up", "--unset=merge").stdout)
            self.assertEqual(plan, {
                "format": "tmxcollider-plan", "version": 1, "file": name, "upToDate": False,
                "idCounter": 1, "firstNewId": 10, "updateOnSave": False,
                "layer": {"id": 4, "name": "Colliders", "position": [1, 1],
                          "properties": {"tmxcollider.y-up": True}},
                "keep": [{"index": 2, "id": 2}],
                "change": [{"index": 3, "id": 3, "properties": {"building": "0,1"}}],
                "remove": [{"index": 1, "id": 1}],
                "add": [{"index": 1, "id": 10, "shape": "rectangle", "x": 16, "y": 0, "width": 16,
                         "height": 16, "properties": {"building": "1,0"}}]})
            self.program("update", name, "--plan", "--check", status=1)
            self.assertEqual(self.files(), before)

    def test_properties_in_the_layout_before_tiled_1_2(self):
        layer = ours(*({**item, "properties": {"building": "9,9"}} for item in boxes()))
        layer["properties"] = {"tmxcollider.merge": "best", "tmxcollider": "1"}
        self.write("a.tmj", make.tmj(ROWS, layer))
        self.assertEqual(self.updated("a.tmj", "--unset", "merge")[1], (2, 64, 0, 16, 32, "4,0"))
        self.assertEqual(make.generated(self.read("a.tmj"))["properties"],
                         {"tmxcollider.detect": "layers", "tmxcollider": "1"})

    def test_comments_between_objects_stay(self):
        text = re.sub(r'(<object id="(\d)")', r"<!-- \2 -->\1", make.tmx(["....#"] * 2, ours(*boxes())))
        self.assertEqual(len(self.updated(self.write("a.tmx", text))), 1)
        self.assertEqual(re.findall(r"<!-- (\d) -->", self.read("a.tmx")), ["1", "2", "3"])
