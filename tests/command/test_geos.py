"""GEOS is loaded only for the maps that need it, and its failures lose no shape in silence."""

import errno
import json
import os
import re
import subprocess
import sys

import mapmaker as make
from faults import FaultCase
from support import PROGRAM, Case, area, every, points

CORNER = make.polygon(0, 0, [(0, 0), (32, 0), (32, 16), (16, 16), (16, 32), (0, 32)], id=7)
SLOPES = [make.tileset(make.tile(), make.tile(make.polygon(0, 0, [(0, 16), (16, 0), (16, 16)])))]


class Geos(Case):
    def setUp(self):
        """Another library takes the place of GEOS, so that none of its functions is found."""
        super().setUp()
        if sys.platform != "linux":
            self.skipTest("this needs the loader of Linux")
        other = re.search(r"/\S*libz\.so\S*", subprocess.check_output(["ldd", PROGRAM], text=True))[0]
        (self.folder / "libgeos_c.so.1").symlink_to(other)
        self.without = {"env": {**os.environ, "LD_LIBRARY_PATH": str(self.folder)}}

    def test_whole_cells_give_the_same_without_it(self):
        for orientation in ("orthogonal", "isometric", "staggered", "hexagonal"):
            name = self.write("a.tmx", make.tmx(["###", "#.#", "##."], orientation=orientation,
                                                hexsidelength=8))
            for command in (["info"], ["export", "--merge=optimal"], ["export", "--shape=chains"],
                            ["export", "--shape=polygons"]):
                self.assertEqual(self.program(*command, name, **self.without).stdout,
                                 self.program(*command, name).stdout)

    def test_so_do_convex_shapes_that_stay_in_their_cells(self):
        name = self.write("a.tmx", make.tmx([[0, 0, 2], [0, 2, 1], [2, 1, 1]], tilesets=SLOPES))
        for shape in ("boxes", "chains", "polygons"):
            self.assertEqual(self.program("export", name, "--shape", shape, **self.without).stdout,
                             self.program("export", name, "--shape", shape).stdout)

    def test_a_map_that_needs_it_names_the_package(self):
        name = self.write("a.tmx", make.tmx([[1]], tilesets=[make.tileset(make.tile(CORNER))]))
        self.refused(3, "a.tmx: .*GEOS.*libgeos.*--full-cells", "export", name, **self.without)
        self.program("export", name, "--full-cells", **self.without)


class Failures(FaultCase):
    def setUp(self):
        super().setUp()
        self.write("object.tmx", make.tmx(make.objects("Things", CORNER)))
        # A slope whose tiles overhang, and a step that is too small for a chain.
        slope = make.tile(make.polygon(0, 0, [(0, 16), (16, 0), (20, 8), (16, 16)]))
        self.write("slope.tmx", make.tmx([[0, 0, 2], [0, 2, 1], [2, 1, 0]],
                                         tilesets=[make.tileset(make.tile(), slope)]))
        step = make.tile(make.box(0, 0.05, 16, 8))
        self.write("step.tmx", make.tmx([[1, 2], [1, 0]], tilesets=[make.tileset(make.tile(), step)]))

    def test_lack_of_memory_is_an_error(self):
        for step, line in [("triangulation", "export object.tmx --objects=Things"),
                           ("triangulation", "export slope.tmx"), ("union", "update slope.tmx"),
                           ("union", "export slope.tmx --shape=chains"),
                           ("union", "export slope.tmx --shape=polygons"),
                           ("validation", "info step.tmx --snap=0"),
                           ("validation", "export step.tmx --snap=0 --shape=chains")]:
            before = self.files()
            outcome = self.outcome([*line.split(), "--diagnostics=json"], {step: errno.ENOMEM})
            self.assertEqual((outcome.status, outcome.output, outcome.files), (3, b"", before), line)
            self.assertEqual(json.loads(outcome.messages)["code"], "out-of-memory")

    def test_a_shape_that_it_cannot_cut_up_is_an_error_in_its_words(self):
        outcome = self.outcome(["export", "object.tmx", "--objects=Things", "--diagnostics=json"],
                               {"triangulation": errno.EDOM})
        said = json.loads(outcome.messages)
        self.assertEqual((outcome.status, outcome.output, said["code"], said["object"]),
                         (3, b"", "geometry-failed", 7))
        self.assertRegex(said["message"], r"object 7 .*\(Unable to find a valid ear\); redraw")

    def test_shapes_that_it_cannot_join_stay_filled_and_are_named(self):
        for step, shape, code in [("union", "boxes", "not-joined"), ("triangulation", "boxes", "not-joined"),
                                  ("union", "chains", "not-outlined"), ("union", "polygons", "not-joined")]:
            outcome = self.outcome(["export", "slope.tmx", "--shape", shape, "--diagnostics=json"],
                                   {step: errno.EDOM})
            self.assertEqual(outcome.status, 0)
            self.assertEqual(json.loads(outcome.messages.splitlines()[0])["code"], code)
            found = json.loads(outcome.output)
            self.assertEqual(len(every(found, "boxes")), 2)
            self.assertEqual([area(points(item)) for item in every(found, "polygons")], [0.625] * 3)
