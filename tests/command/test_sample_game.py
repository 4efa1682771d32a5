"""The sample game in maps/game: one build, and then a real engine plays it from the exported files."""

import json
import shutil

import loaders
from support import ROOT, Case, tree

MAPS = ("hills", "keep", "garden", "cottage")


class SampleGame(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "maps/game", self.folder / "game", ignore=shutil.ignore_patterns("build"))
        self.game = self.folder / "game"

    def test_one_build_makes_every_file_with_no_warning_or_hint(self):
        result = self.program("build", "game", "--strict", "--diagnostics=json")
        self.assertEqual({json.loads(line)["code"] for line in result.stderr.splitlines()}, {"summary"})
        self.assertCountEqual(tree(self.game / "build"), [f"{name}.json" for name in ("game", *MAPS)])
        self.program("build", "game", "--check")

    def test_it_is_played_from_the_exported_files_alone(self):
        loaders.need_package("engines", "planck")
        self.program("build", "game")
        (self.game / "build").rename(self.folder / "files")
        shutil.rmtree(self.game)
        said = loaders.run("node", loaders.DRIVERS / "node/game.mjs", self.folder / "files")
        events = [json.loads(line) for line in said.splitlines()]
        # Places are in cells. The player is 0.6 wide and 0.8 high.
        story = [("spawned", 3, 10.5, {"in": "game.world"}),
                 ("at the ladder", 43.5, 10.6, {}),
                 ("stopped", 43.5, 5.6, {}),
                 ("stopped", 38.3, 5.6, {}),
                 ("broke", 38.3, 5.6, {"brick": "37,5", "bricksLeft": 5}),
                 ("door", 32.3, 5.6, {"name": "garden door", "map": "keep.tmx"}),
                 ("spawned", 2, 7, {"in": "garden.tmx"}),
                 ("stopped", 7.7, 8.5, {}),
                 ("door", 18.5, 4.6, {"name": "front door"}),
                 ("spawned", 7.5, 9, {"in": "cottage.tmx"}),
                 ("stopped", 5.5, 8.4, {}),
                 ("along the table", 3.5, 8.4, {}),
                 ("stopped", 1.3, 8.4, {}),
                 ("spawned", 3, 10.5, {"in": "game.world"}),
                 ("hurt", 16.5, 10.1, {}),
                 ("spawned", 3, 10.5, {"in": "game.world"})]
        self.assertEqual([item["event"] for item in events], [name for name, *_ in story], said)
        for item, (name, x, y, details) in zip(events, story):
            self.assertLess(abs(item.pop("x") - x) + abs(item.pop("y") - y), 0.25, said)
            self.assertEqual(item, {"event": name, **details})

    def test_every_door_names_a_spawn_point(self):
        self.program("build", "game")
        file = json.loads(self.read("game/build/game.json"))
        records = [item["object"] for item in file["buildings"] if "object" in item]
        doors = [item["properties"] for item in records if item["class"] == "Door"]
        self.assertEqual(len(doors), 4)
        spawns = [(source, item["name"]) for item in file["points"] for source in (item["map"], "game.world")]
        for door in doors:
            self.assertIn((door["to"], door["spawn"]), spawns)

    def test_tiled_reads_each_map_and_its_copy_gives_the_same_colliders(self):
        editor = self.new_editor()
        self.program("build", "game")
        for name in MAPS:
            result = editor.run("--export-map", "tmx", f"{name}.tmx", f"{name}.tmx", cwd=self.game)
            self.assertEqual((result.returncode, result.stdout), (0, ""))
        self.program("build", "game", "--check")
