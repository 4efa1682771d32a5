"""Writing files: atomically, and never over the wrong one."""

import json
import os
import resource
import subprocess

import mapmaker as make
from support import Case

ROWS = ["#.#", "###"]


class Writing(Case):
    def setUp(self):
        super().setUp()
        self.write("a.tmx", make.tmx(ROWS))

    def test_the_mode_is_kept_and_a_link_is_followed(self):
        (self.folder / "a.tmx").chmod(0o640)
        (self.folder / "sub").mkdir()
        (self.folder / "sub/link.tmx").symlink_to("../a.tmx")
        self.program("update", "sub/link.tmx")
        self.assertTrue((self.folder / "sub/link.tmx").is_symlink())
        self.assertEqual((self.folder / "a.tmx").stat().st_mode & 0o777, 0o640)
        self.assertEqual(sorted(self.files()), ["a.tmx", "sub/link.tmx"])
        self.untouched("a.tmx")

    def test_a_read_only_map_is_left_alone(self):
        (self.folder / "a.tmx").chmod(0o444)
        self.refused(4, "^a.tmx: the file is read-only", "update", "a.tmx")
        self.program("update", "a.tmx", "-o", "b.tmx")

    def test_a_map_that_is_not_utf8_is_left_alone(self):
        document = make.tmj(ROWS, make.objects("é"))
        for data in (make.as_tmx(document).replace("UTF-8", "ISO-8859-1").encode("latin-1"),
                     make.as_tmx(document).encode("utf-16"), json.dumps(document).encode("utf-16")):
            self.refused(4, "^map: the map is not UTF-8", "update", self.write("map", data))
            self.assertEqual(len(self.export("map")["buildings"]), 1)

    def test_a_map_that_declares_ascii_stays_ascii(self):
        self.write("a.tmx", make.tmx(ROWS).replace("UTF-8", "US-ASCII"))
        self.program("update", "a.tmx", "--object-layer", "Wände 🗺", "--material", "Eis é=0")
        self.assertTrue(self.read("a.tmx").isascii())
        self.assertIn('name="W&#228;nde &#128506;"', self.read("a.tmx"))
        self.assertIn("Eis é", [material["name"] for material in self.export("a.tmx")["materials"]])
        self.untouched("a.tmx")

    def test_a_failed_write_leaves_the_old_map_and_no_scratch_file(self):
        self.refused(4, "^a.tmx: cannot write it", "update", "a.tmx",
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
        self.refused(4, "cannot write it", "export", "a.tmx", "-o", "a.tmx/below.json")
        self.refused(4, "this is a folder", "export", "a.tmx", "-o", "new/")

    def test_a_file_size_limit_stops_every_command_that_writes(self):
        for name in ("out.json", "out.png", "out.svg", "tmxcollider/tmxcollider"):
            self.write(name, "old")
        for arguments in (["update", "a.tmx", "-o", "out.json"], ["export", "a.tmx", "-o", "out.json"],
                          ["export", "a.tmx", "-o", os.devnull, "--depfile", "out.json"],
                          ["preview", "a.tmx", "-o", "out.svg"], ["install-extension", "--to", "."],
                          ["atlas", "a.tmx", "--mask", "-o", "out.png"]):
            limit = 300 if arguments[0] == "atlas" else 10  # Enough for its picture, not for its JSON.
            self.refused(4, r"cannot write it \(File too large", *arguments, preexec_fn=lambda limit=limit:
                         resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))

    def test_a_closed_or_full_standard_output_is_an_error(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        ways = [{"stdout": writer}, {"preexec_fn": lambda: os.close(1)}]
        if os.path.exists("/dev/full"):
            ways.append({"stdout": os.open("/dev/full", os.O_WRONLY)})
            self.addCleanup(os.close, ways[-1]["stdout"])
        for way in ways:
            for line in ("--help", "--version", "help update", "settings", "settings . --json", "info .",
                         "export a.tmx", "export a.tmx --depfile a.d", "export a.tmx -o /dev/stdout",
                         "export a.tmx --watch", "update a.tmx --plan", "update a.tmx -o -",
                         "update a.tmx --plan --check", "preview a.tmx -o -", "preview --random 4x4 -o -"):
                self.refused(4, "cannot write to standard output", *line.split(), **way)
            self.refused(4, "^/dev/fd/1: cannot write it", "export", "a.tmx", "-o", "/dev/fd/1", **way)

    def test_closed_streams_that_are_not_needed_do_no_harm(self):
        right = self.program("update", "a.tmx", "-o", "-").stdout
        self.program("update", "a.tmx", preexec_fn=lambda: os.closerange(0, 3))
        self.assertEqual(self.read("a.tmx"), right)
        self.refused(3, "^standard input: cannot read it", "export", "-", preexec_fn=lambda: os.close(0))

    def test_a_log_that_is_named_by_its_descriptor_is_added_to(self):
        right = self.program("export", "a.tmx").stdout
        with open(self.folder / self.write("log", "first\n"), "ab") as log:
            self.program("export", "a.tmx", "-o", f"/dev/fd/{log.fileno()}", pass_fds=[log.fileno()])
            self.program("export", "a.tmx", "-o", "a.json", "--depfile", "/dev/stdout", stdout=log)
        self.assertEqual(self.read("log"), f"first\n{right}a.json: \\\n  a.tmx\n\na.tmx:\n")

    def test_a_pipe_is_written_to_and_not_replaced(self):
        os.mkfifo(self.folder / "pipe")
        reader = os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        self.program("export", "a.tmx", "-o", "pipe")
        self.assertEqual(json.loads(os.read(reader, 10000)), self.export("a.tmx", "-o", "-"))

    def test_runs_at_once_leave_a_whole_map(self):
        runs = [subprocess.Popen([self.executable, "update", "a.tmx"], cwd=self.folder,
                                 stderr=subprocess.DEVNULL) for _ in range(8)]
        self.assertIn({run.wait() for run in runs}, [{0}, {0, 4}])
        self.assertEqual(list(self.files()), ["a.tmx"])
        self.untouched("a.tmx")

    def test_export_never_replaces_a_file_of_tileds(self):
        conflict = "<<<<<<< HEAD\n"
        for text in (make.tmx(ROWS), make.tmx(ROWS)[:80], conflict + make.tmx(ROWS),
                     make.tmx(ROWS).encode("utf-16"), "<!-- <a> --><tileset/>", "<template/>",
                     make.tmj(ROWS), conflict + json.dumps(make.tmj(ROWS)), {"tilewidth": 8},
                     {"maps": []}, {"propertyTypes": []}, (conflict + make.tmx(ROWS)).replace("\n", "\r"),
                     make.tmx(ROWS).encode("utf-32"), "// (c)\n/* { */" + json.dumps(make.tmj(ROWS)),
                     make.tmx(ROWS).replace("<map", conflict + "<map"), b"<!-- \xe9 --><template/>",
                     '<!DOCTYPE tileset [<!ENTITY a "b">]><tileset/>', '<tileset name="a &b; c',
                     '{"image": "..\\art.png",, "imagewidth": 8}',
                     '{ // 5" [wide\n' + json.dumps(make.tmj(ROWS))[1:]):
            self.refused(2, "^out.json: this is a Tiled", "export", "a.tmx", "-o",
                         self.write("out.json", text))
        self.refused(2, "a Tiled map", "export", "a.tmx", "-o", "missing/../a.tmx")
        self.refused(2, "settings file", "export", "a.tmx", "-o", "tmxcollider.json")
        self.refused(2, "tileset", "update", "a.tmx", "-o", self.write("t.tsx", "<tileset/>"))

    def test_update_into_another_file(self):
        self.write("t.tsx", "<tileset/>")
        before = make.tmx(ROWS, tilesets=[{"firstgid": 1, "source": "t.tsx"}])
        self.write("a.tmx", before)
        self.refused(1, "b.tmj is missing", "update", "a.tmx", "-o", "b.tmj", "--check")
        self.assertNotIn("warning", self.program("update", "a.tmx", "-o", "b.tmj").stderr)
        self.assertEqual(self.program("update", "a.tmx", "-o", "-").stdout, self.read("b.tmj"))
        self.assertRegex(self.program("update", "b.tmj", "-o", "out/c.tmx").stderr,
                         '^out/c.tmx: warning: .*"t.tsx"')
        self.assertEqual((self.read("a.tmx"), self.read("out/c.tmx")), (before, self.read("b.tmj")))
        self.program("update", "a.tmx", "-o", "./a.tmx")
        self.assertEqual(self.read("a.tmx"), self.read("b.tmj"))


class Batches(Case):
    def setUp(self):
        super().setUp()
        self.maps = [self.write("one/a.tmx", make.tmx(ROWS)), self.write("two/a.tmj", make.tmj(["#"])),
                     self.write("b.c.tmx", make.tmx(["##"]))]

    def test_patterns(self):
        self.program("export", *self.maps, "-o", "{dir}/out/{name}.{ext}.json")
        self.program("export", "b.c.tmx", "-o", "{{path}-{path}-{A}")
        self.assertEqual(sorted(set(self.files()) - set(self.maps)),
                         ["one/out/a.tmx.json", "out/b.c.tmx.json", "two/out/a.tmj.json",
                          "{path}-b.c-{A}"])
        self.assertEqual(json.loads(self.read("two/out/a.tmj.json")), self.export("two/a.tmj"))
        self.refused(2, "unknown placeholder {nmae}", "export", *self.maps, "-o", "{nmae}.json")

    def test_clashing_outputs_are_refused_before_anything_is_written(self):
        self.refused(2, "one/a.tmx and two/a.tmj would both", "export", *self.maps, "-o", "{name}.json")
        self.refused(2, "would both", "export", *self.maps, "-o", "{dir}/../one/x/../{name}.json")
        self.write("one/one/a.tmx", make.tmx(["#"]))
        self.refused(2, "would replace the map one/one/a.tmx", "update", "one/a.tmx", "one/one/a.tmx",
                     "-o", "one/{dir}/{name}.{ext}")
        self.refused(2, "several maps need a file each", "export", *self.maps)

    def test_one_bad_map_does_not_stop_the_others(self):
        self.write("two/a.tmj", "{")
        result = self.program("update", *self.maps, status=3)
        self.assertEqual([line.split(":")[0] for line in result.stderr.splitlines()], self.maps)
        self.program("update", "one/a.tmx", "b.c.tmx", "--check")
        self.program("update", *self.maps, "--check", "--y-up", status=3)
