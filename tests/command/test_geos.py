"""GEOS is loaded only for the maps that need it."""

import os
import re
import subprocess
import sys

import mapmaker as make
from support import PROGRAM, ROOT, Case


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
            for command in (["info"], ["export", "--merge=optimal"], ["export", "--shape=chains"]):
                self.assertEqual(self.program(*command, name, **self.without).stdout,
                                 self.program(*command, name).stdout)

    def test_a_map_that_needs_it_names_the_package(self):
        self.refused(3, "slopes.tmx: .*GEOS.*libgeos.*--full-cells", "export", ROOT / "maps/slopes.tmx",
                     **self.without)
        self.program("export", ROOT / "maps/slopes.tmx", "--full-cells", **self.without)
