"""What worked with release 0.1.0 still works: its output, the files that it wrote, and its header.

tests/release/pins.py describes the tables of hashes, and how to write them again. The files in
tests/release/frozen/ stand for those that users already have, so they are never written again.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import mapmaker as make
from support import BUILD, PROGRAM, ROOT, Case

sys.path.append(str(ROOT / "tests" / "release"))
import pins  # noqa: E402

FROZEN = pins.HERE / "frozen"
OLD_HEADER = FROZEN / "tmxcollider.h"
NEW_HEADER = ROOT / "src" / "tmxcollider.h"


class Output(Case):
    """The same map and flags give the release's bytes."""

    def compare(self, table, groups, folder, with_geos):
        """Checks either the results that need GEOS, or the others."""
        version, inputs, hashes = pins.read_table(table, groups)
        if with_geos and pins.geos_version() != version:
            self.skipTest(f"GEOS {pins.geos_version()} may cut concave areas otherwise than GEOS {version}, "
                          "with which the hashes were made")
        names = [name for name, pinned in inputs.items()
                 if (folder / name).is_file() and pins.short_hash((folder / name).read_bytes()) == pinned]
        wanted = {(name, run): value.removeprefix(pins.NEEDS_GEOS) for (name, run), value in hashes.items()
                  if name in names and value.startswith(pins.NEEDS_GEOS) == with_geos}
        found = pins.hash_all(PROGRAM, folder, wanted)
        wrong = [f"{name}: {shlex.join(pins.words_of(run, name))}: {found[name, run]}, not {value}"
                 for (name, run), value in wanted.items() if found[name, run] != value]
        if wrong:
            self.fail("\n".join([
                f"{len(wrong)} of {len(wanted)} results differ from {table}, where {pins.REFUSED} is a "
                "refused map. If that is meant, tests/release/pins.py writes the table again.", *wrong[:60]]))
        return sorted(set(inputs) - set(names))

    def compare_samples(self, with_geos):
        changed = self.compare("samples.tsv", pins.SAMPLE_RUNS, pins.copy_samples(self.folder), with_geos)
        self.assertEqual(changed, [], "these samples have changed; pin them again with the release's program")

    def compare_corpus(self, with_geos):
        if others := self.compare("corpus.tsv", pins.CORPUS_RUNS, self.corpus(), with_geos):
            self.skipTest(f"{len(others)} pinned maps are missing or different in this corpus")

    def test_samples(self):
        self.compare_samples(with_geos=False)

    def test_samples_that_need_geos(self):
        self.compare_samples(with_geos=True)

    def test_corpus(self):
        self.compare_corpus(with_geos=False)

    def test_corpus_maps_that_need_geos(self):
        self.compare_corpus(with_geos=True)


# As `settings --json` reports them: there a choice is always text.
EVERY_SETTING = {**json.loads((FROZEN / "project" / "tmxcollider.json").read_bytes()), "connectivity": "8"}
# The settings that the release stored in each map of frozen/layers/. None of the maps needs GEOS.
STORED = {
    "boxes.tmx": {"detect": "layers"},
    "boxes.tmj": {"detect": "layers", "merge": "optimal", "ppm": 1},
    "chains.tmx": {"detect": "layers", "shape": "chains", "full-cells": True, "y-up": True},
    "chains.tmj": {"detect": "layers", "shape": "chains", "full-cells": True, "connectivity": "8"},
    "edited.tmx": {"detect": "layers", "merge": "vertical"},
    "edited.tmj": {"detect": "layers", "merge": "vertical"},
    "settings.tmx": EVERY_SETTING,
    "settings.tmj": EVERY_SETTING,
}


class OldFiles(Case):
    """Files that the release wrote or read are understood whole."""

    def setUp(self):
        super().setUp()
        shutil.copytree(FROZEN, self.folder, dirs_exist_ok=True)

    def settings_from(self, source, name):
        report = json.loads(self.program("settings", name, "--json").stdout)
        return {row["name"]: row["value"] for row in report["settings"] if row["from"] == source}

    def test_generated_layers_are_up_to_date(self):
        for name in STORED:
            with self.subTest(name):
                self.untouched(f"layers/{name}")

    def test_stored_settings_are_in_force(self):
        for name, settings in STORED.items():
            with self.subTest(name):
                self.assertEqual(self.settings_from("map", f"layers/{name}"), settings)
                if name != "boxes.tmx":
                    self.program("update", f"layers/{name}", "--check", "--reset", status=1)

    def test_collider_files_are_up_to_date(self):
        """colliders/chains-tmx.lua was exported from layers/chains.tmx, with no flags."""
        paths = sorted((self.folder / "colliders").iterdir())
        self.assertEqual(len(paths), 13)
        for path in paths:
            with self.subTest(path.name):
                name = "layers/" + path.name.split(".")[0].replace("-", ".")
                self.program("export", name, "-o", path, "--check")
                self.program("export", name, "-o", path, "--check", "--layer", "Props", status=1)

    def test_a_project_file_with_every_setting(self):
        self.assertEqual(self.settings_from("project", "project/yard.tmx"), EVERY_SETTING)
        self.untouched("project/yard.tmx")
        self.program("export", "project/yard.tmx", "-o", "project/yard.colliders.json", "--check")

    def test_a_designers_edits_outlast_an_update(self):
        for name in ("layers/edited.tmx", "layers/edited.tmj"):
            with self.subTest(name):
                self.refused(4, "--force", "update", name, "--merge", "none")
                before = make.generated(self.read(name))
                self.program("update", name, "--ignore-tiles", "9")
                after = make.generated(self.read(name))
                self.assertEqual(after["name"], "My walls")
                self.assertNotEqual(after["objects"], before["objects"])
                edited = [item for item in before["objects"] if item.get("name")]
                self.assertEqual([item["name"] for item in edited], ["Gate", "Mine"])
                self.assertEqual([item for item in after["objects"] if item.get("name")], edited)


# The library hands these out one at a time by pointer, so they may gain members at their end. So may
# those that begin with `size`. All others stand in arrays or are allocated by callers, and are frozen.
HANDED_OUT = {"tmxc_world", "tmxc_colliders", "tmxc_plan", "tmxc_picture", "tmxc_atlas"}


def code_of(path):
    return re.sub(r"(?s)/\*.*?\*/|//[^\n]*", "", path.read_text(encoding="utf-8"))


def types_of(header, kind):
    """The names of the members of each struct or enum, by its name."""
    member = r"(\w+)[^,]*" if kind == "enum" else r"(\w+)(?:\[\w+\])?\s*[,;]"
    bodies = re.findall(rf"typedef {kind} (\w+) \{{([^}}]*)\}}", code_of(header))
    return {name: re.findall(member, re.sub(r"\(\*(\w+)\)\([^)]*\)", r"\1", body)) for name, body in bodies}


def prototypes_of(header):
    return {found[1]: found[0] for found in re.finditer(r"(?m)^\w[\w *]*\b(tmxc_\w+)\([^;]*;",
                                                        code_of(header))}


class OldHeader(Case):
    """A program that was compiled against the release's header works with today's library."""

    def compile(self, source, *flags):
        result = subprocess.run([*shlex.split(os.environ.get("CC", "cc")), "-std=c11", source, *flags,
                                 "-o", "program"], cwd=self.folder, capture_output=True, text=True,
                                check=False)
        self.assertEqual(result.returncode, 0, result.stderr)

    def compile_and_run(self, source, *flags):
        self.compile(source, *flags)
        result = subprocess.run([self.folder / "program"], cwd=self.folder, capture_output=True, text=True,
                                timeout=120, check=False)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def values(self, header, expressions):
        """What the compiler makes of each expression, given this header."""
        lines = [f'printf("%lld\\n", (long long)({expression}));' for expression in expressions]
        source = self.write("values.c", "\n".join(["#include <stdio.h>", "int main(void) {", *lines, "}"]))
        printed = self.compile_and_run(source, "-include", header).split()
        return dict(zip(expressions, map(int, printed), strict=True))

    def test_a_program_runs_with_the_shared_library(self):
        if sys.platform != "linux":
            self.skipTest("this needs the loader of Linux")
        library, = (BUILD / "src").rglob("libtmxcollider.so.0")
        shutil.copytree(FROZEN, self.folder, dirs_exist_ok=True)
        flags = [library, f"-Wl,-rpath,{library.parent}"]
        if b"__asan_init" in library.read_bytes():
            flags += ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-DGUARD_SIZE=0"]
        self.write("yard.world", {"maps": [{"fileName": "layers/boxes.tmx"},
                                           {"fileName": "layers/chains.tmj"}]})
        self.write("yard.tiled-project", {"extensionsPath": "scripts", "propertyTypes": [
            {"name": "Ice", "useAs": ["tile"], "members": [{"name": "friction", "value": 0.25}]}]})
        self.assertEqual(self.compile_and_run(pins.HERE / "caller.c", *flags), "done\n")

    def test_that_program_calls_every_function(self):
        self.assertEqual(set(re.findall(r"\b(tmxc_\w+)\(", code_of(pins.HERE / "caller.c"))),
                         set(prototypes_of(OLD_HEADER)))

    def test_functions_keep_their_types(self):
        """A second declaration of a function compiles only if it agrees with the first."""
        old = prototypes_of(OLD_HEADER)
        uses = [f"(void){name};" for name in old]
        self.compile(self.write("again.c", "\n".join(["void f(void) {", *uses, "}", *old.values()])),
                     "-c", "-include", NEW_HEADER)

    def test_enums_offsets_and_frozen_sizes(self):
        expressions = []
        for name, constants in types_of(OLD_HEADER, "enum").items():
            expressions += [f"sizeof({name})", *constants]
        for name, members in types_of(OLD_HEADER, "struct").items():
            expressions += [f"offsetof({name}, {member})" for member in members]
            expressions += [f"sizeof((({name} *)0)->{member})" for member in members]
            if name not in HANDED_OUT and members[0] != "size":
                expressions += [f"sizeof({name})", f"_Alignof({name})"]
        self.assertIn("sizeof(tmxc_setting)", expressions)
        self.assertEqual(self.values(NEW_HEADER, expressions), self.values(OLD_HEADER, expressions))

    def test_new_members_come_only_where_they_may(self):
        """In a sized struct they must lie past the old size, for an old caller leaves its padding unset."""
        new = types_of(NEW_HEADER, "struct")
        for name, members in types_of(OLD_HEADER, "struct").items():
            with self.subTest(name):
                self.assertEqual(new[name][:len(members)], members)
                added = new[name][len(members):]
                if added and name not in HANDED_OUT:
                    self.assertEqual(members[0], "size", f"{name} is frozen, but has gained {added}")
                    offset, = self.values(NEW_HEADER, [f"offsetof({name}, {added[0]})"]).values()
                    old_size, = self.values(OLD_HEADER, [f"sizeof({name})"]).values()
                    self.assertGreaterEqual(offset, old_size, f"{added[0]} lies in the old struct's padding")
