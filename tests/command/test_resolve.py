"""Merging maps: update --resolve, premerge, and the merge driver of docs/pipelines.md."""

import copy
import itertools
import json

import branches
import mapmaker as make
from support import Case

ROWS = ["#.#", "...", "..."]
WRITERS = {"a.tmx": make.as_tmx, "a.tmj": lambda document: json.dumps(document, indent=1) + "\n"}


def conflict(ours, theirs, base=None, size=7):
    middle = "" if base is None else f"{'|' * size} base\n{base}"
    return f"{'<' * size} ours\n{ours}{middle}{'=' * size}\n{theirs}{'>' * size} theirs\n"


def layer(document):
    return document["layers"][1]


def first(document):
    return layer(document)["objects"][0]


def own(document):
    return next(item for item in layer(document)["objects"] if item["id"] == 3)


def draw(document, name, x):
    layer(document)["objects"].append(make.box(x, 100, 8, 8, id=document["nextobjectid"], name=name))
    document["nextobjectid"] += 1


class Conflicts(Case):
    """Each conflict spans the whole file, so that the sides are exactly as the test made them."""

    def setUp(self):
        super().setUp()
        self.program("update", self.write("base.tmj", make.tmj(ROWS)))
        self.base = json.loads(self.read("base.tmj"))
        draw(self.base, "old", 0)

    def each(self, *changes, bases=(False, True)):
        """Gives the conflicted map in each format and style. `changes` are ours and theirs."""
        sides = [copy.deepcopy(self.base) for _ in changes]
        for change, side in zip(changes, sides):
            change(side)
        for (name, text_of), has_base in itertools.product(WRITERS.items(), bases):
            yield self.write(name, conflict(*map(text_of, sides), text_of(self.base) if has_base else None))

    def resolved(self, name):
        self.said = self.program("update", "--resolve", name).stderr
        self.untouched(name)
        return make.generated(self.read(name))["objects"]

    def counters(self, **options):
        return self.each(lambda side: side.update(nextobjectid=20),
                         lambda side: side.update(nextobjectid=10, nextlayerid=9), **options)

    def test_the_higher_counters_win_and_nothing_else_changes(self):
        for name in self.counters():
            self.refused(3, f"^{name}:1: this is a git conflict marker.*--resolve", "update", name)
            self.resolved(name)
            self.assertEqual(self.read(name),
                             WRITERS[name]({**self.base, "nextobjectid": 20, "nextlayerid": 9}))

    def test_only_the_advice_names_the_flag_and_only_for_a_map(self):
        name = next(self.counters())
        said = json.loads(self.program("export", name, "--diagnostics=json", status=3).stderr)
        self.assertEqual(["--resolve" in said[key] for key in ("problem", "message")], [False, True])
        self.write("t.tsx", conflict("<tileset/>\n", "<tileset/>\n"))
        self.write("b.tmx", make.tmx(ROWS, tilesets=[{"firstgid": 1, "source": "t.tsx"}]))
        self.refused(3, "t.tsx:1: this is a git conflict marker(?!.*--resolve)", "update", "b.tmx")

    def test_to_a_copy_and_from_standard_input(self):
        for name in self.counters():
            text = self.read(name)
            piped = self.program("update", "--resolve", "-", input=text).stdout
            self.program("update", "--resolve", name, "-o", f"copy-{name}")
            self.assertEqual(self.read(name), text)
            self.resolved(name)
            self.assertEqual([piped, self.read(f"copy-{name}")], [self.read(name)] * 2)

    def test_a_map_without_a_conflict_is_left_alone(self):
        before = self.files()
        self.program("update", "--resolve", "base.tmj")
        self.assertEqual(self.files(), before)
        for flag in ("--check", "--plan"):
            self.refused(2, "--resolve changes the map", "update", "--resolve", flag, "base.tmj")

    def test_objects_that_got_one_id_both_stay_with_a_warning(self):
        for x in (10, 20):
            for name in self.each(lambda side: draw(side, "a", 10), lambda side, x=x: draw(side, "b", x)):
                self.assertEqual(sorted((item["name"], item["id"]) for item in self.resolved(name)[2:]),
                                 [("a", 4), ("b", 4), ("old", 3)])
                self.assertIn("warning: two objects have the id 4", self.said)

    def test_a_reference_to_an_id_that_two_generated_objects_got(self):
        first(self.base)["id"] = 2
        own(self.base)["properties"] = [{"name": "wall", "type": "object", "value": 2}]
        for name, text_of in WRITERS.items():
            self.assertEqual([item["id"] for item in self.resolved(self.write(name, text_of(self.base)))],
                             [2, 4, 3])
            self.assertRegex(self.said, "two objects have the id 2.*gets a new id")

    def test_a_name_and_properties_from_both_sides(self):
        def theirs(side):
            first(side)["name"] = "door"
            first(side)["properties"] += make.properties(b=2)

        for name in self.each(lambda side: first(side)["properties"].extend(make.properties(a=1)), theirs):
            item = self.resolved(name)[0]
            self.assertEqual((item["name"], make.values(item)), ("door", {"building": "0,0", "a": 1, "b": 2}))

    def test_the_base_tells_what_was_moved_or_deleted(self):
        for change, places in [(lambda side: own(side).update(x=50), ([0, 50], [50])),
                               (lambda side: layer(side)["objects"].pop(), ([0], []))]:
            for changes in itertools.permutations([change, lambda side: None]):
                for has_base in (False, True):
                    for name in self.each(*changes, bases=[has_base]):
                        self.assertEqual(sorted(item["x"] for item in self.resolved(name)[2:]),
                                         places[has_base])

    def test_a_side_without_objects(self):
        for name in self.each(lambda side: layer(side)["objects"].clear(), lambda side: draw(side, "new", 9)):
            self.assertIn("new", [item.get("name") for item in self.resolved(name)])

    def test_a_stored_setting_of_one_side_applies(self):
        setting = make.properties(**{"tmxcollider.shape": "chains"})
        for name in self.each(lambda side: None, lambda side: layer(side)["properties"].extend(setting)):
            self.assertEqual(sum("polygon" in item for item in self.resolved(name)), 2)

    def test_a_generated_layer_from_each_side(self):
        def add(title):
            marks = make.properties(**{"tmxcollider": 1, "tmxcollider.object-layer": title})
            return lambda side: side["layers"].append(make.objects(title, id=3, properties=marks))

        for name in self.each(add("A"), add("B")):
            self.program("update", "--resolve", name)
            self.assertEqual([(item["name"], len(item["objects"]))
                              for item in make.generated_layers(self.read(name))],
                             [("Colliders", 3), ("A", 2), ("B", 2)])

    def test_contradictions_are_refused(self):
        for change, words in [
                (lambda side, value: first(side).update(name=value), "object 1 of"),
                (lambda side, value: first(side)["properties"].extend(make.properties(a=value)),
                 'property "a" of object 1 of'),
                (lambda side, value: layer(side)["properties"].extend(make.properties(a=value)),
                 'property "a" of layer'),
                (lambda side, value: layer(side).update(name=value), "on layer")]:
            for name in self.each(lambda side, f=change: f(side, "x"), lambda side, f=change: f(side, "y")):
                self.refused(3, f"disagree.*{words}", "update", "--resolve", name)

    def test_any_other_conflict_is_refused(self):
        for change in [lambda side: side["layers"][0]["data"].reverse(),
                       lambda side: side.update(tilewidth=8),
                       lambda side: side["layers"].append(make.objects("Things", id=3))]:
            for name in self.each(lambda side: side.update(nextobjectid=9), change):
                self.refused(3, "not only in the id counters(?!.*--resolve)", "update", "--resolve", name)

    def test_the_line_of_the_other_conflict(self):
        lines = make.as_tmx(self.base).splitlines(keepends=True)
        lines[1] = conflict(lines[1], lines[1].replace('nextobjectid="4"', 'nextobjectid="5"'))
        row = lines.index("   1,0,1,\n")
        lines[row] = conflict(lines[row], "   1,1,1,\n")
        self.refused(3, f"^a.tmx:{row + 5}: ", "update", "--resolve", self.write("a.tmx", "".join(lines)))

    def test_markers(self):
        text = make.as_tmx(self.base)
        for good in (conflict(text, text, size=12), conflict(text, text, conflict(text, text, size=9))):
            self.resolved(self.write("a.tmx", good))
            self.assertEqual(self.read("a.tmx"), text)
        markers = [sign * 7 + "\n" for sign in "<|=>"]
        for count in (1, 2, 3):
            for chosen in itertools.product(markers, repeat=count):
                self.write("a.tmx", "".join(chosen) + text[:99])
                self.refused(3, "^a.tmx:", "update", "--resolve", "a.tmx")
        self.write("a.tmx", conflict(text, text[:99] + "\n"))
        self.refused(3, "no whole map", "update", "--resolve", "a.tmx")

    def test_premerge_writes_all_or_nothing(self):
        names = ["base.tmx", "ours.tmx", "theirs.tmx"]
        sides = [copy.deepcopy(self.base) for _ in names]
        first(sides[1])["name"] = "door"
        draw(sides[2], "new", 9)
        for name, side in zip(names, sides):
            self.write(name, make.as_tmx(side))
        self.refused(2, "three versions", "premerge", *names[:2])
        self.refused(3, "of one format", "premerge", "base.tmj", *names[1:])
        self.program("premerge", *names)
        first(sides[2])["name"] = "door"
        self.assertEqual([self.read(name) for name in names], [make.as_tmx(sides[2])] * 3)
        self.edit("ours.tmx", "door", "gate")
        self.edit("theirs.tmx", "door", "hatch")
        self.refused(3, "disagree on object 1", "premerge", *names)


class Git(branches.Branches):
    def test_the_driver(self):
        self.merge_through_the_driver([0, 1, 2, 45])

    def test_the_driver_leaves_other_conflicts_and_other_maps_to_git(self):
        self.git("init", "-qb", "ours")
        self.install_driver()
        column = ["."] * 5
        for start, rows in [([], column), (["-b", "theirs"], ["#", *column[1:]]),
                            (["ours"], [*column[1:], "#"])]:
            if start:
                self.git("checkout", "-q", *start)
            self.write("plain.tmx", make.tmx(rows))
            self.program("update", self.write("row.tmx", make.tmx(["#" + "".join(rows)])))
            self.git("add", "-A")
            self.git("commit", "-qm", "Work")
        self.git("merge", "theirs", status=1)
        self.assertEqual(self.git("status", "--porcelain"), "M  plain.tmx\nUU row.tmx\n")
        self.assertEqual(self.read("plain.tmx"), make.tmx(["#", ".", ".", ".", "#"]))
        self.assertEqual(self.read("row.tmx").count("<<<<<<<"), 1)

    def test_conflicts_in_each_style(self):
        for seed, style in zip([0, 1, 10, 15], ["merge", "diff3", "diff3", "merge"]):
            with self.subTest(seed=seed):
                name, work = self.diverge(seed, driver=False)
                self.git("-c", f"merge.conflictStyle={style}", "merge", "theirs", status=1)
                self.program("update", "--resolve", name)
                self.assert_merged(name, work)
