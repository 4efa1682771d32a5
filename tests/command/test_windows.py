"""The zip for Windows, and its program under Wine."""

import atexit
import functools
import json
import os
import pathlib
import pty
import re
import shutil
import signal
import subprocess
import zipfile

import mapmaker as make
import shipping
from support import PROGRAM, ROOT, SAMPLES, Case, copy_samples, tree
from test_random_shapes import Level

ROWS = ["#.#", "###"]
FAR = "Карты 地図 🗺"  # No one code page has all of these.


@functools.cache
def package():
    folder = shipping.lasting_folder()
    shipping.run(ROOT / "src/packaging/make-windows", folder, TMXCOLLIDER_WERROR="true")
    archive, = folder.glob("*.zip")
    with zipfile.ZipFile(archive) as file:
        file.extractall(folder / "extensions")
    return folder / "extensions"


def exe():
    return package() / "tmxcollider/tmxcollider.exe"


@functools.cache
def wine():
    """The environment of a Wine of our own, which has no screen and asks for neither Mono nor Gecko."""
    folder = shipping.lasting_folder()
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "WINEPREFIX": str(folder / "prefix"),
                   "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
                   "LC_ALL": "C.UTF-8", "TERM": "xterm", "TMPDIR": str(folder)}
    (folder / "prefix").mkdir()
    # Its services would keep the pipes of whichever program starts them.
    call = functools.partial(subprocess.run, env=environment, stdin=subprocess.DEVNULL,
                             stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=600)
    atexit.register(call, ["wineserver", "--wait"])
    atexit.register(call, ["wineserver", "--kill"])
    call(["wineserver", "--persistent=300"], check=True)
    call(["wine", "wineboot", "--init"], check=True)
    return environment


def in_prefix(name):
    return pathlib.Path(wine()["WINEPREFIX"], name)


def native(path):
    return "Z:" + str(path).replace("/", "\\")


class UnderWine(Case):
    def setUp(self):
        super().setUp()
        if not (shutil.which("wine") and shutil.which("apt-get")):
            self.skipTest("this needs Debian and Wine")

    def wine(self, *words, status=0, cwd=None, data=b""):
        result = subprocess.run(["wine", *words], env=wine(), cwd=cwd or self.folder, input=data,
                                capture_output=True, timeout=600, check=False)
        result.stderr = result.stderr.decode()
        if status is not None:
            self.assertEqual(result.returncode, status, f"{words}: {result.stderr}")
        return result

    def windows(self, *arguments, **options):
        return self.wine(exe(), *arguments, **options)


class Zip(UnderWine):
    def test_it_holds_the_extension_the_program_and_the_licences(self):
        self.assertEqual(os.listdir(package()), ["tmxcollider"])
        found = tree(package() / "tmxcollider")
        for name, words in {"tmxcollider": "Permission is hereby granted", "cjson": "Dave Gamble",
                            "libxml2": "Daniel Veillard", "zlib": "Mark Adler", "zstd": "BSD License",
                            "libpng": "PNG Reference Library", "geos": "LESSER GENERAL PUBLIC LICENSE",
                            "pcre2": "Philip Hazel", "utf8proc": "Public Software Group",
                            "stb": "Sean Barrett",
                            "gcc": "RUNTIME LIBRARY EXCEPTION", "mingw-w64": "winpthreads"}.items():
            self.assertIn(words, found.pop(f"licenses/{name}.txt").decode())
        self.assertRegex(found.pop("README.txt").decode(), r"(?m)^geos 3\.")
        self.assertEqual(found.pop("tmxcollider.exe")[:2], b"MZ")
        self.assertEqual(found, tree(ROOT / "plugin/tiled"))

    def test_the_program_needs_only_what_windows_has(self):
        needed = re.findall(r"DLL Name: (\S+)", shipping.run("x86_64-w64-mingw32-objdump", "-p", exe()))
        self.assertEqual({name.lower() for name in needed},
                         {"advapi32.dll", "kernel32.dll", "msvcrt.dll", "shell32.dll"})

    def test_the_extension_looks_for_the_program_beside_itself(self):
        """There is no Tiled for Windows here, so Node plays its part."""
        script = """
            import fs from "node:fs";
            import path from "node:path";
            Object.assign(globalThis, {
                __filename: process.argv[1] + "/tmxcollider.mjs",
                tiled: { platform: "windows" },
                File: { exists: fs.existsSync },
                FileInfo: { path: path.dirname, joinPaths: path.join, isAbsolutePath: path.isAbsolute,
                            fromNativeSeparators: (text) => text.replaceAll("\\\\", "/") },
                Process: class {
                    getEnv = () => ""; readStdOut = () => ""; readStdErr = () => "";
                    start = () => true; waitForFinished = () => true; closeWriteChannel() {}
                },
            });
            console.log((await import(process.argv[1] + "/lib/program.mjs")).run([]).program);"""
        self.assertEqual(shipping.run("node", "--input-type=module", "-e", script, exe().parent),
                         f"{exe()}\n")

    def test_the_extension_and_the_program_work_together_in_tiled(self):
        editor = self.new_editor()
        shutil.copytree(package(), editor.extensions, dirs_exist_ok=True)
        variables = " ".join(f"{key}='{value}'" for key, value in wine().items())
        launcher = self.folder / "launch"
        self.write("launch", f'#!/bin/sh\nexport {variables}\nexec wine {exe()} "$@"\n')
        launcher.chmod(0o755)
        editor.environment.update(TMXCOLLIDER=str(launcher), TMXCOLLIDER_TIMEOUT="100")
        self.copy_samples()
        editor.play("generateAndSave", "slopes.tmx", cwd=self.folder)
        self.assertTrue(make.figures(make.generated(self.read("slopes.tmx"))))
        self.untouched("slopes.tmx")

    def test_install_extension(self):
        name = FAR.replace(" ", "")
        local = in_prefix(f"drive_c/{name}")
        self.wine("cmd", "/c", f"set LOCALAPPDATA=C:\\{name}&& {native(exe())} install-extension")
        found = tree(local / "Tiled/extensions/tmxcollider")
        self.assertTrue(found.pop("tmxcollider.exe") == exe().read_bytes())
        self.assertEqual(found, tree(ROOT / "plugin/tiled"))
        # A running program cannot be replaced, and need not be.
        self.wine(local / "Tiled/extensions/tmxcollider/tmxcollider.exe", "install-extension", "--to",
                  native(local / "Tiled/extensions"))

    def test_sources_are_enabled_from_both_formats_of_apt(self):
        self.write("a.list", "# deb file:/no x main\n deb [arch=amd64] file:/one x main\n"
                             "deb-src [arch=amd64] file:/one x main\n")
        self.write("b.sources", "Types: deb\nURIs: file:/two\n\nTypes: deb deb-src\nURIs: file:/three\n")
        self.assertEqual(
            shipping.run("sh", "-ec", '. "$0"; copy_as_sources a.list; copy_as_sources b.sources',
                         ROOT / "src/packaging/libraries/sources.sh", cwd=self.folder, work="."),
            "deb-src [arch=amd64] file:/one x main\n"
            "Types: deb-src\nURIs: file:/two\n\nTypes: deb-src\nURIs: file:/three\n")


class SameBytes(UnderWine):
    def setUp(self):
        super().setUp()
        self.sides = self.folder / "linux", self.folder / "win64"
        self.tried = set()

    def give_both(self, folder):
        for side in self.sides:
            shutil.copytree(folder, side, dirs_exist_ok=True, copy_function=shutil.copyfile)

    def both(self, *arguments, status=0, data=b""):
        """Runs on each side, and compares what was said. `same_files` compares what was written."""
        self.tried.add(arguments[0])
        ours = subprocess.run([PROGRAM, *arguments], cwd=self.sides[0], input=data, capture_output=True,
                              timeout=600, check=False)
        self.assertIn(ours.returncode, status if isinstance(status, tuple) else [status], ours.stderr)
        theirs = self.windows(*arguments, cwd=self.sides[1], status=ours.returncode, data=data)
        for linux, windows in (ours.stdout, theirs.stdout), (ours.stderr, theirs.stderr.encode()):
            windows = windows.replace(b"Z:" + bytes(self.sides[1]), bytes(self.sides[0]))
            self.assertEqual(linux.count(b"\n"), windows.count(b"\n"), arguments[:3])
            for lines in zip(linux.split(b"\n"), windows.split(b"\n")):
                # The command that mends a stale map is quoted for each system's shell.
                self.assertEqual(*(line.split(b" run: ")[0] for line in lines), arguments[:3])

    def same_files(self, least):
        linux, windows = map(tree, self.sides)
        self.assertEqual([name for name in {*linux, *windows} if linux.get(name) != windows.get(name)], [])
        self.assertGreaterEqual(sum(name.startswith("out/") for name in linux), least)

    def write_each(self, jobs, arguments, status):
        for ending, words in jobs.items():
            self.both(*words, *arguments, "-o", f"out/{{dir}}/{{name}}.{{ext}}.{ending}", status=status)

    def every_picture(self, *arguments, status=0):
        self.write_each({"svg": ["preview"], "png": ["preview", "--scale=0.7"],
                         "mask.png": ["atlas", "--mask"]}, arguments, status)

    def every_job(self, *arguments, status=0):
        """`arguments` name several maps."""
        self.write_each({**{kind: ["export", f"--format={kind}"] for kind in shipping.formats()},
                         "chains.json": ["export", "--shape=chains", "--y-up", "--ppm=30"],
                         "optimal.json": ["export", "--merge=optimal", "--connectivity=8"]},
                        arguments, status)
        for words in (["info"], ["info", "--json"], ["settings"], ["update", "--plan"]):
            self.both(*words, *arguments, status=status)
        self.both("update", *arguments, status=status)
        self.both("update", *arguments, "--check", status=status)
        self.both("update", *arguments, "--check", "--shape=chains", status=status or 1)

    def test_the_samples(self):
        self.give_both(copy_samples(self.folder / "given"))
        self.every_picture(*SAMPLES)
        self.every_job(*SAMPLES)
        for name in SAMPLES:
            self.both("export", name)
            for kind in ("svg", "png"):
                self.both("preview", name, "--compare", "-o", f"out/{name}.compare.{kind}")
        self.both("preview", "slopes.tmx", "--shape=chains", "--format=png", "-o", "-")
        self.both("preview", "--random=30x20", "--seed=5", "-o", "out/random.png")
        self.both("atlas", *SAMPLES, "-o", "out/atlas.png")
        self.assertEqual(self.tried, set(shipping.commands()) - {"install-extension", "premerge"})
        self.both("--help")
        self.same_files(len(SAMPLES) * len(shipping.formats()))

    def test_folders_worlds_depfiles_and_standard_input(self):
        copy_samples(self.folder / "given" / FAR / "deep")
        self.write(f"given/{FAR}/old/a.tmx", "broken")
        self.write("given/all.world", {"type": "world", "maps": [{"fileName": f"{FAR}/deep/town.tmx"}]})
        self.write(f"given/{FAR}/some.world", {"patterns": [{"regexp": r"m(\d)-(\d)\.tmx"}]})
        self.write(f"given/{FAR}/m1-2.tmx", make.tmx(ROWS))
        self.give_both(self.folder / "given")
        for jobs in ("1", "4"):
            self.both("export", FAR, "--exclude=old", "--jobs", jobs, "-o", f"out/{jobs}/{{path}}.json")
        self.both("info", FAR, status=3)
        self.both("info", "all.world", f"{FAR}/some.world")
        self.both("update", "all.world", "--depfile", "out/all.d")
        for text in (make.tmx(ROWS).replace("\n", "\r\n").encode(), make.tmx(ROWS).encode("utf-16")):
            self.both("export", "-", data=text)
        named = make.tmx(make.tiles(ROWS, "Šosea €"))
        for text in (named.replace("UTF-8", "ISO-8859-1").encode("cp1252"), named.encode("utf-16-be")):
            self.both("export", "-", "--layer", "s\u030cosea €", data=text)
        self.both("update", "-", data=make.tmx(ROWS).replace("\n", "\r\n").encode())
        self.same_files(2 * len(SAMPLES) + 1)

    def test_turned_and_round_shapes_in_every_orientation(self):
        names = [self.write(f"given/{seed}.tmj", Level(seed).document)[6:] for seed in range(200)]
        self.give_both(self.folder / "given")
        self.every_picture(*names[:50])
        self.every_job(*names)
        self.same_files(len(names))

    def test_every_encoding_and_awkward_numbers(self):
        numbers = [1e-7, 0.1 + 0.2, 1 / 3, 123456.789012345678, 2**31 + 0.5, 2**53, 1e21, 5e-324]
        documents = [make.tmj(make.tiles(ROWS, encoding=encoding)) for encoding in make.ENCODINGS]
        documents += [make.tmj(make.tiles(ROWS, offsetx=min(number, 1e5),
                                          properties=make.properties(friction=number, mask=str(2**64 - 1))))
                      for number in numbers]
        documents += [make.tmj(make.tiles(ROWS, chunks=[(-2**24, 2**24, ROWS)]))]
        names = [self.write(f"given/{number}{name}", text)[6:]
                 for number, document in enumerate(documents) for name, text in make.both(document)]
        self.write(f"given/{names[0]}", self.read(f"given/{names[0]}").replace("\n", "\r\n"))
        self.give_both(self.folder / "given")
        self.every_job(*names)
        self.same_files(len(names))

    def test_the_corpus(self):
        self.give_both(self.corpus())
        names = sorted(str(path.relative_to(self.corpus())) for path in self.corpus().rglob("*.tm[xj]"))
        self.every_picture(*names[::25], "--layer=*", status=(0, 3))
        self.every_job(*names, "--layer=*", status=(3, 4))
        self.same_files(len(names))


class Paths(UnderWine):
    def setUp(self):
        super().setUp()
        self.write("a.tmx", make.tmx(ROWS))

    def test_any_letter_in_paths_and_settings(self):
        self.write(f"{FAR}/é.tsj", make.tileset(make.tile(friction=0.25)))
        name = self.write(f"{FAR}/{FAR}/ü.tmx", make.tmx(make.tiles(ROWS, name=f"{FAR}\\*"),
                                                         tilesets=[{"firstgid": 1, "source": "../é.tsj"}]))
        self.write(f"{FAR}/tmxcollider.json", {"ppm": 2})
        expected = self.program("export", name, "--layer", f"{FAR}\\*")
        self.assertRegex(expected.stdout, '(?s)"pixelsPerMeter": 2,.*0.25')
        result = self.windows("export", name, "--layer", f"{FAR}\\*", "-o", f"new {FAR}/{{name}}.json")
        self.assertEqual(self.read(f"new {FAR}/ü.json"), expected.stdout)
        self.assertIn(name, result.stderr)

    def test_backslashes_drive_letters_and_case(self):
        self.write("tmxcollider.json", {"ppm": 2})
        self.write("t.tsj", make.tileset(make.tile(friction=0.25)))
        self.write("sub/b.tmx", make.tmx(ROWS, tilesets=[{"firstgid": 1, "source": "../t.tsj"}]))
        expected = self.program("export", "sub/b.tmx").stdout.encode()
        self.write("sub/c.tmx", self.read("sub/b.tmx").replace("../t.tsj", native(self.folder / "t.tsj")))
        whole = native(self.folder / "sub/b.tmx")
        for path in ("sub\\b.tmx", ".\\SUB\\..\\sub/B.TMX", whole, whole[2:], "Z:sub\\b.tmx",
                     "\\\\?\\" + whole, "sub\\c.tmx"):
            self.assertEqual(self.windows("export", path).stdout, expected, path)
        self.windows("export", whole, "-o", "C:\\made\\here\\{name}.json")
        self.assertEqual(in_prefix("drive_c/made/here/b.json").read_bytes(), expected)
        self.assertEqual(self.windows("update", "sub\\b.tmx", whole.upper()).stderr.count("5 cells"), 1)
        self.assertIn("a Tiled map", self.windows("export", whole, "-o", "A.TMX", status=2).stderr)

    def test_new_outputs_that_differ_only_in_case_clash(self):
        maps = [self.write(name, make.tmx(ROWS)) for name in ("x/Étage.tmx", "y/étage.tmx")]
        self.assertIn("would both", self.windows("export", *maps, "-o", "{name}.json", status=2).stderr)

    def test_the_search_for_settings_ends_at_the_top_of_a_drive(self):
        drive = self.folder / "drive"
        self.write("tmxcollider.json", {"ppm": 2})
        self.write("drive/sub/a.tmx", make.tmx(ROWS))
        link = in_prefix("dosdevices/q:")
        link.symlink_to(drive)
        self.addCleanup(link.unlink)
        self.assertEqual(json.loads(self.windows("export", "Q:\\sub\\a.tmx").stdout)["pixelsPerMeter"], 16)
        self.write("drive/tmxcollider.json", {"ppm": 4})
        self.assertEqual(json.loads(self.windows("export", "Q:\\sub\\a.tmx").stdout)["pixelsPerMeter"], 4)

    def test_a_path_of_more_than_260_characters(self):
        deep = "/".join(["folder " + "x" * 50] * 6)
        self.windows("update", self.write(f"{deep}/a.tmx", make.tmx(ROWS)))
        self.untouched(f"{deep}/a.tmx")
        self.windows("export", f"{deep}/*.tmx", "-o", f"{deep}/{deep}/a.json")
        self.assertEqual(json.loads(self.read(f"{deep}/{deep}/a.json")), self.export("a.tmx"))

    def test_wildcards_in_the_names_of_maps(self):
        for name in ("m/b1.tmx", "m/aé.TMX", "m/b22.tmx", "m/b3.tmx~", "m/.hidden.tmx", "n/b4.tmx"):
            self.write(name, make.tmx(ROWS))
        for pattern, names in [("m\\*.tmx", ["m/aé.TMX", "m/b1.tmx", "m/b22.tmx"]),
                               ("m\\??.tmx", ["m/aé.TMX", "m/b1.tmx"]),
                               ("*\\b?.t*x", ["m/b1.tmx", "n/b4.tmx"]),
                               ("*\\b4.tmx", ["n/b4.tmx"])]:
            said = self.windows("export", pattern, "--layer", "*", "-o", "{dir}\\{name}.json").stderr
            self.assertEqual([line.split(":")[0] for line in said.splitlines()], names)
        self.assertIn("m/*.tmj: no such file", self.windows("info", "m\\*.tmj", status=3).stderr)
        self.assertIn("several maps need", self.windows("export", "m\\*.tmx", status=2).stderr)

    def test_a_map_is_replaced_in_one_step(self):
        os.link(self.folder / "a.tmx", self.folder / "old.tmx")
        self.windows("update", "a.tmx")
        self.assertEqual(self.read("old.tmx"), make.tmx(ROWS))
        self.assertEqual(sorted(self.files()), ["a.tmx", "old.tmx"])
        self.untouched("a.tmx")

    def left_alone(self, pattern, *words):
        before = self.files()
        self.assertRegex(self.wine(*words, status=4).stderr, pattern)
        self.assertEqual(self.files(), before)

    def test_what_cannot_be_written_is_left_alone(self):
        self.left_alone("^a.tmx: the file is open in another program", "cmd", "/c",
                        f"{native(exe())} update a.tmx < a.tmx")
        self.left_alone("cannot write it", exe(), "export", "a.tmx", "-o", "a.tmx\\below.json")
        self.left_alone("this is a folder", exe(), "export", "a.tmx", "-o", "new\\")
        (self.folder / "a.tmx").chmod(0o444)
        self.left_alone("^a.tmx: the file is read-only", exe(), "update", "a.tmx")

    def test_watching_sees_a_save_and_ends_on_an_interruption(self):
        patient = ["timeout", "--foreground", "300"]  # Otherwise it passes the signal on twice.
        with subprocess.Popen([*patient, "wine", exe(), "export", "a.tmx", "-o", "a.json", "--watch"],
                              env=wine(), cwd=self.folder, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE,
                              encoding="utf-8") as watcher:
            try:
                self.assertTrue(any("watching" in line.lower() for line in watcher.stderr))
                self.write("a.tmx", make.tmx(["##"]))
                self.assertTrue(any("a.tmx: 2 cells" in line for line in watcher.stderr))
            finally:
                watcher.send_signal(signal.SIGINT)
        self.assertEqual(watcher.returncode, 0)
        self.assertEqual(json.loads(self.read("a.json")), self.export("a.tmx"))

    def test_a_device_is_written_to_and_never_read(self):
        self.windows("export", "a.tmx", "-o", "NUL")
        self.assertEqual(list(self.files()), ["a.tmx"])
        self.assertIn("a device", self.windows("export", "NUL", status=3).stderr)

    def test_a_console_shows_any_letter(self):
        name = self.write("Карты é.tmx", make.tmx(ROWS))
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        shown = b""
        with subprocess.Popen(["wine", exe(), "update", name], env=wine(), cwd=self.folder, stdin=theirs,
                              stdout=theirs, stderr=theirs):
            os.close(theirs)
            try:
                while more := os.read(ours, 4096):
                    shown += more
            except OSError:  # How a terminal ends.
                pass
        self.assertRegex(re.sub(r"\x1b\[[?\d;]*[a-zA-Z]", "", shown.decode()), r"Карты ?é\.tmx: ?5 ?cells")
