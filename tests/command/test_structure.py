"""Each folder of the source includes only what docs/architecture.md allows it, and no files call each other
in a circle."""

import json
import pathlib
import re
import shutil
import subprocess
import tempfile
import unittest

from support import BUILD, ROOT

SOURCE = ROOT / "src"
# Any file may include these.
COMMON = {f"{name}.h" for name in """
    assert ctype errno float inttypes limits locale math setjmp signal stdarg stdatomic stdbool stddef stdint
    stdio stdlib string time wchar immintrin tmxcollider""".split()}
STAGES = ["base/", "geometry/", "tiled/", "settings/", "extract/"]
CONSUMERS = ["export/", "update/", "report/", "render/"]
# Prefixes of the headers that a folder may include, besides its own and the common ones.
ALLOWED = {
    "tmxcollider.h": [],
    "base": ["utf8proc.h", "png.h", "stb_image.h", "stb/stb_image.h"],
    "geometry": ["base/", "geos_c.h"],
    "tiled": ["base/", "libxml/", "cJSON.h", "zlib.h", "zstd", "pcre2.h", "utf8proc.h"],
    "settings": STAGES[:3],
    "extract": STAGES[:4],
    "export": STAGES,
    "update": [*STAGES, "export/json.h"],
    "report": [*STAGES, "export/json.h"],
    "render": [*STAGES, "export/json.h"],
    "api": [*STAGES, *CONSUMERS],
    "cli": ["base/", "extension_files.h"],
    "packaging": ["base/", "cli/", "geometry/polygon/geos.h", "../../tmxcollider.h", "wasm_simd128.h"],
}
NOT_SYSTEM_HEADERS = tuple(prefix for prefixes in ALLOWED.values() for prefix in prefixes)
# The rest of base/ is plain computation.
BASE_FILES_THAT_USE_OS = ("base/os/", "base/path.c", "base/vfs.")
PLATFORM_MACRO = re.compile(r"\b(?:_WIN32|__MINGW32__|__APPLE__|__linux__|__EMSCRIPTEN__)\b")


def may_include(path, header, has_angle_brackets):
    folder = path.split("/")[0]
    if "/../" in header[3:]:
        return False
    if folder == "base" and header.startswith("base/os/"):
        return path.startswith(BASE_FILES_THAT_USE_OS)
    if header in COMMON or header.startswith((f"{folder}/", *ALLOWED[folder])):
        return True
    return path.startswith("base/os/") and has_angle_brackets and not header.startswith(NOT_SYSTEM_HEADERS)


def violations(path, text):
    """The platform macros and headers that a file, named from src/, uses but may not."""
    macros = [] if path.startswith(("base/os/", "base/compiler.h")) else PLATFORM_MACRO.findall(text)
    return macros + [header for bracket, header in re.findall(r'(?m)^\s*#\s*include\s*([<"])([^>"]+)', text)
                     if not may_include(path, header, bracket == "<")]


def symbols(object_file):
    """The global symbols that an object file defines, and those that it needs."""
    listing = subprocess.run(["nm", "-P", "-g", object_file], check=True, capture_output=True, text=True)
    kinds = dict(line.split()[:2] for line in listing.stdout.splitlines())
    return ({name for name, kind in kinds.items() if kind in "TDRBSC"},
            {name for name, kind in kinds.items() if kind == "U"})


def circles(objects):
    """Given each source's object file: the groups of sources in which every one depends on every other."""
    tables = {source: symbols(object_file) for source, object_file in objects.items()}
    reach = {source: {other for other, (defined, _) in tables.items() if defined & needed}
             for source, (_, needed) in tables.items()}
    for middle in reach:  # Warshall's transitive closure.
        for reached in reach.values():
            if middle in reached:
                reached |= reach[middle]
    return sorted({tuple(sorted(other for other in reached if source in reach[other]))
                   for source, reached in reach.items() if source in reached})


def built_objects():
    """The object files of the library and the command. A listing of the folder would have stale ones too."""
    commands = json.loads((BUILD / "compile_commands.json").read_text(encoding="utf-8"))
    return {str((BUILD / entry["file"]).resolve().relative_to(SOURCE)): BUILD / entry["output"]
            for entry in commands if re.match(r"src/lib(tmxcollider|command)\.a\.p/", entry["output"])}


class Includes(unittest.TestCase):
    maxDiff = None

    def test_the_source(self):
        files = {path.relative_to(SOURCE).as_posix(): path.read_text(encoding="utf-8")
                 for path in sorted(SOURCE.rglob("*.[ch]"))}
        self.assertEqual({path.split("/")[0] for path in files}, set(ALLOWED))
        self.assertEqual([(path, found) for path, text in files.items()
                          if (found := violations(path, text))], [])

    def test_the_check_itself(self):
        for path, line, found in [("geometry/a.c", '#include "tiled/map.h"', "tiled/map.h"),
                                  ("tiled/a.c", '#include "geometry/a.h"', "geometry/a.h"),
                                  ("settings/a.c", '#include "extract/a.h"', "extract/a.h"),
                                  ("update/a.c", '#include "export/formats.h"', "export/formats.h"),
                                  ("export/a.c", '#include "render/pack.h"', "render/pack.h"),
                                  ("render/a.c", '#include "api/api.h"', "api/api.h"),
                                  ("cli/a.c", '#  include "api/api.h"', "api/api.h"),
                                  ("cli/a.c", '#include "base/../api/api.h"', "base/../api/api.h"),
                                  ("extract/a.c", "#include <cJSON.h>", "cJSON.h"),
                                  ("export/a.c", "#include <unistd.h>", "unistd.h"),
                                  ("base/a.c", "#include <unistd.h>", "unistd.h"),
                                  ("base/a.c", '#include "base/os/file.h"', "base/os/file.h"),
                                  ("base/os/a.c", "#include <zlib.h>", "zlib.h"),
                                  ("base/a.c", "#ifdef __APPLE__", "__APPLE__"),
                                  ("tiled/a.c", "#ifdef _WIN32", "_WIN32")]:
            self.assertEqual(violations(path, line), [found])
        for path, line in [("report/a.c", '#include "export/json.h"'),
                           ("geometry/a.c", '#include "tmxcollider.h"'),
                           ("base/os/a.c", "#ifndef _WIN32\n#include <unistd.h>")]:
            self.assertEqual(violations(path, line), [])


@unittest.skipUnless(shutil.which("nm"), "needs nm")
class Circles(unittest.TestCase):
    maxDiff = None

    def test_the_build(self):
        objects = built_objects()
        self.assertLessEqual({"base/arena.c", "cli/main.c"}, set(objects))
        self.assertIn("tmxi_arena_free", {name.lstrip("_") for name in symbols(objects["base/arena.c"])[0]})
        self.assertEqual(circles(objects), [])

    @unittest.skipUnless(shutil.which("cc"), "needs cc")
    def test_the_check_itself(self):
        # A circle of three and one of two, a file that leads from one to the other, and plain recursion.
        calls = {"a": "b", "b": "c", "c": "ad", "d": "e", "e": "f", "f": "eg", "g": "g"}
        with tempfile.TemporaryDirectory() as folder:
            objects = {name: pathlib.Path(folder, f"{name}.o") for name in calls}
            for name, callees in calls.items():
                text = "".join(f"void {callee}(void);" for callee in callees)
                text += f"void {name}(void) {{ {''.join(f'{callee}();' for callee in callees)} }}"
                subprocess.run(["cc", "-x", "c", "-c", "-", "-o", objects[name]], input=text, text=True,
                               check=True)
            self.assertEqual(circles(objects), [("a", "b", "c"), ("e", "f")])
            self.assertEqual(circles({name: objects[name] for name in "abdeg"}), [])
