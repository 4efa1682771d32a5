"""Whole projects: folders, worlds, --exclude, --jobs, the progress bar, --check and standard input."""

import ctypes
import fcntl
import fnmatch
import json
import os
import pty
import random
import re
import struct
import subprocess
import sys
import termios

import mapmaker as make
from support import PROGRAM, Case

ROWS = ["##.", "#.#"]
MAP = make.tmx(ROWS)


def using(source):
    return make.tmx(ROWS, tilesets=[{"firstgid": 1, "source": source}])


class Project(Case):
    def maps(self, *names):
        for name in names:
            self.write(name, make.tmj(ROWS) if name.lower().endswith(("j", "json")) else MAP)

    def found(self, *arguments, status=0):
        """The maps that a command works on, in its order. Sets `said` to the messages."""
        result = self.program("info", "--json", *arguments, status=status)
        self.said = result.stderr
        return [json.loads(line)["file"] for line in result.stdout.splitlines()]


class Folders(Project):
    def test_every_map_below_comes_in_the_order_of_the_bytes(self):
        names = ["B.TMX", "a-b.xml", "a.Json", "a/deep/er.tmj", "a/z.tmx", "a0.tmx", "é.tmx"]
        self.maps(*(f"levels/{name}" for name in names))
        self.assertEqual(self.found("levels"), [f"levels/{name}" for name in names])
        self.assertEqual(self.found("levels/"), self.found("."))

    def test_what_is_no_map_is_passed_over(self):
        self.maps("a.tmx", ".git/b.tmx", ".c.tmx", "d.tmx.bak", "e.txt")
        for number, content in enumerate([
                {"name": "game", "nested": make.tmj(ROWS)}, "[1, 2]", "", "{ broken", b"\xff\x00\x01",
                {"v": "5.7", "layers": [{"ty": 4}]}, {"orientation": "portrait"}, {"maps": []},
                {**make.tileset(make.tile()), "tiledversion": "1.8", "type": "tileset"},
                {"layers": [{"name": "ink"}], "tilesets": [], "size_x": 8},
                {"tilesets": [], "layers": [], "frames": ["x" * 9000]},
                {"tileswide": 2, "tilewidth": 8, "tileheight": 8, "layers": []}, {"width": 8, "layers": []},
                {"text": "x" * 9000}, "<tileset/>", "<project><map tilewidth='8'/></project>",
                "<map><string name='a'>b</string></map>"]):
            self.write(f"other{number}.{'xml' if str(content).startswith('<') else 'json'}", content)
        os.mkfifo(self.folder / "pipe.tmx")
        self.assertEqual((self.found("."), self.said), (["a.tmx"], ""))

    def test_a_map_is_known_whatever_comes_first_in_it(self):
        self.write("late.json", {"note": "x" * 9000, **make.tmj(ROWS)})
        self.write("late.xml", MAP.replace("<map", f"<!-- {'x' * 9000} --><map"))
        self.write("wide.xml", MAP.replace("UTF-8", "UTF-16").encode("utf-16"))
        self.assertEqual(self.found("."), ["late.json", "late.xml", "wide.xml"])

    def test_a_damaged_map_is_an_error_and_the_others_are_done(self):
        whole = json.dumps(make.tmj(ROWS), sort_keys=True, indent=1)
        damaged = {"cut.json": whole[:whole.index('"data"')], "cut.xml": MAP[:70], "empty.tmx": "",
                   "lfs.tmj": "version https://git-lfs.github.com/spec/v1\n",
                   "merge.json": "<<<<<<< HEAD\n" + whole}
        self.maps("a.tmx", "z.tmx")
        for name, text in damaged.items():
            self.write(name, text)
        (self.folder / "nowhere.tmx").symlink_to("gone.tmx")
        result = self.program("export", ".", "-o", "out/{name}.{ext}.json", status=3)
        self.assertEqual([line.split(":")[0] for line in result.stderr.splitlines()],
                         ["a.tmx", *damaged, "nowhere.tmx", "z.tmx"])
        self.assertEqual(sorted(os.listdir(self.folder / "out")), ["a.tmx.json", "z.tmx.json"])

    def test_links_are_followed_and_a_map_is_done_once_by_its_own_name(self):
        self.maps("levels/real/a.tmx", "elsewhere/b.tmx")
        for name, place in [("0.tmx", "real/a.tmx"), ("alias", "real"), ("real/loop", ".."),
                            ("self", "self"), ("more", "../elsewhere")]:
            (self.folder / "levels" / name).symlink_to(place)
        self.assertEqual(self.found("levels"), ["levels/more/b.tmx", "levels/real/a.tmx"])
        self.assertEqual(self.found("levels/real/a.tmx", "elsewhere", "levels", "./levels/0.tmx"),
                         ["levels/real/a.tmx", "elsewhere/b.tmx"])

    def test_a_folder_without_maps_is_an_error(self):
        self.write("art/notes.json", {})
        self.maps("a.tmx")
        self.assertEqual(self.found("art", "a.tmx", status=3), ["a.tmx"])
        self.assertRegex(self.said, "^art: no Tiled map is in this folder")

    def test_path_is_the_place_below_the_searched_folder(self):
        self.maps("game/levels/a.b.tmx", "game/levels/cave/a.b.tmx", "game/c.tmj")
        self.program("export", "game/levels", "game/c.tmj", "-o", "out/{path}.json")
        self.assertEqual(sorted(name for name in self.files() if name.startswith("out")),
                         ["out/a.b.json", "out/c.json", "out/cave/a.b.json"])
        self.refused(2, "would both be written", "export", "game", "-o", "{name}.json")
        self.refused(2, "several maps need a file each", "export", "game")
        self.refused(2, "one map", "info", "game", "--origin", "a.tmx")

    def test_a_second_run_does_not_take_its_own_output_for_maps(self):
        for number, line in enumerate(["export . -o {dir}/{name}.colliders.json",
                                       "export . -o {dir}/{name}.colliders.{ext}",
                                       "update . -o build/{path}.{ext}", "update . -o build/{name}.{ext}",
                                       "update . -o {dir}/{name}.solid.{ext}"]):
            self.maps(f"{number}/a.tmx", f"{number}/levels/b.tmj")
            self.program(*line.split(), cwd=self.folder / str(number))
            before = self.files()
            said = self.program(*line.split(), cwd=self.folder / str(number)).stderr
            self.assertEqual((said.count("up to date\n"), self.files()), (2, before), line)

    def test_a_copy_whose_source_is_gone_is_not_copied_again(self):
        self.maps("a.tmx", "b.tmx")
        self.program("update", ".", "-o", "build/{path}.tmx")
        (self.folder / "b.tmx").unlink()
        self.program("update", ".", "-o", "build/{path}.tmx")
        self.assertEqual(sorted(self.files()), ["a.tmx", "build/a.tmx", "build/b.tmx"])
        self.program("update", "build", "-o", "build/{path}.copy.tmx")
        self.assertIn("build/b.copy.tmx", self.files())

    def test_a_map_that_may_be_somebodys_work_is_not_taken_for_output(self):
        self.maps("a.tmx", "a2.tmx", "build/a.tmx")
        self.refused(2, "would replace the map build/a.tmx", "update", ".", "-o", "build/{path}.tmx")
        self.program("update", ".")
        self.refused(2, "would replace the map a2.tmx", "update", ".", "-o", "{dir}/{name}2.tmx")


class Exclude(Project):
    def test_globs(self):
        names = ["a.tmx", "old/b.tmx", "old/er/c.tmj", "town/old.tmx", "town/é1.tmx"]
        self.maps(*(f"levels/{name}" for name in names))
        for globs, gone in [("old", [1, 2]), ("old/", [1, 2]), ("old*", [1, 2, 3]), ("*.tmj", [2]),
                            ("levels/*.tmx", [0]), ("./levels/town", [3, 4]), ("*/old/*", [1, 2]),
                            ("levels/**/?.tm[jx]", [0, 1, 2]), ("old/**", [1, 2]), ("?[0-9].tmx", [4]),
                            ("[!a-c].tm? er [", [2]), ("OLD ld", []), ("a.tmx town", [0, 3, 4])]:
            flags = [f"--exclude={glob}" for glob in globs.split()]
            left = [f"levels/{name}" for number, name in enumerate(names) if number not in gone]
            self.assertEqual(self.found("levels", *flags), left, globs)
            self.assertEqual(self.found(*(f"levels/{name}" for name in names), *flags), left, globs)

    def test_the_folders_above_the_search_do_not_count(self):
        self.maps("a.tmx")
        self.assertEqual(len(self.found(self.folder / "a.tmx", f"{self.folder}/", "--exclude=*test*")), 1)

    def test_excluding_everything_is_an_error(self):
        self.maps("levels/a.tmx")
        self.refused(3, "^levels: no Tiled map .* --exclude", "update", "levels", "--exclude", "*.tmx")
        self.refused(3, "--exclude leaves no map", "update", "levels/a.tmx", "--exclude", "*.tmx")

    def test_random_globs_agree_with_fnmatch(self):
        rng = random.Random(1)
        names = sorted({"".join(rng.choices("ab]-é", k=rng.randint(1, 4))) + ".tmx" for _ in range(40)})
        self.maps(*(f"0/{name}" for name in names))
        for _ in range(100):
            glob = "".join(rng.choices(["a", "b", "é", "*", "?", "[ab]", "[!a]", "[]a]", "[a-é]", "[a-]"],
                                       k=rng.randint(1, 4))) + rng.choice([".tmx", "*x"])
            self.assertEqual(self.found("0", f"--exclude={glob}", status=(0, 3)),
                             [f"0/{name}" for name in names if not fnmatch.fnmatchcase(name, glob)], glob)


class Worlds(Project):
    def world(self, *patterns, listed=(), name="w/a.world"):
        return self.write(name, {"patterns": [{"regexp": pattern} for pattern in patterns],
                                 "maps": [{"fileName": path, "x": 0} for path in listed], "type": "world"})

    def test_listed_maps_come_first_and_then_what_each_pattern_matches(self):
        self.maps("w/z.tmx", "w/in/y.tmj", "up.tmx", "w/m-1-2.tmx", "w/m-0-2.tmx", "w/xm-1-3.json",
                  "w/m-a-b.tmx", "w/in/m-5-5.tmx", "w/b1_1.tmx")
        self.write("w/m-1-2.png", b"\x89PNG")
        world = self.world(r"m-(\d+)-(\d+)\.", r"^b(\d)_(\d)\.tmx$", name="w/a.WORLD",
                           listed=["z.tmx", "in\\y.tmj", "../up.tmx", "m-1-2.tmx"])
        names = ["w/z.tmx", "w/in/y.tmj", "up.tmx", "w/m-1-2.tmx", "w/m-0-2.tmx", "w/xm-1-3.json",
                 "w/b1_1.tmx"]
        self.assertEqual(self.found(world), names)
        self.assertEqual(self.found(world, "--exclude", "in", "--exclude", "m-*"),
                         [names[0], names[2], *names[5:]])
        self.program("export", world, "-o", "{dir}/{name}.colliders.json")
        self.assertEqual(self.found(world), names)
        self.program("export", "a.WORLD", "-o", "out/{path}.json", cwd=self.folder / "w")
        self.assertLessEqual({"w/out/up.json", "w/out/in/y.json", "w/out/z.json"}, set(self.files()))

    def test_a_missing_map_names_the_world(self):
        self.maps("w/a.tmx")
        self.assertEqual(self.found(self.world(listed=["gone.tmx", "a.tmx"]), status=3), ["w/a.tmx"])
        self.assertRegex(self.said, "^w/a.world: its map w/gone.tmx is missing; restore it")

    def test_bad_worlds(self):
        for text, words in [("", "1: the file is empty"), ("<map", "1: the file is cut off"),
                            ("[]", "1: this is not a Tiled world"), ('{\n"maps": 1}', "2: a list"),
                            ('{"maps": [\n{"x": 1}]}', '2: this entry has no "fileName"'),
                            ("{}", " no Tiled map is in this world")]:
            self.refused(3, f"^a.world:{words}", "update", self.write("a.world", text))
        self.refused(3, "^gone.world: no such file", "update", "gone.world")

    def test_patterns_that_cannot_be_followed(self):
        for pattern, words in [(r"(\d+)", "has 1 capture, so Tiled ignores it"),
                               (r"(a)(b", r"invalid at offset 5 \(missing closing parenthesis"),
                               (r"(a)(b)[a", "missing terminating ]"), (r"(a)(b))", "unmatched closing"),
                               (r"(a)(b)[z-a]", "out of order"), ("(" * 999, "too deeply nested")]:
            self.refused(3, rf"^w/a.world:3: the pattern .*{words}[^\n]*\n$", "info", self.world(pattern))

    def test_patterns_have_all_of_perls_syntax(self):
        self.maps("w/M1_1.tmx", "w/m1_2.tmx", "w/ș2_2.tmx")
        for pattern, names in [(r"(?i)^m(\d)_(\d)", ["M1_1", "m1_2"]), (r"(?i)Ș(\d)_(\d)", ["ș2_2"]),
                               (r"(\d)_(?!1)(\d)", ["m1_2", "ș2_2"]), (r"(\d)_(\1)\b", ["M1_1", "ș2_2"]),
                               (r"^[^ș]([[:digit:]])_(\d)", ["M1_1", "m1_2"])]:
            self.assertEqual(self.found(self.world(pattern)), [f"w/{name}.tmx" for name in names], pattern)

    def test_a_name_that_is_not_utf8_matches_no_pattern(self):
        self.maps("w/1_1.tmx", os.fsdecode(b"w/1_2\xff.tmx"))
        self.assertEqual(self.found(self.world(r"(\d)_(\d)")), ["w/1_1.tmx"])

    def test_random_patterns_match_as_in_perl(self):
        rng = random.Random(1)

        def sequence(depth):
            atoms = ["a", "b", "1", "-", "é", ".", r"\.", r"\d", r"\w", r"\D", r"\W", "[ab]", "[^a1]",
                     r"[\d-]", "[0-b]", "[b-ü]", "[à-ü1]", r"[^\Wa]", "{", r"\-"]
            if depth:
                atoms += [f"(?:{sequence(depth - 1)}|{sequence(depth - 1)})", f"(?:{sequence(0)})"] * 2
            repeats = ["", "", "", "*", "+", "?", "+?", "{2}", "{1,}", "{0,2}"]
            return "".join(rng.choice(atoms) + rng.choice(repeats) for _ in range(rng.randint(1, 2)))

        names = sorted({rng.choice("ab1") + "".join(rng.choices("aab11-é.{", k=rng.randint(0, 6)))
                        for _ in range(60)})
        self.maps(*(f"w/{name}" for name in names))
        for _ in range(200):
            pattern = (f"{rng.choice(['', '^'])}({sequence(1)}){rng.choice(['', '', '|', '$|^'])}"
                       f"({sequence(1)}){rng.choice(['', '$'])}")
            self.assertEqual(self.found(self.world(pattern), status=(0, 3)),
                             [f"w/{name}" for name in names if re.search(pattern, name, re.ASCII)],
                             pattern + self.said)

    def test_the_worlds_of_the_corpus(self):
        worlds = self.corpus() / "pytiled_parser/tests/test_data/world_tests"
        self.assertEqual([len(self.found(worlds / kind / "world.world"))
                          for kind in ("static_defined", "pattern_matched", "both")], [2, 2, 3])


class Jobs(Project):
    def setUp(self):
        super().setUp()
        rng = random.Random(1)
        self.write("t.tsj", make.tileset(make.tile(), make.tile(make.box(0, 0, 0, 0))))
        self.names = [f"m/{number:02}.tmx" for number in range(24)]
        for number, name in enumerate(self.names):
            size = rng.choice([2, 2, 150])
            rows = [[rng.randrange(3) for _ in range(size)] for _ in range(size)]
            text = make.tmx(rows, tilesets=[{"firstgid": 1, "source": "../t.tsj"}])
            self.write(name, text[:200] if number == 7 else text)

    def test_data_and_messages_keep_their_order(self):
        for line in ("info m", "update m --plan", "export m -o /dev/stderr"):
            results = [self.program(*line.split(), *jobs, status=3)
                       for jobs in (["-j1"], ["--jobs", "5"], [])]
            self.assertEqual(len({(result.stdout, result.stderr) for result in results}), 1, line)
            speakers = re.findall(r"^m/\d+\.tmx(?!.*also applies to)", results[0].stderr, re.MULTILINE)
            self.assertEqual(speakers, sorted(speakers))
        self.assertEqual(sorted(set(speakers)), self.names)

    def test_wrong_counts(self):
        for count in ("0", "-1", "1.5", "many", "1025"):
            self.refused(2, "--jobs .* from 1 to 1024", "info", "m", f"--jobs={count}")

    def test_a_shared_tileset_is_read_once(self):
        if sys.platform != "linux":
            self.skipTest("it needs inotify")
        libc, opened, closed = ctypes.CDLL(None), 0x20, 0x10
        with open(libc.inotify_init1(os.O_NONBLOCK), "rb", buffering=0) as events:
            libc.inotify_add_watch(events.fileno(), bytes(self.folder / "t.tsj"), opened | closed)
            self.program("export", "m", "-j8", "-o", "out/{name}.json", status=3)
            self.assertEqual([event[1] for event in struct.iter_unpack("iIII", events.read(4096))],
                             [opened, closed])

    def test_a_linked_tileset_has_the_templates_beside_each_link(self):
        self.write("t.tsx", '<tileset><tile><objectgroup><object template="s.tx"/></objectgroup></tile>'
                            "</tileset>")
        for width, name in enumerate(("one", "two"), 4):
            self.write(f"{name}/s.tx", f'<template><object width="{width}" height="4"/></template>')
            self.write(f"{name}/a.tmx", using("t.tsx"))
            (self.folder / name / "t.tsx").symlink_to("../t.tsx")
        self.program("export", "one", "two", "-o", "{dir}.json")
        for name in ("one", "two"):
            self.assertEqual(json.loads(self.read(f"{name}.json")), self.export(f"{name}/a.tmx"))

    def test_one_tileset_by_two_paths_is_one(self):
        self.write("a.tmx", make.tmx([[1, 11]], tilesets=[{"firstgid": 1, "source": "t.tsj"},
                                                          {"firstgid": 11, "source": "./t.tsj"}]))
        self.assertEqual(self.export("a.tmx", "--tiles", "0")["buildings"][0]["cellCount"], 2)

    def on_terminal(self, *arguments, columns=50, kind="xterm"):
        ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        shown = b""
        with subprocess.Popen([PROGRAM, *arguments], cwd=self.folder, stdout=theirs, stderr=theirs,
                              env={**os.environ, "TERM": kind}), open(ours, "rb", buffering=0) as screen:
            os.close(theirs)
            try:
                while part := screen.read(1 << 16):
                    shown += part
            except OSError:
                pass  # So Linux ends a terminal.
        return shown.decode().replace("\r\n", "\n")

    def test_a_terminal_shows_a_bar_that_leaves_no_trace(self):
        def left_of(line):
            left = ""
            for part in line.split("\r"):
                left = part + left[len(part):]
            return left.rstrip()

        for line in ("update m --check -j3", "info m -j3"):
            plain = subprocess.run([PROGRAM, *line.split()], cwd=self.folder, stdout=subprocess.PIPE,
                                   stderr=subprocess.STDOUT, check=False).stdout.decode()
            self.assertNotIn("\r", plain)
            shown = self.on_terminal(*line.split())
            bars = re.findall(r"\r(\[#* *\] +(\d+)/24 maps)", shown)
            self.assertEqual([int(count) for _, count in bars], list(range(25)))
            self.assertEqual({len(bar) for bar, _ in bars}, {49})
            self.assertEqual(list(map(left_of, shown.split("\n"))), list(map(left_of, plain.split("\n"))))

    def test_where_there_is_no_bar(self):
        for shown in (self.on_terminal("update", "m", "--check", "-q"), self.on_terminal("info", "m/00.tmx"),
                      self.on_terminal("update", "m", "--check", kind="dumb"),
                      self.on_terminal("update", "m", "--check", columns=8)):
            self.assertRegex(shown, r"^m/00[^\r]*$")
        shown = self.on_terminal("update", "m", "--check", "--diagnostics=json")
        self.assertRegex(shown, r"^({[^\r\n]*}\n)+$")


class Check(Project):
    def mend(self, *arguments):
        """Runs the commands that a failed check gives, after which it passes. Gives its messages."""
        said = self.program(*arguments, "--check", status=1).stderr
        for line in said.splitlines():
            if "; to mend it, run: " in line:
                subprocess.run(line.split("; to mend it, run: ")[1], shell=True, cwd=self.folder, check=True,
                               stderr=subprocess.DEVNULL)
        self.program(*arguments, "--check")
        return said

    def test_the_command_mends_only_that_map(self):
        self.maps("m/a.tmx", "m/b.tmx", "m/c.tmx")
        self.program("update", "m/b.tmx", "--merge=none")
        said = self.mend("-j2", "update", "m", "--exclude", "c*", "-q", "--merge", "none")
        self.assertRegex(said, r'^m/a.tmx: layer "Colliders" is missing; to mend it, run: .*tmxcollider.? '
                               r"update m/a.tmx -q --merge none\n$")
        self.assertEqual(self.read("m/c.tmx"), MAP)

    def test_the_command_survives_the_shell(self):
        rng = random.Random(1)
        parts = [*" '\"$`\\*?#;&|<>(){}[]!~=é\t-", "{name}", "$HOME"]
        self.maps(*{"".join(rng.choices(parts, k=4)) + ".tmx" for _ in range(40)}, "--y-up.tmx")
        for line in (["export", ".", "-o", "{name}.json"], ["update", "."]):
            self.mend(*line, "--material", "it's=*:0;friction=0.5", "--layer", "Coll*")

    def test_what_differs_in_a_layer(self):
        self.maps("a.tmx")
        self.program("update", "a.tmx")
        self.edit("a.tmx", "1,0,1", "1,0,0")
        self.assertIn("(an update means 2 kept, 0 changed, 0 added, 1 removed); to mend it",
                      self.mend("update", "a.tmx"))

    def test_a_designers_work_is_named_before_force_is_offered(self):
        self.write("a.tmx", make.tmx(["#"]))
        self.program("update", "a.tmx")
        self.edit("a.tmx", "<object ", '<object name="gate" ')
        self.edit("a.tmx", "   1\n", "   0\n")
        self.assertRegex(self.mend("update", "a.tmx"), r"gate.*\n.* update a.tmx --force\n$")

    def test_what_differs_in_a_file(self):
        line = ["export", self.write("a.tmx", MAP), "-o", "a.json"]
        self.assertIn("a.tmx: a.json is missing; to mend it", self.mend(*line))
        right = self.read("a.json")
        for text, words in [
                (right.replace('"yUp": false', '"yUp": true').replace("\n", "\r\n"),
                 """1 line to add, 1 to remove; line 6 has '"yUp": true,' in place of '"yUp": false,')"""),
                (right.replace('"tileHeight": 16', '"tileHeight": 8'),
                 """line 4 has '..., "tileHeight": 8},' in place of '..., "tileHeight": 16},')"""),
                (right + "a\na\n", "0 lines to add, 2 to remove; line 22 has 'a' in place of nothing)"),
                ("", "21 lines to add, 0 to remove; line 1 has nothing in place of '{')"),
                (right[:-1], "only the line ends differ"), ("\0", "its 1 bytes are not the")]:
            self.write("a.json", text)
            self.assertIn(words, self.mend(*line))


class StandardInput(Project):
    def test_each_command_gives_what_it_gives_for_the_file(self):
        self.write("t.tsj", make.tileset(make.tile(make.box(0, 0, 8, 8))))
        self.write("tmxcollider.json", {"ppm": 4})
        text = using("t.tsj").replace("\n", "\r\n") + " " * 200000
        self.write("stdin", text)
        for line in ("export", "info", "settings", "update --plan", "update -o -"):
            piped, named = (self.program(*line.split(), name, input=text) for name in ("-", "stdin"))
            self.assertEqual((piped.stdout, piped.stderr), (named.stdout, named.stderr))
        self.assertEqual(self.program("update", "-", input=text).stdout, named.stdout)
        self.refused(1, r"^stdin: layer .* update -\n$", "update", "-", "--check", input=text)
        self.assertEqual(self.program("update", "-", "--check", input=named.stdout).stdout, "")
        self.assertEqual(self.program("update", "-", input=named.stdout).stdout, named.stdout)

    def test_the_origin_gives_the_name_the_tilesets_and_the_settings(self):
        self.write("game/t.tsj", make.tileset(make.tile(make.box(0, 0, 8, 8))))
        self.write("game/tmxcollider.json", {"ppm": 4})
        self.write("game/a.tmx", using("t.tsj"))
        result = self.program("export", "-", "--origin", "game/a.tmx", "-o", "{dir}/{name}.json",
                              input=using("t.tsj"))
        self.assertRegex(result.stderr, "^game/a.tmx: ")
        self.assertEqual(json.loads(self.read("game/a.json")), self.export("game/a.tmx"))
        self.program("update", "-", "--origin", "game/a.tmx", input=MAP)
        self.assertEqual(self.read("game/a.tmx"), using("t.tsj"))

    def test_wrong_uses(self):
        self.maps("a.tmx")
        self.refused(3, "^stdin:1: the file is empty", "update", "-", input="")
        self.refused(2, "read once", "info", "-", "a.tmx", input=MAP)
        self.refused(2, "read once", "info", "-", "--watch", input=MAP)
