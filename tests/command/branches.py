"""Two branches that work on one map in the real git, and what their merge must keep."""

import json
import os
import random
import shutil

import mapmaker as make
import shipping
from support import PROGRAM, Case

WIDTH, HEIGHT = 12, 11
BANDS = {"ours": range(0, 5), "theirs": range(6, 11)}  # Rows. Git cannot merge lines that touch.
LANDMARKS = [(WIDTH - 1, y) for y in range(0, HEIGHT, 2)]  # Single cells that no branch paints near.


def as_text(document, name, end="\n"):
    """With a line for each row of cells, as Tiled writes them."""
    if name.endswith(".tmx"):
        return make.as_tmx(document).replace("\n", end)
    walls, *others = document["layers"]
    rows = ",\n".join(str(walls["data"][at:at + WIDTH])[1:-1] for at in range(0, WIDTH * HEIGHT, WIDTH))
    text = json.dumps({**document, "layers": [{**walls, "data": "CELLS"}, *others]}, indent=1, sort_keys=True)
    return (text.replace('"CELLS"', f"[\n{rows}]") + "\n").replace("\n", end)


def designers_work(text):
    """The place, name and own properties of every object that has a name or such a property."""
    found = []
    for layer in make.walk(make.parse(text)["layers"]):
        for item in layer.get("objects", []):
            place = (layer["name"], item["x"], item["y"])
            found += [(*place, item["name"])] if item.get("name") else []
            found += [(*place, key) for key in make.values(item) if key.startswith("by-")]
    return sorted(found)


class Branches(Case):
    def git(self, *words, **options):
        return shipping.run("git", *words, cwd=self.folder,
                            PATH=f"{PROGRAM.parent}:{os.environ['PATH']}", **shipping.GIT, **options)

    def install_driver(self):
        """As the manual says."""
        attributes, = shipping.blocks("docs/pipelines.md", "gitattributes", heading="Merging in git")
        commands, = shipping.blocks("docs/pipelines.md", "sh", heading="Merging in git")
        self.write(".gitattributes", attributes)
        shipping.run("sh", "-ec", commands, cwd=self.folder, **shipping.GIT)

    def updated(self, document, *arguments):
        self.program("update", self.write("scratch.tmj", document), *arguments)
        return json.loads(self.read("scratch.tmj"))

    def commit(self, name, document, end):
        self.write(name, as_text(document, name, end))
        self.git("add", name)
        self.git("commit", "-qm", "Work", "--allow-empty")

    def work(self, chance, document, branch):
        """Paints in the branch's rows, may draw and name objects, and updates."""
        document = json.loads(json.dumps(document))
        for _ in range(chance.randint(1, 8)):
            cell = chance.choice(BANDS[branch]) * WIDTH + chance.randrange(WIDTH - 2)
            document["layers"][0]["data"][cell] = chance.choice([0, 1, 1, 2])
        document = self.updated(document)
        for layer in document["layers"][1:]:
            objects = layer["objects"]
            for number in range(chance.choice([0, 0, 1, 2])):
                objects.insert(chance.choice([len(objects), chance.randint(0, len(objects))]), make.box(
                    chance.randrange(200), chance.randrange(200), 8, 8, name=f"{branch} {number}",
                    id=document["nextobjectid"]))
                document["nextobjectid"] += 1
            for item in objects:
                cell = (item["x"] / 16, item["y"] / 16)
                if cell in LANDMARKS and "building" in make.values(item):
                    if cell[1] in BANDS[branch] and chance.random() < 0.3:
                        item["name"] = f"named by {branch}"
                    if chance.random() < 0.2:
                        item["properties"] += make.properties(**{f"by-{branch}": 1})
        return document

    def diverge(self, seed, driver):
        """Leaves the branch `ours` checked out. Gives the map's name, and the work of both branches."""
        chance = random.Random(seed)
        name = "maps/a.tmx" if seed % 2 else "maps/a.tmj"
        end = "\r\n" if seed % 5 == 0 else "\n"
        for folder in (".git", "maps"):
            shutil.rmtree(self.folder / folder, ignore_errors=True)
        self.git("init", "-qb", "ours")
        if driver:
            self.install_driver()
        rows = [row + "." + ("#" if (WIDTH - 1, y) in LANDMARKS else ".")
                for y, row in enumerate(make.random_rows(chance, WIDTH - 2, HEIGHT, 0.3))]
        tilesets = [make.tileset(make.tile(), make.tile(friction=0.5))]
        base = self.updated(make.tmj(rows, tilesets=tilesets))
        if seed % 3 == 0:
            base = self.updated(base, "--object-layer", "Outlines", "--shape", "chains")
        self.commit(name, base, end)
        work = []
        for branch, start in (("theirs", ["-b", "theirs"]), ("ours", ["ours"])):
            self.git("checkout", "-q", *start)
            self.commit(name, self.work(chance, base, branch), end)
            work += designers_work(self.read(name))
        return name, sorted(work)

    def assert_merged(self, name, work):
        self.program("update", "--check", name)
        self.assertEqual(designers_work(self.read(name)), work)
        self.assertIn(self.read(name).count("\r\n"), (0, self.read(name).count("\n")))

    def merge_through_the_driver(self, seeds):
        for seed in seeds:
            with self.subTest(seed=seed):
                name, work = self.diverge(seed, driver=True)
                self.git("merge", "-qm", "Merge", "theirs")
                self.assertEqual(self.git("status", "--porcelain", "-uno"), "")
                self.assert_merged(name, work)
