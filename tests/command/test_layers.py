"""Maps with several generated layers."""

import json

import mapmaker as make
from support import Case


def generated(name, *objects, **settings):
    stored = {f"tmxcollider.{key}": value for key, value in settings.items()}
    return make.objects(name, *objects, properties=make.properties(tmxcollider=1, **stored))


class Several(Case):
    def each(self, *layers):
        layers = layers or (generated("Outlines", shape="chains"), generated("Colliders"),
                            generated("Water", layer='["Lake"]'))
        for file in make.both(make.tmj(["#.#"], make.tiles([".#."], "Lake"), *layers)):
            yield self.write(*file)

    def counts(self, name):
        return [len(item["objects"]) for item in make.generated_layers(self.read(name))]

    def test_each_follows_its_own_settings_and_gets_its_own_ids(self):
        for name in self.each():
            self.refused(1, '"Outlines" is stale.*"Colliders" is stale.*"Water" is stale',
                         "update", "--check", name)
            self.program("update", "--strict", name)
            self.assertEqual([[(item["id"], item["x"], "polygon" in item) for item in layer["objects"]]
                              for layer in make.generated_layers(self.read(name))],
                             [[(1, 0, True), (2, 32, True)], [(3, 0, False), (4, 32, False)],
                              [(5, 16, False)]])
            self.assertEqual(make.parse(self.read(name))["nextobjectid"], 6)
            self.untouched(name)

    def test_a_check_names_only_what_is_stale(self):
        for name in self.each():
            self.program("update", name, "--object-layer", "Colliders")
            self.program("update", name, "--object-layer", "Water")
            self.assertEqual(self.counts(name), [0, 2, 1])
            self.refused(1, f'^{name}: layer "Outlines" is stale [^;]*; to mend', "update", "-q", "--check",
                         name)
            self.program("update", "--check", "--plan", name)

    def test_flags_and_the_plan_concern_one_layer(self):
        for name in self.each():
            plan = json.loads(self.program("update", name, "--plan").stdout)
            self.assertEqual(plan["layer"]["name"], "Colliders")
            self.program("update", name, "--reset", "--y-up", "--strict")
            self.assertEqual([[key in make.values(layer) for key in ("tmxcollider.y-up", "tmxcollider.shape")]
                              for layer in make.generated_layers(self.read(name))],
                             [[False, True], [True, False], [False, False]])
            self.assertEqual(self.counts(name), [2, 2, 1])

    def test_to_a_copy_and_from_standard_input(self):
        for name in self.each():
            piped = self.program("update", "-", input=self.read(name)).stdout
            self.program("update", name, "-o", f"copy-{name}")
            self.program("update", name)
            self.assertEqual([piped, self.read(f"copy-{name}")], [self.read(name)] * 2)

    def test_a_fault_in_one_stops_all(self):
        named = make.box(0, 99, 8, 8, id=1, name="door", properties=make.properties(building="0,9"))
        for name in self.each(generated("Colliders"), generated("B", named)):
            self.refused(4, 'layer "B".*--force', "update", name)
            self.refused(1, "to mend it.* --force", "update", "--check", name)
            self.program("update", "--force", name)
            self.assertEqual(self.counts(name), [2, 2])
        for name in self.each(generated("Colliders"), generated("B", shape="round")):
            self.refused(3, 'on layer "B"', "update", name)

    def test_a_warning_is_said_once(self):
        self.write("tmxcollider.json", {"ppm": 100000})
        for name in self.each(generated("A"), generated("B")):
            self.assertEqual(self.program("update", name).stderr.count("warning:"), 1)

    def test_the_limit(self):
        for name in self.each(*(generated(f"L{number}") for number in range(100))):
            self.program("update", name)
            self.assertEqual(self.counts(name), [2] * 100)
        for name in self.each(*(generated(f"L{number}") for number in range(101))):
            self.refused(3, "101 generated layers are over the limit of 100", "update", name)
            self.program("update", name, "--object-layer", "L7")
