"""Whatever a map marks as colliding is in the result, or is named with the flag that takes it."""

import json
import random

import mapmaker as make
import marks
from mapmaker import box, objects, properties, tile, tiles, tileset
from support import Case, covered, extents

WHOLE = box(0, 0, 16, 16)
HALF = box(0, 8, 16, 8)


def level(*layers, kinds=(), **more):
    return make.tmj(*layers, tilesets=[tileset(*kinds, **more)])


def thing(number, **more):
    return box(16 * number, 32, 8, 8, id=number, **more)


def hidden(layer):
    return {**layer, "visible": False}


class Marks(Case):
    def taken(self, document, *flags):
        """The columns of the solid cells, and the ids of the solid objects."""
        found = self.built(document, "--ppm=1", *flags)
        return ([x for x, _ in covered(found)],
                [int(item["id"][7:]) for item in found["buildings"] if item["id"].startswith("object:")])


class WithNoFlags(Marks):
    def test_each_name_of_an_object_layer(self):
        for name in ("collision", "Collisions", " COLLIDER ", "colliders", "Solid"):
            document = level(tiles(["#"], "Art"), objects(name, thing(1)), objects("Items", thing(2)))
            self.assertEqual(self.taken(document), ([], [1]))
            self.assertIn("(detection rule: all)", self.said)

    def test_a_property_wherever_it_is(self):
        mark = properties(Collider="Yes")
        art = tiles([[1, 2]], "Art")
        for document, expected in [
                (level(art, kinds=[tile(), tile(collider=True)]), ([1], [])),
                (level(art, kinds=[tile(body={"collides": True})]), ([0], [])),
                (level(art, kinds=[tile(collides=False)], properties=mark), ([1], [])),
                (level(make.group("World", dict(art), objects("A", thing(1)), properties=mark)),
                 ([0, 1], [1])),
                (level(art, objects("A", thing(1), thing(2, properties=properties(solid="off")),
                                    properties=mark)), ([], [1])),
                (level(art, objects("A", thing(1), thing(2, properties=mark))), ([], [2])),
                (level(art, objects("A", thing(1, type="Collision-line"), thing(2, type="event"))),
                 ([], [1])),
                (level(hidden(art), kinds=[tile(WHOLE)]), ([0], [])),
                (level(objects("A", thing(1, gid=1), thing(2, gid=2)), kinds=[tile(HALF)]), ([], [1]))]:
            with self.subTest(document=document):
                self.assertEqual(self.taken(document), expected)

    def test_yes_and_on_are_true_and_no_and_off_are_false(self):
        kinds = [tile(collides=word) for word in (True, "yes", " ON ", "no", "Off", "maybe")]
        document = level(tiles([[1, 2, 3, 4, 5, 6]], "Art"), kinds=kinds)
        self.assertEqual(self.taken(document), ([0, 1, 2], []))
        self.assertIn("(detection rule: property)", self.said)
        self.assertEqual(self.taken(document, "--tile-property=collides"), ([0, 1, 2, 5], []))

    def test_ldtk_keeps_the_cells_in_the_values_layer(self):
        values, art = tiles(["#.."], "Collisions_values"), tiles([".##"], "Collisions")
        for flags in ([], ["--detect=layers"], ["--detect=all"]):
            for layers in ([values, art], [art, values], [values]):
                self.assertEqual(self.taken(level(*layers), *flags), ([0], []))
                self.assertNotIn("left out", self.said)

    def test_a_template_carries_its_mark(self):
        self.write("wall.tj",
                   {"type": "template", "object": box(0, 0, 8, 8, properties=properties(solid=True))})
        document = level(objects("A", {"id": 1, "x": 0, "y": 0, "template": "wall.tj"}, thing(2),
                                 {"id": 3, "x": 0, "y": 0, "template": "gone.tj"}))
        self.assertEqual(self.taken(document), ([], [1]))
        self.assertRegex(self.said, 'warning: "gone.tj" cannot be read .* any mark in it is missed')

    def test_the_rule_is_stored_and_takes_later_marks(self):
        name = self.write("a.tmx", make.as_tmx(level(tiles(["#"], "Art"), objects("collision", thing(1)))))
        self.program("update", name)
        self.assertEqual(make.values(make.generated(self.read(name)))["tmxcollider.detect"], "all")
        self.untouched(name)
        self.edit(name, '"Art"', '"Collider"')
        self.assertEqual(len(self.export(name)["buildings"]), 2)

    def test_the_tileset_of_automapping_rules_is_tileds_own(self):
        rules = make.tmj(tiles([[1, 4]], "input_Ground"),
                         tilesets=[tileset(), {"firstgid": 2, "source": ":/automap-tiles.tsx"}])
        self.assertEqual(self.taken(rules, "--allow-empty"), ([], []))
        self.assertEqual(self.taken(rules, "--layer=input_Ground"), ([0], []))
        self.assertNotIn("warning", self.said)


class LeftOut(Marks):
    def mixed(self):
        return level(tiles([[1, 2, 0, 0]], "Ground"), hidden(tiles([[0, 0, 1, 0]], "Secret")),
                     objects("Walls", thing(1), properties=properties(collidable=True)),
                     objects("Things", thing(2, name="crate", properties=properties(solid=True)), thing(3),
                             thing(4, gid=2), {"id": 5, "x": 0, "y": 0, "point": True, "type": "collision"}),
                     kinds=[tile(collides=True), tile(WHOLE)])

    def test_each_kind_is_named_with_the_flag_that_takes_it(self):
        for flags in ([], ["--detect=property"]):
            self.assertEqual(self.taken(self.mixed(), *flags), ([0], []))
            lines = self.said.splitlines()[:-1]
            self.assertEqual(len(lines), 4)
            for line, pattern in zip(lines, [r'hint: on layer "Ground", 1 kind of tile .*\(tiles:1\)',
                                             r'warning: layer "Secret" is hidden.*\(tiles:0\)',
                                             'hint: the object layer "Walls" is left out',
                                             r'hint: on layer "Things", 2 objects .*\(id 2 "crate", id 4\)']):
                self.assertRegex(line, pattern + ".*--detect all$")
        self.assertEqual(self.taken(self.mixed(), "--detect=all"), ([0, 1, 2], [1, 2, 4]))
        self.assertNotIn("left out", self.said)

    def test_what_the_settings_take_or_ignore_gets_no_hint(self):
        self.taken(self.mixed(), "--objects=Walls", "--objects=Things", "--ignore-tiles=1")
        self.assertEqual([line[:30] for line in self.said.splitlines() if "--detect" in line],
                         ['a.tmx: warning: layer "Secret"'])
        self.taken(self.mixed(), "--layer=Ground")
        self.assertRegex(self.said, '"Walls" is left out.*--objects\n')

    def test_allow_empty_gives_the_hints_in_place_of_the_marks(self):
        self.assertEqual(self.taken(level(objects("Collision", thing(1))), "--allow-empty"), ([], []))
        self.assertRegex(self.said, 'the object layer "Collision" is left out.*--detect all')

    def test_a_layer_that_came_after_the_rule_was_stored(self):
        name = self.write("a.tmx", make.as_tmx(level(tiles([[1, 0]], "Ground"), tiles([[0, 2]], "New"),
                                                     kinds=[tile(collides=True)])))
        self.program("update", name)
        self.edit(name, '"New"', '"Collision"')
        self.assertRegex(self.program("update", name).stderr, 'hint: the tile layer "Collision" is left out')

    def test_a_second_generated_layer_is_not_told_to_take_the_walls(self):
        name = self.write("a.tmj", level(tiles(["#."]), tiles([".#"], "Lake")))
        self.program("update", name)
        self.program("update", name, "--object-layer=Water", "--layer=Lake")
        self.assertNotIn("left out", self.program("update", name).stderr)

    def test_no_error_advises_what_is_done(self):
        name = self.write("a.tmj", level(tiles(["#"], "Art"), objects("Collision", thing(1))))
        self.refused(3,
                     "detect is layers, which leaves out what the map marks; change that with --detect all",
                     "export", name, "--detect=layers")

    def test_after_a_named_layer_only_info_reads_more(self):
        self.write("props.tsj", tileset(tile(WHOLE), name="props"))
        name = self.write("a.tmj", make.tmj(
            tiles([[1, 0]]), tiles([[0, 2]], "Props"), objects("Crates", thing(1, gid=2)),
            tilesets=[tileset(), {"firstgid": 2, "source": "props.tsj"}]))
        self.assertNotIn("left out", self.program("export", name).stderr)
        self.assertRegex(self.program("info", name).stderr, '(?s)"Props".*props:0.*"Crates".*id 1')

    def test_reading_for_a_hint_neither_fails_nor_enters_a_depfile(self):
        self.write("props.tsj", tileset(tile(WHOLE), name="props"))
        name = self.write("a.tmj", make.tmj(
            tiles([[1, 0]], "Ground"), hidden(tiles([[2, 3]], "Old")),
            {**hidden(tiles([[1, 1]], "Broken")), "data": [1]},
            objects("Things", {"id": 1, "x": 0, "y": 0, "template": "gone.tj"}),
            tilesets=[tileset(tile(collides=True)), {"firstgid": 2, "source": "props.tsj"},
                      {"firstgid": 3, "source": "gone.tsj"}]))
        said = self.program("export", name, "-o", "out.json", "--depfile", "out.d").stderr
        self.assertRegex(said, '"Old" is hidden.*props:0')
        self.assertNotRegex(self.read("out.d") + said, r"props\.tsj|gone")


class Shapes(Marks):
    def test_shapes_for_other_uses_add_nothing(self):
        kinds = [tile({**WHOLE, "type": "Navigation"}),
                 tile({**HALF, "type": "collision"}, {**WHOLE, "type": "occluder"}),
                 tile({**WHOLE, "properties": properties(collides=False)}),
                 tile({**WHOLE, "type": "nav", "properties": properties(sensor=True)})]
        for name in ("Art", "Collision"):
            found = self.built(level(tiles([[1, 2, 3, 4]], name), kinds=kinds), "--ppm=1")
            self.assertEqual(sorted(extents(found)), [(16, 8, 16, 8), (48, 0, 16, 16)])
            self.assertEqual(self.said.count("(tiles:0, tiles:1, tiles:2)"), 1)
            self.assertNotIn("warning", self.said)

    def test_they_do_not_win_the_rule(self):
        document = level(tiles(["#"], "Art"), objects("collision", thing(1)),
                         kinds=[tile({**WHOLE, "type": "nav"})])
        self.assertEqual(self.taken(document), ([], [1]))


class AgainstAnIndependentReading(Marks):
    def check(self, path):
        """Gives the number of marked things."""
        result = self.program("info", path, "--json", "--diagnostics=json", status=(0, 3))
        if result.returncode:
            return 0
        named = {item.get("layer") for item in map(json.loads, result.stderr.splitlines())
                 if item["code"] in ("left-out", "shape-dropped")}
        layers = json.loads(result.stdout)["layers"]
        found = marks.find(self.folder / path)
        exported = self.program("export", path, status=(0, 3)).stdout if found else ""
        buildings = {item["id"].split("#")[0]
                     for item in json.loads(exported)["buildings"]} if exported else ()
        for index, what in found:
            layer = layers[index]
            solid = {(item["tileset"], item["id"]) for item in layer.get("tiles", []) if item["solid"]}
            self.assertTrue(what in solid or what in buildings or layer["name"] in named,
                            (path, layer["name"], what))
        return len(found)

    def test_real_maps(self):
        paths = sorted(self.corpus().rglob("*.tm[xj]"))
        self.assertGreater(sum(self.check(str(path)) for path in paths), 3000)

    def test_random_maps(self):
        rng = random.Random(1)

        def maybe():
            return properties(**{rng.choice(marks.PROPERTIES): rng.choice([True, "on", False])}
                              if rng.random() < 0.2 else {})

        def layer(number):
            more = {"properties": maybe(), "visible": rng.random() < 0.7}
            name = rng.choice(marks.NAMES) + " " * number if rng.random() < 0.15 else f"L{number}"
            if rng.random() < 0.5:
                return tiles([[rng.randrange(5) for _ in range(3)]], name, **more)
            return objects(name, *(thing(3 * number + i, properties=maybe(), gid=rng.choice([0, 0, 1, 2]))
                                   for i in (1, 2)), **more)

        count = 0
        for _ in range(60):
            kinds = [{**tile(*[HALF][:rng.random() < 0.3]), "properties": maybe()} for _ in range(4)]
            document = level(layer(0), make.group("G", layer(1), layer(2), properties=maybe()), layer(3),
                             kinds=kinds, properties=maybe())
            count += self.check(self.write(*rng.choice(make.both(document))))
        self.assertGreater(count, 100)
