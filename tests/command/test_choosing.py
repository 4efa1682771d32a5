"""Which tiles are solid: filters, detection, classes and hints."""

import mapmaker as make
from mapmaker import box, tile, tileset
from support import Case, covered

ROW = [[1, 2, 3, 4, 5]]


def art(*tiles, rows=ROW, **more):
    return make.tmj(make.tiles(rows, "Art"), tilesets=[tileset(*tiles)], **more)


def project(name, uses, **members):
    return {"propertyTypes": [{"name": name, "type": "class", "useAs": uses,
                               "members": make.properties(**members)}]}


class Choosing(Case):
    def columns(self, document, *flags):
        return [x for x, _ in covered(self.built(document, *flags))]


class Filters(Choosing):
    def test_a_property_that_is_there_and_not_false(self):
        level = art(tile(wall=True), tile(wall=False), tile(wall=0), tile(Wall="stone"), tile(wall=2.5))
        self.assertEqual(self.columns(level, "--tile-property", "wall"), [0, 3, 4])
        for value, columns in [("stone", [3]), ("2.50", [4]), ("FALSE", [1]), ("0", [2])]:
            self.assertEqual(self.columns(level, "--tile-property", "wall=" + value), columns)

    def test_classes_in_each_spelling(self):
        level = art({"type": "Wall"}, {"class": "wall"}, {"class": "Door", "type": "Wall"},
                    {"type": "Wall", "class": "Door"})
        self.assertEqual(self.columns(level, "--tile-class", "Wall"), [0, 1])

    def test_one_filter_is_or_and_several_are_and(self):
        level = art(tile(a=True), tile(b=True), tile(a=True, b=True), tile(b=True))
        self.assertEqual(self.columns(level, "--tile-property=a", "--tile-property=b"), [0, 1, 2, 3])
        self.assertEqual(self.columns(level, "--tile-property=b", "--tiles=0-1", "--tiles=3, 4"), [1, 3])
        self.assertEqual(self.columns(level, "--tiles=0-4", "--ignore-tiles=1,3-4"), [0, 2])

    def test_tilesets_by_name_and_bare_ids(self):
        sets = [tileset(name="Rock: old"), tileset(name="rock: new", firstgid=3),
                tileset(name="x", firstgid=5)]
        level = make.tmj(make.tiles(ROW, "Art"), make.tiles([[0, 0, 3, 4, 0]], "B"), tilesets=sets)
        self.assertEqual(self.columns(level, "--tiles", "ROCK*:1"), [1, 3])
        self.assertEqual(self.columns(level, "--tiles", "x:*"), [4])
        self.assertEqual(self.columns(level, "--tiles", "0", "--layer", "B"), [2])
        for flag in ("--tiles=1", "--ignore-tiles=1", "--material=m=1", "--tile-shape=1=0,0 9,0 0,9"):
            self.refused(3, "several tilesets.*as in Rock: old:1", "export", "a.tmx", "--layer=Art", flag)

    def test_a_filter_looks_at_hidden_layers_and_names_only_those_with_a_match(self):
        level = make.tmj(make.tiles([[1, 0]], "A"), make.tiles([[0, 2]], "B", visible=False))
        self.assertEqual(self.columns(level, "--tiles", "1"), [1])
        self.assertRegex(self.said, 'from layer "B"\n$')

    def test_a_filter_that_matches_no_tile_of_any_tileset_is_warned_of(self):
        level = art(tile(a=True), {"type": "Unpainted"}, rows=[[1]])
        for flag in ("--tiles=7", "--tiles=other:0", "--tile-class=Wall", "--tile-property=b",
                     "--ignore-tiles=7", "--material=m=7"):
            self.built(level, "--layer=Art", flag)
            self.assertRegex(self.said, 'warning: .* matches no tile of any tileset \\("tiles"\\)')
        level["tilesets"].append(tileset(name="unused", firstgid=9))
        self.built(level, "--tiles=7")
        self.assertIn("matches no tile", self.said)
        self.built(level, "--tile-class=Unpainted", "--tiles=1")
        self.assertNotIn("warning", self.said)

    def test_bad_items_are_wrong_usage(self):
        name = self.write("a.tmx", make.tmx(["#"]))
        for flag in ("--tiles=walls", "--tiles=3-1", "--tiles=1,", "--tiles=", "--ignore-tiles=a:",
                     "--tile-property==1", "--group-by=colour", "--group-by=property:", "--material=ice",
                     "--material==1", "--material=a=1;slip=1", "--material=a=1;friction=-1",
                     "--material=a=1;mask=18446744073709551616", "--tile-shape=1=0,0 1,1", "--snap=-1"):
            self.refused(2, f'{flag[2:].partition("=")[0]} is ".*"; ', "export", name, flag)

    def test_a_filter_cannot_do_without_its_tileset(self):
        name = self.write("a.tmx", make.tmx(ROW, tilesets=[{"firstgid": 1, "source": "gone.tsx"}]))
        for flag in ("--tile-property=a", "--tile-class=a", "--tiles=a:1", "--group-by=class"):
            self.refused(3, f"a.tmx:3: .*gone.tsx.*the setting {flag[2:].partition('=')[0]} reads it",
                         "export", name, "--full-cells", flag)
        self.assertEqual(covered(self.export(name, "--full-cells", "--tiles=1", "--group-by=layer")),
                         [(1, 0)])

    def test_a_later_chunk_of_other_tiles_clears_a_cell(self):
        layer = make.tiles([[0]], chunks=[(0, 0, [[1, 3, 1]]), (0, 0, [[2, 2]])])
        level = make.tmj(layer, tilesets=[tileset(tile(), tile(), tile(box(0, 0, 4, 4)))])
        found = self.built(level, "--ignore-tiles", "1")
        self.assertEqual([(item["id"], len(item["boxes"])) for item in found["buildings"]], [("2,0", 1)])


class Detection(Choosing):
    def test_the_first_rule_that_finds_something_wins(self):
        level = art(tile(box(0, 0, 16, 16)), tile(collides=True), tile(Solid=1), tile(collidable=False))
        self.assertEqual(self.columns(level), [1, 2])
        self.assertIn('from layer "Art" (detection rule: property)', self.said)
        self.assertEqual(self.columns(level, "--detect", "shapes"), [0])
        self.assertEqual(self.columns(level, "--ignore-tiles", "1"), [2])
        self.assertEqual(self.columns(level, "--ignore-tiles", "1,2"), [0])
        self.assertIn("(detection rule: shapes)", self.said)
        self.refused(3, "no collision layer found.*detect is layers", "export", "a.tmx", "--detect=layers")
        level["layers"].append(make.tiles(["....#"], id=9))
        self.assertEqual(self.columns(level), [4])

    def test_tiles_are_detected_only_on_visible_layers(self):
        layers = [make.tiles(["#.."], "A", visible=False), make.tiles(["..#"], "C"),
                  make.group("G", make.tiles([".#."], "B"), visible=False)]
        for kind in (tile(collides=True), tile(box(0, 0, 16, 16))):
            self.assertEqual(self.columns(make.tmj(*layers, tilesets=[tileset(kind)])), [2])

    def test_the_rule_that_won_is_stored_and_holds(self):
        name = self.write("a.tmx", make.as_tmx(art(tile(box(0, 0, 8, 8)), tile(other=True))))
        self.program("update", name)
        self.assertEqual(make.values(make.generated(self.read(name)))["tmxcollider.detect"], "shapes")
        self.edit(name, '"other"', '"collides"')
        self.untouched(name)

    def test_a_group_that_is_named_for_collision_is_pointed_out(self):
        name = self.write("a.tmx", make.tmx(make.group("Collision", make.tiles(ROW, "Ground"))))
        self.refused(3, r"--layer 'Collision/\*'", "export", name)

    def test_an_unreadable_tileset_stops_detection(self):
        name = self.write("a.tmx", make.tmx(make.tiles(ROW, "Art"),
                                            tilesets=[{"firstgid": 1, "source": "gone.tsx"}]))
        self.refused(3, "gone.tsx.*detection.*--full-cells.*--layer", "export", name, "--allow-empty")


class ClassDefaults(Choosing):
    def test_a_tile_has_the_defaults_of_its_class(self):
        level = art({"type": "Wall"}, {"type": "Wall", **tile(solid=False)}, {"type": "Other"})
        self.write("game.tiled-project", project("Wall", ["tile"], solid=True, friction=0.25))
        self.assertEqual(self.columns(level), [0])
        self.assertEqual(self.built(level, "--tile-property", "solid")["materials"][0]["properties"],
                         {"friction": 0.25})
        self.write("other/p.json", project("Other", ["object", "tile"], solid=True))
        self.assertEqual(self.columns(level, "--project", "other/p.json"), [2])

    def test_a_class_that_is_not_for_tiles_gives_them_nothing(self):
        self.write("game.tiled-project", project("Wall", ["property", "layer"], solid=True))
        level = art({"type": "Wall"})
        self.assertEqual(self.columns(level, "--allow-empty"), [])
        level["layers"][0]["class"] = "Wall"
        self.assertEqual(self.columns(level), [0, 1, 2, 3, 4])

    def test_a_member_without_a_default_is_not_there(self):
        self.write("game.tiled-project", project("Any", ["tile"], wall=""))
        level = art({"type": "Any"}, {"type": "Any", **tile(wall="brick")})
        self.assertEqual(self.columns(level, "--tile-property=wall"), [1])

    def test_defaults_that_may_be_missed_are_warned_of(self):
        self.write("backup.tiled-project", {"objectTypesFile": "types.xml"})
        self.write("game.tiled-project", {})
        self.built(art({"type": "Wall"}), "--layer=Art")
        self.assertRegex(self.said, "backup.tiled-project, but other projects.*--project\n.*object types")

    def test_a_broken_project_matters_only_to_classes(self):
        self.write("game.tiled-project", "{\n,")
        self.assertEqual(self.columns(art(tile(solid=True))), [0])
        self.refused(3, "game.tiled-project:2: ", "export",
                     self.write("a.tmx", make.as_tmx(art({"type": "Wall"}))))


class Hints(Choosing):
    def hints(self, document, *flags):
        self.built(document, *flags)
        self.assertEqual(self.program("export", "a.tmx", *flags, "-q").stderr, "")
        return "\n".join(line for line in self.said.splitlines() if line.startswith("a.tmx: hint: "))

    def test_tiles_that_say_that_they_do_not_collide(self):
        level = art(tile(collides=True), tile(collides=False))
        self.assertRegex(self.hints(level, "--layer=Art"), r"collides = false are solid \(tiles:1\)")
        self.assertEqual(self.hints(level), "")

    def test_several_kinds_of_marker(self):
        self.assertRegex(self.hints(make.tmj(ROW)), r"5 kinds of tile are merged as one \(tiles:0, ")
        self.assertEqual(self.hints(make.tmj(ROW), "--ignore-tiles=0"), "")
        self.assertEqual(self.hints(make.tmj([[1, 0x80000001]])), "")
        self.assertEqual(self.hints(art(), "--layer=Art"), "")

    def test_an_object_layer_that_is_left_out(self):
        level = make.tmj(["#"], make.objects("Collisions", box(0, 0, 4, 4, id=1)))
        self.assertRegex(self.hints(level), '"Collisions" is left out.*--detect all')
        like = make.tmj(["#"], make.objects("My collisions", box(0, 0, 4, 4, id=1)))
        self.assertRegex(self.hints(like), '"My collisions" is left out.*--objects')
        self.assertEqual(self.hints(level, "--objects=Collisions"), "")

    def test_parallax(self):
        layer = make.tiles(["#"], parallaxx=0.5)
        self.assertRegex(self.hints(make.tmj(layer)), '"Collision" has parallax')
        self.assertEqual(self.hints(make.tmj(make.group("G", layer, parallaxx=2))), "")
