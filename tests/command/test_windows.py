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
import same_bytes
import shipping
from same_bytes import FAR, ROWS
from support import ROOT, Case, tree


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


class SameBytes(UnderWine, same_bytes.SameBytes):
    def other(self, *arguments, **options):
        result = self.windows(*arguments, **options)
        return [text.replace(b"Z:" + bytes(self.sides[1]), bytes(self.sides[1]))
                for text in (result.stdout, result.stderr.encode())]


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
