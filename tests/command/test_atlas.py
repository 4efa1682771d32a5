"""The atlas command: names, places, colliders, pages and errors. test_art checks the pixels."""

import itertools
import json
import os
import random
import resource
import struct
import zlib

import mapmaker as make
import picture
from images import CLEAR, Image, read_atlas
from support import SAMPLES, Case

RED, BLUE, WHITE = (255, 0, 0, 255), (0, 0, 255, 255), (255, 255, 255, 255)


def moved(value, x, y):
    """Any part of a collider file, with its places moved, and rounded."""
    if isinstance(value, list):
        return [moved(item, x, y) for item in value]
    if not isinstance(value, dict):
        return value
    shifts = {"x": x, "cx": x, "y": y, "cy": y}
    return {key: round(item + shifts[key], 5) if key in shifts else moved(item, x, y)
            for key, item in value.items()}


class Atlas(Case):
    def setUp(self):
        super().setUp()
        self.write("tiles.png", Image.drawn(32, 16, lambda x, y: RED if x < 16 else BLUE).png())

    def level(self, *layers, name="a.tmj", **more):
        return self.write(name, make.tmj(*layers, tilesets=[make.tileset(image="tiles.png")], **more))

    def atlas(self, *arguments):
        self.said = self.program("atlas", *arguments, "-o", "out/sheet.png").stderr
        return read_atlas(self.folder / "out/sheet.png")

    def test_a_frame_is_texturepackers_with_its_place_and_colliders(self):
        frames, meta = self.atlas(self.level(["....", "..##"]))
        del frames["2,1"]["image"], frames["2,1"]["page"]
        self.assertEqual(frames, {"2,1": {
            "frame": {"x": 0, "y": 0, "w": 32, "h": 16}, "rotated": False, "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0, "w": 32, "h": 16}, "sourceSize": {"w": 32, "h": 16},
            "place": {"map": "a", "x": 32, "y": 16},
            "colliders": {"id": "2,1", "cellCount": 2, "bounds": [2, 1, 2, 1], "polygons": [], "circles": [],
                          "chains": [], "boxes": [
                              {"cx": 1, "cy": 0.5, "hw": 1, "hh": 0.5, "cells": [2, 1, 2, 1],
                               "material": 0}]}}})
        header = {key: value for key, value in self.export("a.tmj").items() if key != "buildings"}
        self.assertEqual(meta, {"app": "tmxcollider", "version": "1", "image": "sheet.png",
                                "format": "RGBA8888",
                                "size": {"w": 32, "h": 16}, "scale": "1", "maps": {"a": header}})
        self.assertIn("1 frame, 1 distinct, on 1 page of 32x16, 100% full; wrote out/sheet.png", self.said)

    def test_local_colliders_are_those_of_export_moved(self):
        self.copy_samples()
        for name, flags in itertools.product(SAMPLES, [(), ("--y-up", "--shape=chains", "--ppm=10")]):
            with self.subTest(map=name, flags=flags):
                frames, _ = self.atlas(name, *flags)
                whole = self.export(name, *flags)
                size, scale = whole["map"], whole["pixelsPerMeter"]
                bottom = 0 if size.get("infinite") else size["height"] * size["tileHeight"]
                found = [moved(frame["colliders"], frame["place"]["x"] / scale,
                               (bottom - frame["place"]["y"] - frame["frame"]["h"] if flags
                                else frame["place"]["y"])
                               / scale) for frame in frames.values()]
                self.assertEqual(found, moved(whole["buildings"], 0, 0))

    def test_a_mask_is_the_silhouette_of_the_shapes(self):
        self.copy_samples()
        for name, shape in itertools.product(["slopes.tmx", "courtyard.tmx"], ["boxes", "chains"]):
            frames, _ = self.atlas(name, "--mask", "--ppm=1", "--shape", shape)
            for frame in frames.values():
                image = frame["image"]
                self.assertLessEqual(set(struct.iter_unpack("4B", image.data)), {WHITE, tuple(CLEAR)})
                ours = {y: sum(1 << picture.LEFT + x for x in range(image.width) if image.at(x, y)[3])
                        for y in range(image.height)}
                self.assertFalse(list(picture.strays(ours, picture.of_colliders([frame["colliders"]]))))

    def test_identical_buildings_share_their_pixels(self):
        frames, _ = self.atlas(self.level([[1, 1, 0, 1, 1, 0, 1, 2, 0, 1], [0] * 9 + [1]]))
        self.assertEqual(frames["0,0"]["frame"], frames["3,0"]["frame"])
        self.assertEqual(len({tuple(frame["frame"].values()) for frame in frames.values()}), 3)
        self.assertEqual((frames["6,0"]["image"].at(15, 0), frames["6,0"]["image"].at(16, 0)), (RED, BLUE))
        frames, _ = self.atlas("a.tmj", "--mask")
        self.assertEqual(frames["0,0"]["frame"], frames["6,0"]["frame"])

    def test_pages_padding_and_powers_of_two(self):
        draw = random.Random(1)
        self.level([[draw.choice([0, 0, 0, 0, 1, 2]) for _ in range(30)] for _ in range(30)])
        wanted = {name: frame["image"].data for name, frame in self.atlas("a.tmj")[0].items()}
        for padding, size, *flags in [(0, "200"), (3, "300x150", "--sort=area", "--reverse"),
                                      (5, "300", "--power-of-two", "--sort=none")]:
            frames, meta = self.atlas("a.tmj", "--padding", str(padding), "--max-size", size, *flags)
            self.assertEqual({name: frame["image"].data for name, frame in frames.items()}, wanted)
            self.assertEqual(meta["related_multi_packs"][0], "sheet-2.json")
            for frame in frames.values():
                width, height = frame["page"]["size"].values()
                self.assertTrue(width <= int(size[:3]) and height <= int(size[-3:]))
                self.assertTrue("--power-of-two" not in flags or {width, height} <= {16, 32, 64, 128, 256})
            spots = {(frame["page"]["image"], *frame["frame"].values()) for frame in frames.values()}
            for one, other in itertools.combinations(spots, 2):
                self.assertTrue(one[0] != other[0] or any(
                    a[axis] + a[axis + 2] + padding <= b[axis] for a, b in [(one, other), (other, one)]
                    for axis in (1, 2)))

    def test_a_page_grows_for_a_large_building_unless_its_size_is_given(self):
        self.level(["#" * 300])
        self.assertEqual(self.atlas("a.tmj")[1]["size"], {"w": 4800, "h": 16})
        self.refused(3, r"a\.tmj: building 0,0 is 4800x16 pixels, larger than a page of 4096x4096; raise",
                     "atlas", "a.tmj", "--max-size=5000", "--power-of-two", "-o", "out/sheet.png")

    def test_several_maps_share_a_sheet_or_have_one_each(self):
        self.level(["#.#"], name="a.tmj")
        self.level(["##"], name="b.tmj")
        frames, meta = self.atlas("a.tmj", "b.tmj")
        self.assertEqual((list(frames), list(meta["maps"])), (["a/0,0", "a/2,0", "b/0,0"], ["a", "b"]))
        self.assertEqual(list(self.atlas(".", "--exclude", "b.*")[0]), ["a/0,0", "a/2,0"])
        self.program("atlas", ".", "-o", "each/{name}.png")
        self.assertEqual(list(read_atlas(self.folder / "each/b.png")[0]), ["0,0"])
        self.write("b.tmx", make.tmx(["#"]))
        self.assertEqual(list(self.atlas("b.tmj", "b.tmx", "--mask")[0]), ["b.tmj/0,0", "b.tmx/0,0"])

    def test_one_bad_map_leaves_no_sheet_and_all_are_reported(self):
        self.level(["#"])
        self.write("b.tmx", "<map")
        self.write("c.tmx", make.tmx(make.tiles(["#"], "Ground")))
        self.refused(3, r"(?s)b\.tmx:1.*c\.tmx.*s\.png: not written", "atlas", "a.tmj", "b.tmx", "c.tmx",
                     "-o", "s.png")

    def test_objects_are_frames_too(self):
        things = make.objects("Things", make.box(4, 4, 20, 6, id=1), make.box(40, 40, 32, 32, id=2, gid=2),
                              make.polygon(0, 50, [(0, 0), (9, 0)], "polyline", id=3))
        frames, _ = self.atlas(self.level(make.tiles([[1, 2]], "Ground"), things), "--objects", "Things")
        self.assertEqual({name: (frame["place"]["x"], frame["place"]["y"], *frame["sourceSize"].values())
                          for name, frame in frames.items()},
                         {"object:1": (4, 4, 20, 6), "object:2": (40, 8, 32, 32),
                          "object:3": (-1, 49, 11, 2)})
        self.assertEqual(frames["object:1"]["image"].row(0, 0, 20), bytes(RED * 12 + BLUE * 8))
        self.assertEqual(frames["object:2"]["image"].data, bytes(BLUE * 32 * 32))

    def test_an_image_that_cannot_be_read_is_named(self):
        self.atlas(self.level(["#"]))
        good = (self.folder / "tiles.png").read_bytes()
        header = b"IHDR" + struct.pack(">II", 10**6, 10**6) + good[24:29]
        huge = good[:12] + header + struct.pack(">I", zlib.crc32(header)) + good[33:]
        for content, words in [(good[:-30], "damaged"), (b"\xff\xd8\xff\xe0 JFIF", "not a PNG"),
                               (b"", "not a PNG"),
                               (b"version https://git-lfs.github.com", "git lfs pull"),
                               (huge, "over the limit")]:
            self.write("tiles.png", content)
            self.refused(3, rf"a\.tmj: .*tiles\.png: .*{words}.*--mask", "atlas", "a.tmj", "-o",
                         "out/sheet.png")
        os.remove(self.folder / "tiles.png")
        self.refused(3, r"a\.tmj: .*tiles\.png", "atlas", "a.tmj", "-o", "out/sheet.png")
        self.assertEqual(self.atlas("a.tmj", "--mask")[0]["0,0"]["image"].data, bytes(WHITE * 256))

    def test_no_map_and_no_art_is_overwritten(self):
        self.level(["#"], name="level.json")
        self.refused(2, r"level\.json: this is a Tiled map", "atlas", "level.json", "-o", "level.png")
        for flags in ([], ["--mask"]):
            self.refused(2, "this is an image that a map uses", "atlas", "level.json", "-o", "./tiles.png",
                         *flags)

    def test_a_batch_spares_the_art_of_its_other_maps(self):
        self.level(["#"])
        self.write("tiles.tmx", make.tmx(["#"]))
        for command in ("atlas", "preview"):
            self.refused(2, r"tiles\.png: this is an image that a map uses", command, ".", "-o", "{name}.png")

    def test_a_page_is_not_written_over_another_maps_atlas(self):
        self.level([[1, 0, 2]])
        self.level(["#"], name="a-2.tmj")
        said = self.program("atlas", "a.tmj", "a-2.tmj", "--max-size=16", "-o", "s/{name}.png",
                            status=2).stderr
        self.assertIn("s/a-2.png: this would be a page of a.tmj and the atlas of a-2.tmj", said)
        self.assertEqual(sorted(os.listdir(self.folder / "s")), ["a-2.json", "a-2.png"])

    def test_the_files_are_written_together_or_not_at_all(self):
        self.atlas(self.level(["#"]))
        self.level(["#.##.###.####"])

        def limit():  # The PNG file fits, and the JSON file does not.
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        self.refused(4, r"sheet\.json: cannot write", "atlas", "a.tmj", "-o", "out/sheet.png",
                     preexec_fn=limit)

    def test_what_would_not_change_is_not_rewritten(self):
        self.atlas(self.level(["#"]), "--depfile", "d")
        self.assertEqual(self.read("d").replace("\\\n", "").split("\n")[0].split(),
                         ["out/sheet.png", "out/sheet.json:", "a.tmj", "tiles.png"])
        before = (self.folder / "out/sheet.png").stat().st_ino
        self.atlas("a.tmj")
        self.assertIn("out/sheet.png and out/sheet.json are up to date", self.said)
        self.assertEqual((self.folder / "out/sheet.png").stat().st_ino, before)

    def test_advice_on_the_choice_of_art(self):
        self.atlas(self.level(make.tiles(["#"], visible=False)))
        self.assertIn("warning: no tile is shown, so its frames are empty", self.said)
        self.atlas(self.level(make.tiles([[2]], "Ground"), ["#"]))
        self.assertIn('hint: layer "Collision" is visible', self.said)
        self.assertEqual(self.atlas("a.tmj", "--art-layer", "Ground")[0]["0,0"]["image"].at(0, 0), BLUE)
        self.refused(3, 'no tile layer "Roof"; the map\'s tile layers are "Ground"', "atlas", "a.tmj",
                     "--art-layer=Roof", "-o", "s.png")
        self.atlas(self.level([[1, 9]]))
        self.assertIn('tiles of "tiles" lie outside its image', self.said)

    def test_no_buildings_give_an_empty_atlas(self):
        frames, meta = self.atlas(self.level(["."]))
        self.assertEqual((frames, meta["size"]), ({}, {"w": 1, "h": 1}))

    def test_names_stay_text(self):
        name = self.level(["#"], name='<b> & "x".tmj')
        self.program("atlas", name, self.level(["#"]), "-o", 'é "s".PNG')
        atlas = json.loads(self.read('é "s".json'))
        self.assertEqual((list(atlas["frames"])[0], atlas["meta"]["image"]), ('<b> & "x"/0,0', 'é "s".PNG'))

    def test_wrong_usage(self):
        self.level(["#"])
        for words, *flags in [("-o FILE.png",), ("-o FILE.png", "-o", "s.json"), ("-o FILE.png", "-o", "-"),
                              ("--padding is", "-os.png", "--padding=-1"),
                              ("--sort is", "-os.png", "--sort=x"),
                              ("--max-size is", "-os.png", "--max-size=20000"),
                              ("give one", "-os.png", "--mask", "--art-layer=a")]:
            self.refused(2, words, "atlas", "a.tmj", *flags)
