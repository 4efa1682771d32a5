"""The command runs out of memory at each of its allocations in turn.

To be quick, one fails only if its stack has two calls in a row that no earlier one's had. With
TMXCOLLIDER_EVERY_ALLOCATION set, all do.
"""

import errno
import os
import re
import shutil
import signal
import subprocess

import mapmaker as make
from faults import FaultCase
from support import BUILD, ROOT

ROWS = ["#.#", "###"]
TRIED = set()


def is_new(step, tried):
    callers = step.callers.split()
    pairs = set(zip(callers, callers[1:])) - tried
    tried |= pairs
    return pairs or os.environ.get("TMXCOLLIDER_EVERY_ALLOCATION")


class OutOfMemory(FaultCase):
    def setUp(self):
        super().setUp()
        self.write("maps/a.tmx", make.tmx(ROWS, tilesets=[{"firstgid": 1, "source": "t.tsx"}]))
        self.write("maps/t.tsx", '<tileset name="t" tilewidth="16" tileheight="16">'
                                 '<image source="t.png"/></tileset>')
        shutil.copy(ROOT / "maps/caves.png", self.folder / "maps/t.png")

    def sweep(self, line, status=0, afresh=False, may_say=(), **options):
        """Each run does as the one without a failure, or says that memory is out and does no harm."""
        jobs = [] if re.search("init|install|premerge|^trace|-j", line) else ["-j1"]
        arguments = [*line.split(), *jobs]
        end = {"nanosleep": signal.SIGTERM}
        old = self.files()
        right, steps = self.traced("allocation", arguments, end, **options)
        self.assertEqual(right.status, status, right.messages)
        tried = set() if afresh else TRIED
        refusals = 0
        for step in [step for step in steps if is_new(step, tried)]:
            outcome = self.outcome(arguments, {**end, step.place: errno.ENOMEM}, **options)
            self.restore(old, outcome.files)
            if outcome != right:
                refusals += 1
                with self.subTest(line=line, step=step, said=outcome.messages):
                    self.assertIn(outcome.status, (0, 3) if "--watch" in line else (3,))
                    self.is_clean(outcome, old, right, may_say)
        self.assertGreater(refusals, 0, line)

    def is_clean(self, outcome, old, right, may_say):
        self.assertIn("out of memory", outcome.messages)
        for line in set(outcome.messages.splitlines()) - {*right.messages.splitlines(), *may_say}:
            self.assertRegex(line, '^tmxcollider: (out of memory; free|watching)|since it would lack a map|'
                                   '^{"level": "error", "code": "out-of-memory", "message": "[^"]*"}$')
        self.assertIn(outcome.output, (b"", right.output))
        self.assertLessEqual(old.keys(), outcome.files.keys())
        for name, content in outcome.files.items():
            self.assertIn(content, (old.get(name), right.files.get(name)), name)

    def test_no_allocator_escapes_these_tests(self):
        archives = [BUILD / "src/libtmxcollider.a", BUILD / "src/libcommand.a"]
        called = subprocess.run(["nm", "-u", *archives], capture_output=True, text=True, check=True).stdout
        allocators = r"U ([a-z]*_?alloc(?:array)?|\w*memalign|strn?dup|v?asprintf|getline|mmap\d*)\n"
        self.assertEqual(set(re.findall(allocators, called)), {"calloc", "realloc"})

    def test_a_folder_with_a_depfile(self):
        self.write("maps/sub/b.json", make.tmj(make.tiles(ROWS, encoding="zlib")))
        self.write("maps/old/c.tmx", "broken")
        (self.folder / "maps/link.tmx").symlink_to("a.tmx")
        self.sweep("export maps --exclude old -o {dir}/../out/{name}.lua --depfile out/all.d")

    def test_a_world(self):
        self.write("maps/b_0_0.tmx", make.tmx(make.tiles(ROWS, encoding="zstd")).encode("utf-16"))
        self.write("maps/w.world", {"maps": [{"fileName": "a.tmx"}],
                                    "patterns": [{"regexp": r"b_(\d{1,2})_(\d)\.tmx"}]})
        self.sweep("export maps/w.world -o out/{path}.h --depfile all.d --depfile-target all.d")

    def test_a_stitched_world(self):
        art = {"tilesets": [{"firstgid": 1, "source": "t.tsx"}]}
        self.write("maps/b_1_0.tmx", make.tmx(ROWS, make.objects("Solid", make.box(1, 2, 9, 9, id=1)), **art))
        self.write("maps/c.tmx", make.tmx(ROWS, tilewidth=8, **art))
        self.write("maps/w.world", {"maps": [{"fileName": "a.tmx"}, {"fileName": "c.tmx", "y": 99}],
                                    "patterns": [{"regexp": r"b_(\d)_(\d)", "multiplierX": 32}]})
        for line in ("export -o out.h --detect all --border all --object-data", "info", "preview -o out.svg"):
            self.sweep(f"{line} --stitch maps/w.world")

    def test_records_sides_and_the_grid(self):
        door = make.box(1, 2, 9, 9, id=1, properties=make.properties(to={"map": "b"}))
        self.write("b.tmx", make.tmx(["#"], make.objects("Doors", door, make.box(0, 0, 0, 0, id=2))))
        self.program("update", "b.tmx")
        self.edit("b.tmx", '<object id="3"', '<object name="mine" id="3"')
        self.sweep("export b.tmx --objects Doors --object-data -o b.csv")
        self.sweep("export b.tmx --objects Doors --material m=0;sides=top -o b.grid.json")

    def test_selectors(self):
        self.write("maps/t.tsx",
                   """<tileset name="t" tilewidth="16" tileheight="16"><tile id="1" class="Slab">
            <objectgroup><object name="top" width="16" height="8"/></objectgroup></tile>
            <wangsets><wangset><wangcolor name="Sand"/><wangtile tileid="0" wangid="1"/></wangset></wangsets>
            </tileset>""")
        low = make.objects("Low", make.box(48, 0, 9, 9, id=1), make.box(50, 4, 30, 9, id=2),
                           make.polygon(0, 40, [(0, 0), (40, 0)], "polyline", id=3))
        high = make.objects("High", make.box(4, 4, 4, 40, id=4, properties=make.properties(Dry=True)))
        self.write("maps/a.tmx", make.tmx([[1, 1, 2], [1, 2, 1], "..."], low, high,
                                          make.tiles(["...", "#..", "..."], "Dock", offsetx=3),
                                          tilesets=[{"firstgid": 1, "source": "t.tsx"}]))
        self.sweep("info maps/a.tmx --solid @map --solid @terrain:sand&@layer:Coll* --solid @name:TOP "
                   "--solid @layer:Low --clear @property:dry --clear @layer:Dock&t:0 --ignore @class:slob "
                   "--join @layer:Low --separate 1 --material a=@class:Slab --border all")

    def test_scenes_and_importers(self):
        doors = [make.box(x, 40, size, size, id=x, name="door") for x, size in [(1, 9), (20, 9), (40, 0)]]
        self.write("b.tmx", make.tmx([[1, 2]], make.objects("Doors", *doors)))
        flags = "--shape chains --layer Collision --material m=1;friction=0;category=2 --group-by layer"
        self.sweep(f"export b.tmx --objects Doors --object-data {flags} -o b.tscn")
        self.sweep(f"update b.tmx --importer yati {flags}")

    def test_tracing_and_a_designers_work(self):
        shutil.copy(ROOT / "maps/slopes.png", self.folder / "maps/t.png")
        self.sweep("trace maps/t.tsx")
        self.sweep("export maps/a.tmx --trace hull -o a.json")
        self.program("update", "maps/a.tmx")
        self.edit("maps/a.tmx", '<object id="1"', '<object name="mine" id="1"')
        self.sweep("update maps/a.tmx --shape chains --readable-layer --material ice=0")

    def test_updates(self):
        self.write("tmxcollider.json", {"merge": "none", "layer": ["Collision"]})
        self.sweep("update maps/a.tmx --merge vertical --layer Coll*")
        self.program("update", "maps/a.tmx", "--merge", "vertical", "--layer", "Coll*")
        self.edit("maps/a.tmx", '<object id="1"', '<object name="mine" id="1"')
        self.sweep("update maps/a.tmx --check --merge none", status=1)
        self.sweep("update maps/a.tmx -o ./maps/a.tmx --shape chains --force")

    def test_a_project(self):
        self.write("maps/b.tmj", make.tmj(make.tiles(ROWS, "Walls")))
        self.write("maps/c.tmj", make.tmj(make.tiles(ROWS, "Art")))
        self.write("tiled/game.tiled-project", "{}")
        self.sweep("init --engine planck")
        self.write("base.json", {"overrides": [{"maps": ["b.tmj", "x"], "layer": "Walls"}], "ppm": 2})
        self.write("tmxcollider.json", {
            "extends": "base.json", "maps": ["maps/*"], "exclude": "c.tmj",
            "overrides": [{"maps": "*.world"}],
            "outputs": [{"update": True}, {"to": "out/{dir}/{name}.json"},
                        {"to": "out/{path}.h", "y-up": True}, {"to": "{name}.lua", "stitch": True}]})
        self.write("maps/w.world", {"maps": [{"fileName": "a.tmx"}]})
        self.sweep("build --depfile all.d --merge none")
        self.write("out/gone.h", "")
        self.sweep("build --check", status=1)
        self.write("maps/tmxcollider.json", {})
        self.write("maps/b.tmj", make.tmj(ROWS, properties=make.properties(**{"tmxcollider.snap": 1})))
        self.sweep("info maps/b.tmj --json")

    def test_copies_in_a_folder_of_their_own(self):
        self.program("update", "maps", "-o", "maps/copies/{path}.{ext}")
        self.write("maps/copies/gone.tmx", self.read("maps/copies/a.tmx"))
        self.sweep("update maps -o maps/copies/{path}.{ext} --y-up")

    def test_copies_beside_their_maps(self):
        self.program("update", "maps", "-o", "{dir}/{name}.new.{ext}")
        self.sweep("update maps -o {dir}/{name}.new.{ext} --y-up")

    def test_standard_input(self):
        self.sweep("update - --plan", piped=make.both(make.tmj(ROWS))[1][1].encode())

    def test_merging(self):
        self.write("a.tmx", make.tmx(ROWS))
        self.program("update", "a.tmx")
        self.program("update", "a.tmx", "--object-layer", "Second")
        base = self.read("a.tmx")
        ours = base.replace('<object id="1"', '<object id="1" name="door"')
        theirs = base.replace('<property name="building"', '<property name="a"/><property name="building"', 1)
        self.write("a.tmx", f"<<<<<<<\n{ours}|||||||\n{base}=======\n{theirs}>>>>>>>\n")
        self.sweep("update a.tmx --resolve")
        for name, text in (("base.tmx", base), ("ours.tmx", ours), ("theirs.tmx", theirs)):
            self.write(name, text)
        self.sweep("premerge base.tmx ours.tmx theirs.tmx")

    def test_checks(self):
        self.program("export", "maps/a.tmx", "-o", "a.csv")
        self.write("a.csv", self.read("a.csv").replace("\n", "\r\n"))
        self.sweep("export maps/a.tmx -o a.csv --check")
        self.sweep("export maps/a.tmx -o a.csv --check --format labels", status=1)

    def test_reports(self):
        self.sweep("info maps/a.tmx --json")
        self.sweep("settings --ppm 2")
        self.sweep("export --help")

    def test_pictures(self):
        self.write("maps/b.tmx", self.read("maps/a.tmx"))
        self.sweep("preview maps -o {name}.png --scale 1")
        self.sweep("preview --random 3x3 --seed 1 -o -")
        self.sweep("atlas maps -o out/all.png --max-size 48 --depfile all.d")

    def test_installing(self):
        self.write("game.tiled-project", {})
        self.sweep("install-extension --project .")
        self.sweep("install-extension", variables={"XDG_CONFIG_HOME": str(self.folder / "config"),
                                                   "HOME": str(self.folder / "home")})

    def test_threads_and_watching(self):
        self.write("maps/b.tmx", self.read("maps/a.tmx"))
        # Afresh: the only new allocations may be those that start a thread, and the work goes on without it.
        self.sweep("update maps -j2", afresh=True)
        self.sweep("update maps --watch")

    def test_what_is_refused_is_not_written(self):
        self.write("maps/t.tmx", make.tmx(ROWS))
        self.sweep("preview maps -o maps/t.png", status=2, afresh=True)
        self.sweep("preview maps -o maps/{name}.png", status=2, afresh=True)
        self.sweep("export maps/a.tmx -o a.json --depfile a.json", status=2, afresh=True)

    def test_warnings_and_errors_lack_no_words(self):
        self.write("b.tmx", make.tmx(make.tiles([[1, 2, 3]], "Collision"), make.objects("Things"), tilesets=[
            make.tileset(make.tile(), make.tile(collides=False), make.tile())]))
        self.sweep("export b.tmx")
        self.sweep("export b.tmx --layer Walls", status=3)
        self.sweep("export b.tmx --tile-class Wall --objects Stuff --allow-empty")
        self.sweep("export b.tmx --detect shapes", status=3)
        self.sweep("preview b.tmx -o - --art-layer Art", status=3)
        self.sweep("export b.tmx --format xml", status=2, afresh=True)
        self.sweep("export b.tmx --unset colour", status=2)
        self.sweep("export b.tmx --colour", status=2)
        self.sweep("export b.tmx --ppm 1 --ppm 2")
        self.sweep("export MAPS/a.tmx", status=3)
        self.sweep("export " + self.write("w.world", {"maps": [{"fileName": "B.TMX"}]}), status=3)
        self.program("update", "b.tmx")
        self.sweep("update b.tmx --object-layer Second")

    def test_json_diagnostics_and_repeated_warnings(self):
        self.write("maps/b.tmx", self.read("maps/a.tmx"))
        for flags, status in [("--diagnostics json", 0), ("--strict", 3)]:
            flags += " --object-class Wall --objects Stuff --allow-empty -o {name}.json"
            # If the first map fails, the second prints the warning that they share.
            alone = self.program("export", "maps/b.tmx", *flags.split(), status=status).stderr
            (self.folder / "b.json").unlink(missing_ok=True)
            self.sweep("export maps " + flags, status=status, may_say=alone.splitlines())
        self.sweep("update maps/a.tmx -o out/a.tmx --strict --diagnostics json", status=3)

    def test_shapes_and_objects(self):
        shutil.copytree(ROOT / "tests/unit/maps", self.folder / "tests/unit/maps")
        shutil.copy(ROOT / "maps/town.png", self.folder / "maps")
        self.sweep("update tests/unit/maps/hexagons.tmj --objects * --material m=*:0;mask=2 --group-by layer")
        self.sweep("update tests/unit/maps/hill.tmx --shape chains --merge optimal")
