"""The npm package's archive, and its command."""

import functools
import gzip
import json
import os
import signal
import subprocess
import tarfile
import unittest

import mapmaker as make
import npm_package
import same_bytes
import shipping
from same_bytes import ROWS
from support import PROGRAM, ROOT, Case, tree, variants
from test_portability import installed
from test_windows import wine


class AsCommand:
    """Makes a test case run the package's command."""

    def setUp(self):
        self.executable = npm_package.command()
        self.command = [self.executable]
        super().setUp()


class Archive(unittest.TestCase):
    def test_it_needs_nothing_and_runs_nothing_as_it_is_installed(self):
        folder = npm_package.project() / "node_modules"
        manifest = json.loads((folder / "tmxcollider/package.json").read_bytes())
        self.assertEqual([key for key in manifest if "ependencies" in key or key == "scripts"], [])
        self.assertEqual([path.name for path in folder.glob("[!.]*")], ["tmxcollider"])
        self.assertEqual(shipping.run("npx", "--no", "--", "tmxcollider", "--version", cwd=folder.parent),
                         f"tmxcollider {manifest['version']}\n")
        self.assertEqual(shipping.run(PROGRAM, "--version"), f"tmxcollider {manifest['version']}\n")

    def test_under_npx_the_commands_that_it_advises_begin_with_npx(self):
        folder = npm_package.project()
        (folder / "a.tmx").write_text(make.tmx(ROWS), encoding="utf-8")
        self.addCleanup((folder / "a.tmx").unlink)
        self.assertIn("run: npx tmxcollider update a.tmx", shipping.run(
            "npx", "--no", "--", "tmxcollider", "update", "a.tmx", "--check", cwd=folder, status=1))

    def test_it_has_the_licences_and_no_path_of_this_machine(self):
        with tarfile.open(npm_package.archives()[0]) as archive:
            files = {member.name: archive.extractfile(member).read() for member in archive}
        for words in (b"GNU LESSER GENERAL PUBLIC LICENSE", b"make-npm", b"Daniel Veillard", b"Rich Felker",
                      b"Emscripten authors", *(b"== %s ==" % name for name in (
                          b"tmxcollider", b"zlib", b"zstd", b"libpng", b"pcre2", b"cjson", b"utf8proc"))):
            self.assertTrue(words in files["package/licenses.txt"], words)
        self.assertEqual([name for name, data in files.items() if bytes(ROOT) + b"/" in data], [])

    def test_its_size_and_that_of_what_a_page_downloads(self):
        self.assertLessEqual(npm_package.archives()[0].stat().st_size, 2_500_000)
        self.assertLessEqual(sum(len(gzip.compress(path.read_bytes())) for path in npm_package.page_files()),
                             1_000_000)


class SameBytes(same_bytes.SameBytes):
    def other(self, *arguments, cwd, status, data):
        result = subprocess.run([npm_package.command(), *arguments], cwd=cwd, input=data, capture_output=True,
                                timeout=600, check=False)
        self.assertEqual(result.returncode, status, f"{arguments}: {result.stderr}")
        return result.stdout, result.stderr

    def test_turned_and_round_shapes_in_every_orientation(self):
        names = self.give_random_levels(60)
        self.write_each({shape: ["export", f"--shape={shape}"] for shape in ("boxes", "polygons", "chains")},
                        names, 0)
        self.same_files(len(names))

    def test_the_corpus(self):
        names = self.give_corpus()
        self.write_each({"json": ["export"], "polygons": ["export", "--layer=*", "--shape=polygons"]},
                        names, (0, 3))
        self.same_files(len(names))

    def test_a_merge_and_mistakes(self):
        for name, rows in [("base", ["#.."]), ("ours", ["##."]), ("theirs", ["#.#"])]:
            self.program("update", self.write(f"given/{name}.tmx", make.tmx(rows)))
        self.give_both(self.folder / "given")
        self.both("premerge", "base.tmx", "ours.tmx", "theirs.tmx")
        self.both(status=2)
        self.both("export", "--shap=x", status=2)
        self.both("export", "Base.tmx", "--diagnostics=json", status=3)
        self.same_files(0)


class Mishaps(AsCommand, Case):
    """Something goes wrong before each call with which a map is saved."""

    def setUp(self):
        super().setUp()
        self.old = make.tmx(ROWS)
        self.calls = self.update().stdout.split()
        self.new = self.read("a.tmx")

    def update(self, mishap="", at=0, text="", status=0):
        self.write("a.tmx", self.old)
        return self.program("update", "a.tmx", status=status, env={
            **os.environ, "MISHAP": mishap, "MISHAP_AT": str(at), "MISHAP_TEXT": text,
            "NODE_OPTIONS": f"--require {json.dumps(str(npm_package.DRIVERS / 'mishap.cjs'))}"})

    def test_the_file_is_synced_before_it_is_renamed_and_the_folder_after(self):
        self.assertRegex(" ".join(self.calls), "^open write fsync close .* rename .*open fsync close")

    def test_a_failure(self):
        for at, call in enumerate(self.calls, 1):
            if call != "unlink":
                result = self.update("ENOSPC", at, status=(0, 4))
                self.assertIn(self.read("a.tmx"), (self.old, self.new) if result.returncode else [self.new])
                if at <= 4:
                    self.assertIn("cannot write it (No space left on device)", result.stderr)
                    self.assertEqual(self.files(), {"a.tmx": self.old.encode()})
                for name in self.files():
                    (self.folder / name).unlink()

    def test_a_request_to_end_waits_for_the_save(self):
        for at in (2, self.calls.index("link") + 1, self.calls.index("rename") + 2):
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                self.update(number.name, at, status=-number)
                self.assertEqual(self.files(), {"a.tmx": self.new.encode()})

    def test_a_kill_leaves_a_whole_map_and_a_lock_that_expires(self):
        self.update("SIGKILL", self.calls.index("link") + 1, status=-signal.SIGKILL)
        self.assertEqual(self.read("a.tmx"), self.old)
        self.refused(4, "^a.tmx: another run or program has locked the file", "update", "a.tmx")
        os.utime(self.folder / ".tmxcollider-a.tmx.lock", (0, 0))
        self.program("update", "a.tmx")
        self.assertEqual(self.read("a.tmx"), self.new)

    def test_an_editors_save(self):
        """Node cannot swap two files, so a rename between the link and our own goes unseen."""
        text = make.tmx(["##.", "###"])
        blind = self.calls.index("rename") + 1
        for way in ("in place", "by rename"):
            for at in range(1, len(self.calls) + 1):
                if (way, at) != ("by rename", blind):
                    result = self.update(way, at, text, status=(0, 4))
                    self.assertEqual(self.files(), {"a.tmx": text.encode()}, (way, at))
                    self.assertEqual("changed after it was read" in result.stderr, at <= blind, (way, at))


class Failures(AsCommand, Case):
    """Those that C handles by a long jump or a null pointer, both of which pass through JavaScript."""

    def test_a_damaged_picture(self):
        self.copy_samples()
        self.write("town.png", (self.folder / "town.png").read_bytes()[:200])
        self.refused(3, "town.png: the PNG file is damaged", "atlas", "town.tmx", "-o", "out.png")

    def test_lack_of_memory(self):
        self.write("a.tmx", make.tmx(["#." * 400, ".#" * 400] * 400))
        said = shipping.run(npm_package.NODE, "--wasm-max-mem-pages=300", self.executable, "export", "a.tmx",
                            cwd=self.folder, status=3)
        self.assertRegex(said, "^tmxcollider: out of memory")


class Install(AsCommand, Case):
    def test_it_installs_what_the_zip_holds_which_has_no_executable(self):
        npm_package.unpack_extension(self.folder / "zip")
        wanted = tree(self.folder / "zip")
        self.assertEqual(set(wanted), {f"tmxcollider/{name}" for name in (
            *tree(ROOT / "plugin/tiled"), "lib/core.js", "licenses.txt")})
        sandbox = self.folder / ".var/app/org.mapeditor.Tiled/config/tiled"
        self.write(sandbox / "extensions/tmxcollider/tmxcollider", "an older program")
        result = self.program("install-extension", env={"PATH": os.environ["PATH"], "HOME": str(self.folder)})
        self.assertRegex(result.stderr, "^[^\n]*installed; Tiled now has Map > Generate Colliders\n$")
        self.program("install-extension", "--project", self.write("game/a.tiled-project", {}))
        for folder in (sandbox / "extensions", self.folder / "game/extensions"):
            self.assertTrue(tree(folder) == wanted, folder)


@functools.cache
def as_windows_10():
    """Wine 8 plays Windows 7 by default, which Node has left behind."""
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=wine(), capture_output=True, check=True)


class InWindowsNode:
    """Makes a test case run the package's command in the Node of Windows, under Wine."""

    def setUp(self):
        super().setUp()
        as_windows_10()

    def windows(self, *arguments, **options):
        node = installed("nodejs=20", CONDA_SUBDIR="win-64") / "node.exe"
        return self.wine(node, npm_package.command().resolve(), *arguments, **options)


def load_tests(loader, *_):
    own = (Archive, SameBytes, Mishaps, Failures, Install)
    return unittest.TestSuite([
        *map(loader.loadTestsFromTestCase, own),
        *variants(AsCommand, "test_writing", "test_watch.Watch", without=[
            # Node opens /dev/null in place of a closed stream before the command starts.
            "test_a_closed_or_full", "test_closed_streams"]),
        *variants(InWindowsNode, *(f"test_windows.Paths.test_{name}" for name in (
            "any_letter_in_paths_and_settings", "backslashes_drive_letters_and_case",
            "new_outputs_that_differ_only_in_case_clash", "wildcards_in_the_names_of_maps",
            "a_map_is_replaced_in_one_step", "a_device_is_written_to_and_never_read")))])
