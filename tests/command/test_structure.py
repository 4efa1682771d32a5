"""Each folder of the source includes only what docs/architecture.md allows it."""

import re
import unittest

from support import ROOT

C_LIBRARY = {f"{name}.h" for name in """
    assert ctype errno float inttypes limits locale math setjmp signal stdarg stdatomic stdbool stddef stdint
    stdio stdlib string time wchar""".split()}
COMPILER = {"immintrin.h"}
STAGES = ["base/", "geometry/", "tiled/", "solid/"]
# How what a folder may include begins, besides its own headers and those above.
ALLOWED = {
    "tmxcollider.h": [],
    "base": [],
    "geometry": ["base/", "geos_c.h"],
    "tiled": ["base/", "libxml/", "cJSON.h", "zlib.h", "zstd"],
    "solid": ["base/", "geometry/", "tiled/"],
    "output": [*STAGES, "tmxcollider.h", "png.h"],
    "api": [*STAGES, "output/", "tmxcollider.h"],
    "cli": ["base/", "tmxcollider.h", "extension_files.h"],
    "packaging": ["base/", "cli/", "geometry/geos.h", "../../tmxcollider.h"],
}


def trespasses(folder, text):
    """Only base may know the operating system."""
    found = [] if folder == "base" else re.findall(r"\b(?:_WIN32|__APPLE__|__linux__)\b", text)
    for bracket, header in re.findall(r'(?m)^\s*#\s*include\s*([<"])([^>"]+)', text):
        is_system = folder == "base" and bracket == "<" and not header.startswith(
            tuple(start for starts in ALLOWED.values() for start in starts))
        is_allowed = header.startswith((f"{folder}/", *ALLOWED[folder])) and "/../" not in header[3:]
        if not (is_allowed or is_system or header in C_LIBRARY | COMPILER):
            found.append(header)
    return found


class Structure(unittest.TestCase):
    def test_the_source(self):
        paths = sorted((ROOT / "src").rglob("*.[ch]"))
        folders = {path: path.relative_to(ROOT / "src").parts[0] for path in paths}
        self.assertEqual(set(folders.values()), set(ALLOWED))
        self.assertEqual([(str(path), found) for path, folder in folders.items()
                          if (found := trespasses(folder, path.read_text(encoding="utf-8")))], [])

    def test_the_check_itself(self):
        for folder, line, found in [("geometry", '#include "tiled/map.h"', "tiled/map.h"),
                                    ("cli", '#  include "api/api.h"', "api/api.h"),
                                    ("cli", '#include "base/../api/api.h"', "base/../api/api.h"),
                                    ("solid", "#include <cJSON.h>", "cJSON.h"),
                                    ("output", "#include <unistd.h>", "unistd.h"),
                                    ("base", "#include <zlib.h>", "zlib.h"),
                                    ("base", '#include "tmxcollider.h"', "tmxcollider.h"),
                                    ("tiled", "#ifdef _WIN32", "_WIN32")]:
            self.assertEqual(trespasses(folder, line), [found])
