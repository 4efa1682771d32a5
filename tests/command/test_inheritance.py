"""Properties wherever Tiled keeps them: groups, tilesets, members, frames, enums and object types."""

import json

import mapmaker as make
from mapmaker import box, properties, tile, tiles, tileset
from support import Case, covered, every, extents

HALF = box(0, 8, 16, 8)
BITS = {"name": "Bits", "type": "enum", "storageType": "string", "valuesAsFlags": True,
        "values": ["World", "Player", "Enemy"]}


def spaced(*kinds, **more):
    """Each tile stands alone on a collision layer."""
    row = [gid for number in range(len(kinds)) for gid in (number + 1, 0)]
    return make.tmj([row], tilesets=[tileset(*kinds, **more)])


def typed(custom_type, **values):
    return {"properties": [{**item, "propertytype": custom_type} for item in properties(**values)]}


def playing(*frames):
    return {"animation": [{"tileid": frame, "duration": 100} for frame in frames]}


def a_class(name, *members, uses=()):
    return {"name": name, "type": "class", "useAs": list(uses), "members": list(members)}


def member(name, value, custom_type=None):
    return {"name": name, "value": value, **({"propertyType": custom_type} if custom_type else {})}


class Inheritance(Case):
    def keys(self, document, *flags):
        """The properties of each box's material."""
        found = self.built(document, *flags)
        return [found["materials"][item["material"]]["properties"] for item in every(found, "boxes")]

    def define(self, *types, **more):
        self.write("game.tiled-project", {"propertyTypes": list(types), **more})


class Order(Inheritance):
    def test_the_nearest_of_all_places_wins(self):
        for first in range(7):
            shape, own, rule, layer, inner, outer, whole = (
                properties(friction=place) if place >= first else [] for place in range(7))
            kind = {**tile({**HALF, "properties": shape}), "properties": own}
            document = make.tmj(
                make.group("A", make.group("B", tiles(["#"], properties=layer), properties=inner),
                           properties=outer),
                tilesets=[tileset(kind, properties=whole)])
            self.assertEqual(self.keys(document, *["--material=m=0;friction=2"][:len(rule)]),
                             [{"friction": first}])

    def test_objects_inherit_from_groups_and_their_classes(self):
        self.define(a_class("Zone", member("sensor", True), uses=["layer"]))
        walls = make.objects("Collision", box(0, 0, 8, 8, id=1))
        self.assertEqual(self.keys(make.tmj(make.group("A", walls, **{"class": "Zone"}))), [{"sensor": True}])

    def test_a_tilesets_class(self):
        self.define(a_class("Icy", member("friction", 0.1), uses=["tileset"]))
        self.assertEqual(self.keys(spaced(tile(), **{"class": "Icy"})), [{"friction": 0.1}])

    def test_a_material_that_reaches_nothing(self):
        document = make.tmj(tiles([[1, 2]], "Art"), tilesets=[tileset(tile(collides=True), tile())])
        self.keys(document, "--material=water=1;sensor", "--material=old=0", "--material=stone=0")
        self.assertRegex(self.said,
                         '(?s)warning: material "water=1;sensor" reaches nothing.*"old=0" reaches nothing')
        self.assertNotIn('"stone=0"', self.said)


class Members(Inheritance):
    def test_given_values_and_defaults(self):
        self.define(a_class("Body", member("friction", 0.6), member("filter", {"category": 4}, "Filter")),
                    a_class("Filter", member("category", 1), member("mask", "World", "Bits")), BITS)
        kinds = [typed("Body", body={}), typed("Body", body={"friction": 0.05, "filter": {"mask": "Enemy"}}),
                 {"properties": typed("Body", body={"friction": 0.05})["properties"]
                  + properties(friction=1)}]
        self.assertEqual(self.keys(spaced(*kinds)), [{"friction": 0.6, "category": "4", "mask": "1"},
                                                     {"friction": 0.05, "category": "4", "mask": "4"},
                                                     {"friction": 1, "category": "4", "mask": "1"}])

    def test_settings_reach_a_member_by_its_path(self):
        document = spaced(tile(body={"kind": "ice"}), tile(body={"kind": "mud"}), tile(kind="ice"))
        self.assertEqual(covered(self.built(document, "--tile-property=body.kind=ice")), [(0, 0)])
        self.assertEqual(covered(self.built(document, "--tile-property=kind")), [(4, 0)])
        self.assertEqual(self.keys(document, "--group-by=property:body.kind"),
                         [{"body.kind": "ice"}, {"body.kind": "mud"}, {}])

    def test_a_class_that_holds_itself(self):
        self.define(a_class("Loop", member("a", {}, "Loop"), member("b", {}, "Loop")))
        self.refused(3, "over the limit of 3000 members", "export",
                     self.write("a.tmj", spaced(typed("Loop", x={}))))


class Grouping(Inheritance):
    def test_every_property_in_any_order(self):
        document = make.tmj([[1, 2, 3]], tilesets=[tileset(
            tile(a=1, building="inn"), tile(building="inn", a=1), tile(friction=0.5, body={"b": True}))])
        self.assertEqual(self.keys(document, "--group-by=property:*"),
                         [{"a": 1, "property:building": "inn"}, {"friction": 0.5, "body.b": True}])

    def test_values_keep_line_ends_and_tabs(self):
        text = "Keep out\n\tDanger"
        document = spaced(tile(text=text))
        self.assertEqual(self.keys(document, "--group-by=property:text"), [{"text": text}])
        for name, content in make.both(document):
            self.program("update", self.write(name, content), "--group-by=property:text")
            (item,) = make.generated(self.read(name))["objects"]
            self.assertEqual(make.values(item)["text"], text)
            self.untouched(name)


class Frames(Inheritance):
    def test_what_all_frames_share(self):
        kinds = [playing(1, 2), tile(HALF, friction=0.1, step=1), tile(HALF, friction=0.1, step=2)]
        found = self.built(make.tmj(tiles([[1]], "Art"), tilesets=[tileset(*kinds)]), "--ppm=1",
                           "--group-by=property:*")
        self.assertEqual(extents(found), [(0, 8, 16, 8)])
        self.assertEqual([item["properties"] for item in found["materials"]], [{"friction": 0.1}])
        self.assertNotIn("hint", self.said)

    def test_a_mark_and_what_the_tile_has_itself(self):
        kinds = [{**playing(2, 3), **tile(friction=1)}, {**playing(2, 3), **tile(collides=False)},
                 tile(collides=True, friction=0), tile(collides=True, friction=0)]
        self.assertEqual(self.keys(make.tmj(tiles([[1, 2]], "Art"), tilesets=[tileset(*kinds)])),
                         [{"friction": 1}])

    def test_frames_that_differ_give_a_hint(self):
        for other in (tile(box(0, 4, 16, 12)), tile(HALF, sensor=True), tile()):
            document = make.tmj([[1]], tilesets=[tileset(playing(1, 2), tile(HALF), other)])
            self.assertEqual(self.keys(document), [{}])
            self.assertRegex(self.said, r"hint: the frames of some animated tiles differ.*\(tiles:0\)")


class Projects(Inheritance):
    def test_flags_that_are_stored_as_text(self):
        self.define(BITS)
        document = spaced(typed("Bits", mask="Player,Enemy"), typed("Bits", mask=""),
                          typed("Bits", category=2),
                          typed("Bits", mask="Ghost"))
        self.assertEqual(self.keys(document), [{"mask": "6"}, {"mask": "0"}, {"category": "2"}, {}])
        self.assertIn('mask = "Ghost", which is passed over', self.said)

    def test_an_object_types_file_of_either_format(self):
        self.write("types.xml", '<objecttypes><objecttype name="Pond"><property name="sensor" type="bool" '
                   'default="true"/><property name="density" type="float"/></objecttype></objecttypes>')
        self.write("types.json", json.dumps([{"name": "Pond", "properties": properties(sensor=True)}]))
        for file in ("types.xml", "types.json"):
            self.define(objectTypesFile=file)
            self.assertEqual(self.keys(spaced(tile(), {"type": "Pond"})), [{}, {"sensor": True}])
            self.assertNotIn("warning", self.said)
        self.define(objectTypesFile="gone.xml")
        self.assertEqual(self.keys(spaced({"type": "Pond"})), [{}])
        self.assertRegex(self.said, "warning: the project's object types file cannot be read .*gone.xml")

    def test_a_project_beside_the_maps(self):
        self.write("tiled/game.tiled-project",
                   {"propertyTypes": [a_class("Ledge", member("oneway", True), uses=["tile"])]})
        name = self.write("maps/a.tmj", spaced({"type": "Ledge"}))
        self.assertRegex(self.program("export", name).stderr,
                         'hint: no Tiled project .*"Ledge".*tmxcollider.json')
        self.write("tmxcollider.json", {"project": "tiled/game.tiled-project"})
        said = self.program("export", "a.tmj", "-o", "a.json", "--depfile", "a.d",
                            cwd=self.folder / "maps").stderr
        self.assertNotIn("hint", said)
        self.assertEqual(json.loads(self.read("maps/a.json"))["materials"][0]["name"], "oneway")
        self.assertIn("game.tiled-project", self.read("maps/a.d"))
        other = self.write("other/b.tiled-project", {})
        self.assertEqual(self.export(name, "--project", other)["materials"][0]["name"], "default")
        for value, message in [("gone.tiled-project", "gone.tiled-project"),
                               (7, "json:2: project is no path")]:
            self.write("tmxcollider.json", {"project": value})
            self.refused(3, message, "export", name)
