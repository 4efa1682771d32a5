"""What a designer sees in the generated layer, and what becomes of their work on it."""

import json

import mapmaker as make
from support import Case
from test_extension import InEditor
from test_update import ours, rectangle

ICE = "--material=ice=1;friction=0.02"
WORK = [{"name": "hp", "type": "int", "value": 3}, {"name": "tint", "type": "color", "value": "#ff102030"}]
RING = ["#####", "#...#", "#...#", "#...#", "#####"]


def names(layer):
    return [item.get("name", "") for item in layer["objects"]]


class InFiles(Case):
    def each(self, *layers, **more):
        for name, text in make.both(make.tmj(*layers, **more)):
            yield self.write(name, text)

    def updated(self, name, *flags):
        self.program("update", name, *flags)
        self.untouched(name)
        return make.generated(self.read(name))

    def with_cells(self, rows, layer):
        self.write("a.tmj", make.tmj(rows, layer, nextobjectid=100))


class Heirs(InFiles):
    def test_the_shape_that_takes_most_of_the_area_gets_the_work(self):
        door = rectangle(5, 0, 16, 48, 16, "0,1", name="door", type="Gate", visible=False, properties=WORK)
        for name in self.each(["#....", ".####"], ours(door), nextobjectid=6):
            self.refused(1, "1 removed", "update", name, "--check")
            plan = json.loads(self.program("update", name, "--plan").stdout)
            self.assertEqual((plan["remove"], plan["change"], plan["reshape"]), (
                [], [{"index": 0, "id": 5, "properties": {"building": "1,1"}}],
                [{"index": 1, "id": 5, "shape": "rectangle", **make.box(16, 16, 64, 16), "name": "door",
                  "from": 0}]))
            layer = self.updated(name)
            self.assertEqual(make.shapes(layer), [(6, 0, 0, 16, 16, "0,0"), (5, 16, 16, 64, 16, "1,1")])
            heir = layer["objects"][1]
            self.assertEqual((heir["name"], heir["type"], int(heir["visible"]), make.values(heir)),
                             ("door", "Gate", 0, {"building": "1,1", "hp": 3, "tint": "#ff102030"}))
            self.assertIn('"color"', self.read(name))
            boxes = self.export(name, "--object-data")["buildings"][1]["boxes"]
            self.assertEqual(boxes[0]["object"]["name"], "door")

    def test_half_is_not_most_and_one_shape_takes_one_name(self):
        for rows, old in [(["#."], [rectangle(1, 0, 0, 32, 16, "0,0", name="a")]),
                          (["###"], [rectangle(1, 0, 0, 16, 16, "0,0", name="a"),
                                     rectangle(2, 32, 0, 16, 16, "2,0", name="b")])]:
            for name in self.each(rows, ours(*old)):
                self.refused(4, "has a name.*--force", "update", name)

    def test_force_removes_as_it_always_has(self):
        for name in self.each(["##"], ours(rectangle(1, 0, 0, 16, 16, "0,0", name="a"))):
            self.assertEqual(names(self.updated(name, "--force")), [""])

    def test_a_material_never_overwrites_a_designers_property(self):
        old = rectangle(1, 0, 0, 16, 16, "0,0", properties=make.properties(friction=0.5))
        for name in self.each([[2]], ours(old)):
            self.refused(4, "properties of its own", "update", name, ICE)

    def test_chains_pass_to_their_own_kind_and_take_nothing_in_their_holes(self):
        self.write("a.tmj", make.tmj(RING[:2] + ["#.#.#"] + RING[3:]))
        layer = self.updated("a.tmj", "--shape=chains")
        for item, name in zip(layer["objects"], ("wall", "room", "pillar")):
            item["name"] = name
        wider = [row[:-1] + row[-2:] for row in RING]
        self.with_cells(wider, layer)
        self.refused(4, '"pillar"', "update", "a.tmj")
        self.with_cells(wider[:2] + ["#.##.#"] + wider[3:], layer)
        self.assertEqual(names(self.updated("a.tmj")), ["wall", "room", "pillar"])
        self.assertEqual(sorted(names(self.updated("a.tmj", "--readable-layer"))), ["pillar", "room", "wall"])


class Copies(InFiles):
    def test_a_copy_is_not_deleted_unasked(self):
        rows = ["###...", "#.#...", "......", "......"]
        old = [rectangle(1, 0, 0, 48, 16, "0,0"), rectangle(2, 0, 16, 16, 16, "0,0"),
               rectangle(3, 32, 16, 16, 16, "0,0")]
        for x, y in [(80, 48), (5, 32), (48, 0)]:  # Apart, off the grid, and out of order.
            for name in self.each(rows, ours(*old, rectangle(4, x, y, 16, 16, "0,0"))):
                self.refused(4, "object 4 .* is a copy of object 2.*--force", "update", name)
                self.assertEqual([item["id"] for item in self.updated(name, "--force")["objects"]], [1, 2, 3])
        for name in self.each([rows[0], "#....."], ours(*old)):  # An erased cell leaves no copy.
            self.assertEqual([item["id"] for item in self.updated(name)["objects"]], [1, 2])
        for name in self.each(rows, ours(*old[:2], {**old[2], "x": 80})):  # Nor does a drag.
            self.assertEqual([item["id"] for item in self.updated(name)["objects"]], [1, 2, 4])


class Readable(InFiles):
    def test_shapes_are_named_after_their_materials_until_that_is_turned_off(self):
        for name in self.each([[1, 2, 0, 2]]):
            plain = make.figures(self.updated(name, ICE))
            layer = self.updated(name, "--readable-layer")
            self.assertEqual((names(layer), [item["id"] for item in layer["objects"]]),
                             (["", "ice", "ice"], [1, 2, 3]))
            self.assertEqual(self.export(name, "--object-data"),
                             self.export(name, "--object-data", "--no-readable-layer"))
            self.assertNotIn('"object"', self.program("export", name, "--object-data").stdout)
            self.assertEqual(names(self.updated(name, "--material=mud=1")), ["", "mud", "mud"])
            layer = self.updated(name, ICE, "--unset=readable-layer")
            self.assertEqual((names(layer), [figure[1:] for figure in make.figures(layer)]),
                             ([""] * 3, [figure[1:] for figure in plain]))

    def test_a_designers_name_wins(self):
        self.write("a.tmj", make.tmj([[2]]))
        layer = self.updated("a.tmj", ICE, "--readable-layer")
        layer["objects"][0]["name"] = "rink"
        self.with_cells([[2, 2]], layer)
        self.assertEqual(names(self.updated("a.tmj")), ["rink"])
        record = self.export("a.tmj", "--object-data")["buildings"][0]["boxes"][0]["object"]
        self.assertEqual((record["name"], record["properties"]), ("rink", {}))

    def test_chains_are_unfilled_but_for_yati(self):
        for name in self.each([[1, 2, 1], [1, 0, 1], [1, 1, 1]]):
            layer = self.updated(name, ICE, "--shape=chains", "--readable-layer")
            self.assertEqual(names(layer), ["ice", "ice"])
            for item in layer["objects"]:
                self.assertEqual(item["polyline"][0], item["polyline"][-1])
            self.assertEqual(self.export(name), self.export(name, "--no-readable-layer"))
            layer = self.updated(name, "--importer=yati")
            self.assertEqual(["polygon" in item for item in layer["objects"]], [True, True])


class InTiled(InEditor):
    def test_the_editor_reshapes_as_the_command_does_and_undoes_it(self):
        old = [rectangle(5, 0, 16, 48, 16, "0,1", name="door", properties=WORK),
               rectangle(6, 0, 48, 16, 16, "0,3")]
        chains = {"tmxcollider.shape": "chains", "tmxcollider.readable-layer": True,
                  "tmxcollider.material": '["ice=0"]'}
        for flags in ([], make.properties(**chains)):
            layer = ours(*old)
            layer["properties"] += flags
            name = self.small_map(["...#.", ".####", ".....", "#...."], layer, nextobjectid=7)
            self.program("update", name, "-o", "by-command")
            self.play("generateUndoRedoAndSave", name)
            self.untouched(name)
            self.assertIn("door", names(self.layer()))
            self.assertEqual((names(self.layer()), make.figures(self.layer())),
                             (names(self.layer("by-command")), make.figures(self.layer("by-command"))))
