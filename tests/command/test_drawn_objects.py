"""What the generated layer shows is what `export` gives."""

import json

import mapmaker as make
from mapmaker import box, properties, tile, tileset
from support import Case, extents


class DrawnObjects(Case):
    def draw(self, *items, flags=()):
        """Writes an updated map, with more objects on its generated layer."""
        self.write("a.tmj", make.tmj([[1, 2]], tilesets=[tileset(tile(), tile(friction=0.5))]))
        self.program("update", "a.tmj", *flags)
        document = json.loads(self.read("a.tmj"))
        document["layers"][-1]["objects"] += items
        self.write("a.tmj", document)
        return document

    def test_a_shape_is_a_building_with_its_own_material(self):
        document = self.draw(box(100, 50, 30, 20, id=77, properties=properties(sensor=True)),
                             box(0, 0, 9, 9, id=78, text={"text": "a note"}),
                             box(0, 0, 9, 9, id=79, properties=properties(collides=False)))
        document["layers"][-1]["properties"] += properties(density=3)
        found = self.built(document, "--ppm=1")
        self.assertEqual([item["id"] for item in found["buildings"]], ["0,0", "object:77"])
        self.assertEqual(extents(found)[-1], (100, 50, 30, 20))
        self.assertEqual(found["materials"][found["buildings"][1]["boxes"][0]["material"]]["properties"],
                         {"sensor": True})
        self.assertNotIn("warning", self.said)
        self.assertIn('"object:77"', self.program("export", "a.tmj", "--format=lua").stdout)
        self.assertIn("2 buildings", self.program("preview", "a.tmj", "-o", "a.svg").stderr)

    def test_update_neither_copies_nor_changes_it(self):
        self.draw(box(100, 50, 30, 20, id=77, properties=properties(friction=0.9)))
        self.untouched("a.tmj")

    def test_only_our_form_of_id_makes_an_object_ours(self):
        theirs = ["inn", "", "3", "3,4,5", "3,4#", "object:", "object:x", "3, 4"]
        ours = ["3,4", "-3,-4#2", "object:7", "object:7#3"]
        self.draw(*(box(100, 20 * number, 8, 8, id=50 + number, properties=properties(building=name))
                    for number, name in enumerate(theirs + ours)))
        self.assertEqual(len(self.export("a.tmj")["buildings"]), 1 + len(theirs))
        self.program("update", "a.tmj")
        self.assertEqual([item[-1] for item in make.shapes(make.generated(self.read("a.tmj")))[2:]], theirs)

    def test_a_key_on_a_generated_object_gets_a_warning(self):
        document = self.draw()
        self.assertNotIn("warning", self.program("export", "a.tmj").stderr)
        for item in document["layers"][-1]["objects"]:
            item["properties"] += properties(oneway=True, note="mine")
        for command in ("export", "update"):
            self.assertRegex(self.program(command, self.write("a.tmj", document)).stderr,
                             r"warning: object 1 .* oneway is not exported \(and 1 more .*on the tile")
