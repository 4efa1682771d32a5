"""Materials: where their keys come from, their names, and what they keep apart."""

import mapmaker as make
from mapmaker import box, properties, tile, tileset
from support import Case, every, points


class Materials(Case):
    def boxes(self, layers, tiles, *flags):
        """The cells and material's name of each box. Sets `materials` to their properties by name."""
        found = self.built(make.tmj(*layers, tilesets=[tileset(*tiles)]), *flags)
        self.materials = {item["name"]: item["properties"] for item in found["materials"]}
        return [(*item.get("cells", []), found["materials"][item["material"]]["name"])
                for item in every(found, "boxes")]

    def test_ice_never_merges_with_stone_but_is_of_its_building(self):
        for merge in ("horizontal", "vertical", "best", "optimal"):
            self.assertEqual(self.boxes([[[2, 2, 1], [1, 1, 1]]], [tile(), tile(friction=0.1)],
                                        "--merge", merge)[0], (0, 0, 2, 1, "friction=0.1"))
            self.assertIn("1 building, 3 boxes", self.said)
            self.assertEqual(list(self.materials), ["friction=0.1", "default"])

    def test_each_key_comes_from_the_shape_the_tile_the_flag_or_the_layer(self):
        shape = box(0, 0, 16, 16, properties=properties(friction=1))
        layer = make.tiles([[1]], properties=properties(friction=4, restitution=4, density=4, mask=4,
                                                        sensor=True))
        self.boxes([layer], [tile(shape, Friction=2, restitution=2, sensor=False)],
                   "--material", "old=0;density=9;category=9",
                   "--material", "new=0;friction=3;restitution=3;density=3")
        self.assertEqual(self.materials, {"new": {"friction": 1, "restitution": 2, "density": 3,
                                                  "mask": "4"}})

    def test_the_properties_of_a_tiles_group_of_shapes_are_the_tiles(self):
        kind = tile(box(0, 0, 16, 16), friction=1)
        kind["objectgroup"]["properties"] = properties(friction=2, density=2)
        self.boxes([[[1]]], [kind])
        self.assertEqual(list(self.materials.values()), [{"friction": 1, "density": 2}])

    def test_filter_bits_are_64_wide(self):
        self.boxes([[[1, 2]]], [tile(category="9223372036854775809", mask=-1)],
                   "--material", "b=1;category=0xFFFFFFFFFFFFFFFE;sensor")
        self.assertEqual(list(self.materials.values()), [
            {"category": "9223372036854775809", "mask": "18446744073709551615"},
            {"sensor": True, "category": "18446744073709551614"}])

    def test_a_value_that_means_something_else_to_the_game_is_passed_over(self):
        self.assertEqual(self.boxes([[[1, 2]]], [tile(category="furniture")] * 2), [(0, 0, 2, 1, "default")])
        self.assertEqual(self.said.count('tiles:0 has category = "furniture", which is passed over'), 1)

    def test_equal_materials_are_one_and_names_are_unique(self):
        tiles = [tile(material="default", friction=1), tile(material="ice", friction=0.5),
                 tile(material="ice", friction="0.50"), tile(material="ice"), tile(oneway=False), tile()]
        self.assertEqual([item[2:] for item in self.boxes([[[1, 2, 3, 4, 5, 6]]], tiles)],
                         [(1, 1, "default#2"), (2, 1, "ice#2"), (1, 1, "ice"), (2, 1, "default")])

    def test_group_by(self):
        layers = [make.tiles([[1, 2, 3, 0]], "A"), make.tiles([[0, 0, 0, 3]], "B")]
        tiles = [{"type": "Wall", **tile(hp=3, building=True)}, {"type": "Wall"}, tile(hp=3)]
        for flags, names in [(["class"], ["Wall", "default"]), (["layer"], ["A", "B"]),
                             (["tile"], ["tiles:0", "tiles:1", "tiles:2"]),
                             (["property:hp"], ["hp=3", "default", "hp=3"]),
                             (["class", "layer"], ["Wall A", "A", "B"])]:
            found = self.boxes(layers, tiles, "--layer=*", *(f"--group-by={flag}" for flag in flags))
            self.assertEqual([item[-1] for item in found], names)
        self.assertEqual(self.materials["Wall A"], {"class": "Wall", "layer": "A"})
        self.boxes(layers, tiles, "--layer=*", "--group-by=property:building", "--group-by=property:hp")
        self.assertEqual(list(self.materials.values())[0], {"property:building": True, "hp": 3})

    def test_stacked_one_way_platforms_keep_a_top_each(self):
        for flag in ("--merge=horizontal", "--merge=vertical", "--merge=optimal", "--shape=chains"):
            self.assertEqual(self.boxes([["###", "###"]], [tile(oneway=True)], flag),
                             [(0, 0, 3, 1, "oneway"), (0, 1, 3, 1, "oneway")])
        self.assertEqual(len(self.boxes([["##", "##"]], [tile(box(0, -4, 16, 20), oneway=True)])), 2)

    def test_the_top_layer_wins_only_within_a_collision_class(self):
        tiles = [tile(), tile(material="ice"), tile(sensor=True), tile(oneway=True)]
        layers = [make.tiles([[1, 2, 1, 2, 3, 3]]), make.tiles([[2, 1, 3, 4, 4, 2]])]
        self.assertEqual(sorted((item[0], item[-1]) for item in self.boxes(layers, tiles, "--merge=none")),
                         [(0, "ice"), (1, "default"), (2, "default"), (2, "sensor"), (3, "ice"),
                          (4, "oneway"), (4, "sensor"), (5, "ice"), (5, "sensor")])

    def test_the_top_layer_wins_a_cell_with_the_shapes_in_it(self):
        tiles = [tile(), tile(box(0, 8, 16, 8)), tile(box(0, 8, 16, 8), material="ice"),
                 tile(box(0, 8, 16, 8), category=2)]
        self.assertEqual(self.boxes([make.tiles([[1, 2, 3, 1, 1]]), make.tiles([[2, 1, 1, 3, 4]])], tiles),
                         [(0, 0, 3, 1, "default"), (3, 0, 1, 1, "ice"), (4, 0, 1, 1, "default"),
                          ("category=2",)])
        self.assertEqual(self.boxes([make.tiles([[2, 2, 2]]), make.tiles([[0, 3, 0]])], tiles),
                         [("default",), ("ice",), ("default",)])

    def test_grouping_by_class_tells_tiles_apart_whatever_their_shapes_class(self):
        tiles = [{"type": name, **tile(box(0, 0, 16, 16, type="body"))} for name in ("Ice", "Lava")]
        self.assertEqual([item[-1] for item in self.boxes([[[1, 2]]], tiles, "--group-by=class")],
                         ["Ice/body", "Lava/body"])

    def test_grouping_by_tile_tells_tilesets_of_one_name_apart(self):
        found = self.built(make.tmj([[1, 2]], tilesets=[tileset(), tileset(firstgid=2)]), "--group-by=tile")
        self.assertEqual([item["name"] for item in found["materials"]], ["tiles:0", "tiles#2:0"])

    def test_what_cannot_tell_materials_apart_is_warned_of(self):
        for name, flags in [("friction", []), ("material", []), ("body", ["--group-by=property:body"])]:
            compound = {"name": name, "type": "class", "value": {"a": 1}}
            self.boxes([[[1]]], [{"properties": [compound]}], *flags)
            self.assertIn(f"tiles:0 has {name} = a class or a list, which is passed over", self.said)
        self.boxes([[[1]]], [tile(mask=0)], "--group-by=property:colour")
        self.assertRegex(self.said, 'nothing solid has .*"property:colour"\n.*hint: .*mask of 0')

    def test_a_chain_crosses_materials_but_not_filters(self):
        tiles = [tile(), tile(material="ice"), tile(category=2), tile(sensor=True)]
        level = make.tmj([[1, 2, 2, 1, 3, 4], [1, 1, 1, 1, 3, 4]], tilesets=[tileset(*tiles)])
        found = self.built(level, "--shape=chains")
        self.assertEqual([item["name"] for item in found["materials"]],
                         ["sensor", "default", "ice", "category=2"])
        self.assertEqual([(points(chain), chain["materials"]) for chain in every(found, "chains")], [
            ([(0, 0), (1, 0), (3, 0), (4, 0), (4, 2), (0, 2)], [1, 2, 1, 1, 1, 1]),
            ([(4, 0), (5, 0), (5, 2), (4, 2)], [3] * 4)])
        turned = every(self.built(level, "--shape=chains", "--y-up"), "chains")[0]
        self.assertEqual((points(turned), turned["materials"]),
                         ([(0, 2), (0, 0), (4, 0), (4, 2), (3, 2), (1, 2)], [1, 1, 1, 1, 2, 1]))

    def test_names_stay_text(self):
        title = '<b> & "x"\\ é'
        self.assertEqual(self.boxes([[[1]]], [tile(material=title)])[0][-1], title)
        for name in ("a.tmx", "a.tmj"):
            self.program("update", name, "--shape=chains")
            self.untouched(name)
