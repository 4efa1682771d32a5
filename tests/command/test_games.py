"""Every map of the corpus, with its game's own way of marking collision."""

import json
import re

import engines
from support import Case, every, extents

ANY_LAYER = ["--layer", "*", "--objects", "*", "--allow-empty"]
WAYS = {"tmwa-client-data": ["--layer", "Collision", "--tiles", "collision:1"],
        "polymorphable": ["--material", "low=*collision*:1,3;category=2", "--allow-empty"],
        "flare-mod-noname": ["--material", "low=*collision*:1,3;category=2", "--allow-empty"],
        "phaser-3-tilemap-blog-posts": ["--tile-property", "collides"],
        "map-starter-kit": ["--tile-property", "collides"],
        "arcade": ["--layer", "Platforms", "--layer", "Blocking Sprites", "--allow-empty"],
        "bevy_ecs_tiled": ["--objects", "Colli*", "--allow-empty"],
        "DotTiled": ["--objects", "Collisions", "--allow-empty"],
        "Tuxemon": ["--object-class", "collision*", "--detect", "none"]}


def is_map(path):
    if path.suffix == ".json":
        return re.search(rb'"layers"\s*:', path.read_bytes())
    return path.suffix in (".tmx", ".tmj")


class Games(Case):
    def export_all(self, flags_for):
        """Gives the colliders of each map. The few that fail are broken or lack a file."""
        outputs, count = {}, 0
        for game in sorted(path for path in self.corpus().iterdir() if path.is_dir()):
            maps = [path.relative_to(self.corpus()) for path in sorted(game.rglob("*")) if is_map(path)]
            said, files = self.export_each(maps, *flags_for(game.name), status=(0, 3))
            self.assertNotRegex(said, "stays filled|joined shapes")
            for path in set(maps) - set(files):
                self.assertRegex(said, re.escape(str(path)) + r":\d+: .*(no such file|tile size is 0x0)")
            outputs.update(files)
            count += len(maps)
        self.assertGreater(len(outputs), 0.9 * count)
        engines.accept(self, outputs.values())
        return {path: json.loads(file.read_bytes()) for path, file in outputs.items()}

    def test_boxes_in_each_games_own_way(self):
        found = self.export_all(lambda game: WAYS.get(game, ["--allow-empty"]))
        for game in WAYS:
            self.assertTrue(any(colliders["buildings"] for path, colliders in found.items()
                                if game in path.parts), game)

    def test_chains_in_each_games_own_way(self):
        self.export_all(lambda game: [*WAYS.get(game, ["--allow-empty"]), "--shape", "chains", "--y-up"])

    def test_every_shape_and_object_in_other_units(self):
        for flags in (["--ppm", "100"], ["--ppm", "1", "--shape", "chains"]):
            self.export_all(lambda game, flags=flags: flags + (
                ANY_LAYER if game not in ("tmwa-client-data", "flare-mod-noname") else WAYS[game]))

    def test_a_phaser_level_needs_no_settings(self):
        path = self.corpus() / "phaser-3-tilemap-blog-posts/examples/post-5/assets/tilemaps/level.json"
        self.assertIn("(detection rule: property)", self.program("export", path).stderr)
        found = self.export(path)
        self.assertTrue(extents(found) and every(found, "polygons"))
