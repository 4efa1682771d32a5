"""Installed outside the checkout: from a git URL, from the .deb, and as a Meson subproject."""

import functools
import os
import pty
import re
import shutil
import subprocess
import tarfile

import shipping
from shipping import run
from support import BUILD, PROGRAM, ROOT, Case, tree

LOADERS = ("box2d3", "box2d2", "planck", "matter", "love", "arcade", "rapier", "python")


@functools.cache
def from_git():
    """The prefix of an install whose source and build are gone."""
    folder = shipping.lasting_folder()
    script, = shipping.blocks("docs/install.md", "sh", heading="From source")
    script = script.replace("URL", shipping.project_url()).replace("sudo ", "").replace("ldconfig", ":")
    run("sh", "-ec", script.replace("meson setup", f"meson setup --prefix {folder}/usr"), cwd=folder)
    shutil.rmtree(folder / "tmxcollider")
    return folder / "usr"


@functools.cache
def packages():
    source, folder = shipping.lasting_folder(), shipping.lasting_folder()
    run("git", "clone", "-q", shipping.project_url(), source)
    (source / "not tracked").touch()
    run(source / "src/packaging/make-linux", folder)
    return next(folder.glob("*.deb")), next(folder.glob("*.tar.gz"))


@functools.cache
def from_deb():
    """dpkg installs it below a folder, judging its Depends by a copy of this machine's records."""
    folder = shipping.lasting_folder()
    records = folder / "var/lib/dpkg"
    for name in ("info", "updates"):
        (records / name).mkdir(parents=True)
    shutil.copy("/var/lib/dpkg/status", records)
    shutil.copy("/var/lib/dpkg/info/format", records / "info")
    run("dpkg", f"--root={folder}", "--force-not-root", "--force-bad-path", "--no-triggers",
        "--path-include=*", f"--log={folder}/log", "--install", packages()[0])
    return folder / "usr"


def flags_in(text):
    found = re.findall(r"(?m)^  (?:-\w, )?--(\[no-\])?([a-z-]+)", text)
    return {f"--{name}" for _, name in found} | {f"--no-{name}" for negated, name in found if negated}


class Installed:
    """What holds for either way of installing. `prefix` gives the folder."""

    def libraries(self):
        return next(self.prefix().rglob("libtmxcollider.so")).parent

    def compile(self, script):
        shutil.copy(ROOT / "docs/example.c", self.folder / "game.c")
        run("sh", "-ec", script, cwd=self.folder, **self.for_pkg_config())
        return run("readelf", "--dynamic", self.folder / "game")

    def test_it_exports_a_map_that_needs_geos(self):
        self.copy_samples()
        program = self.prefix() / "bin/tmxcollider"
        self.assertEqual(run(program, "export", "-q", "slopes.tmx", cwd=self.folder),
                         self.program("export", "slopes.tmx").stdout)
        self.assertNotRegex(run("readelf", "--dynamic", program), "libtmxcollider|geos|RUNPATH|RPATH")

    def test_a_program_builds_with_pkg_config(self):
        shared, static = shipping.blocks("docs/install.md", "sh", heading="Linking")
        expected = run(BUILD / "tests/example", ROOT / "maps/slopes.tmx")
        self.assertIn("[libtmxcollider.so.0]", self.compile(shared))
        self.assertEqual(run(self.folder / "game", ROOT / "maps/slopes.tmx",
                             LD_LIBRARY_PATH=str(self.libraries())), expected)
        self.assertNotIn("libtmxcollider", self.compile(static))
        self.assertEqual(run(self.folder / "game", ROOT / "maps/slopes.tmx"), expected)

    def test_the_library_exports_what_the_header_declares(self):
        header = run("cc", "-E", "-P", self.prefix() / "include/tmxcollider.h")
        exported = run("nm", "--dynamic", "--defined-only", self.libraries() / "libtmxcollider.so.0")
        self.assertEqual({line.split()[-1] for line in exported.splitlines()},
                         set(re.findall(r"\b(tmxc_\w+)\(", header)))

    def test_the_files_for_games_and_for_tiled(self):
        data = self.prefix() / "share/tmxcollider"
        for name, source in {"tiled": "plugin/tiled", "schemas": "docs/schemas",
                             **{f"loaders/{name}": f"plugin/{name}" for name in LOADERS}}.items():
            self.assertTrue(tree(data / name), name)
            self.assertEqual(tree(data / name), tree(ROOT / source))
        manual = tree(self.prefix() / "share/doc/tmxcollider")
        self.assertIn((ROOT / "LICENSE").read_bytes(), manual.values())
        self.assertIn("settings.md", manual)

    def test_the_man_page_says_all_that_help_does(self):
        page = run("man", "--warnings=w", "tmxcollider", MANPATH=str(self.prefix() / "share/man"),
                   MANWIDTH="300", LC_ALL="C.UTF-8")
        self.assertNotRegex(page, "troff:|@[A-Z]+@")
        help_text = "".join(self.program(command, "--help").stdout for command in shipping.commands())
        for flag in flags_in(help_text):
            self.assertRegex(page, rf"(?m)^ {{7}}(\S+, )?{flag}\b")
        for paragraph in re.findall(r"(?m)(?:^ {6}| {2})([A-Z].*(?:\n {26}.*)*)", help_text):
            self.assertIn(" ".join(paragraph.split()), " ".join(page.split()))


class FromGit(Installed, Case):
    prefix = staticmethod(from_git)

    def for_pkg_config(self):
        return {"PKG_CONFIG_PATH": str(self.libraries() / "pkgconfig")}


class FromDeb(Installed, Case):
    prefix = staticmethod(from_deb)

    def setUp(self):
        super().setUp()
        if not shutil.which("dpkg"):
            self.skipTest("this needs Debian")

    def for_pkg_config(self):
        """It sees no other package, as on a machine that lacks the -dev ones."""
        return {"PKG_CONFIG_LIBDIR": str(self.libraries() / "pkgconfig"),
                "PKG_CONFIG_SYSROOT_DIR": str(self.prefix().parent)}

    def test_it_depends_on_every_library_that_it_loads(self):
        depends = run("dpkg-deb", "--field", packages()[0], "Depends")
        needed = re.findall(r"Shared library: \[(.*)\]",
                            run("readelf", "--dynamic", self.prefix() / "bin/tmxcollider"))
        for library in [*needed, "libgeos_c.so.1"]:
            owner = run("dpkg", "--search", f"*/{self.libraries().name}/{library}").split(":")[0]
            self.assertIn(owner, re.split("[, ]+", depends))

    def test_the_source_archive_is_what_git_tracks(self):
        """That it builds is shown by the .deb, which is made from it."""
        with tarfile.open(packages()[1]) as archive:
            modes = {member.name: member.mode for member in archive}
        shipping.commit_all(shipping.copy_project(self.folder))
        top = self.program("--version").stdout.strip().replace(" ", "-")
        tracked = run("git", "ls-files", "-z", cwd=self.folder).split("\0")[:-1]
        self.assertEqual(list(modes), [f"{top}/{name}" for name in tracked])
        self.assertEqual((modes[f"{top}/run"], modes[f"{top}/LICENSE"]), (0o755, 0o644))


class Completions(Case):
    def assertCompletes(self, found, cases):
        self.assertEqual({line: found.get(line) for line in cases if found.get(line) != cases[line]}, {})

    def setUp(self):
        super().setUp()
        self.share = from_git() / "share"
        for name in ("level one.tmx", "sub/cave.tmj", "picture.png"):
            self.write(name, "")

    def cases(self):
        """What is typed, and the last word once Tab has been pressed."""
        cases = {"export lev": "level one.tmx", "export sub/c": "sub/cave.tmj",
                 "init --engine pl": "planck", "build --wa": "--watch",
                 "update -o pic": "picture.png", "preview --format s": "svg",
                 "export --format pn": "pn",
                 "export --merge op": "optimal", "export --merge=op": "--merge=optimal",
                 "export --format js": "json", "update --unset conn": "connectivity",
                 "export --layer lev": "lev", "info --group-by cl": "class", "install-extension lev": "lev",
                 "install-extension --to pic": "pic", "info --forc": "--forc", "--vers": "--version",
                 "export --y-up --merge best lev": "level one.tmx"}
        for command in shipping.commands():
            cases[command[:-1]] = command
            flags = flags_in(self.program(command, "--help").stdout)
            cases.update({f"{command} {flag[:-1]}": flag for flag in flags
                          if sum(other.startswith(flag[:-1]) for other in flags) == 1})
        return cases

    def typed_into(self, shell, setup, lines):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.folder), "TERM": "vt100",
                       "INPUTRC": os.devnull}
        with subprocess.Popen(["timeout", "--foreground", "300", *shell], stdin=theirs, stdout=theirs,
                              stderr=theirs, cwd=self.folder, env=environment, start_new_session=True):
            os.close(theirs)
            show = "tmxcollider() { for last; do :; done; printf '%s\\n' \"$last\" >>.seen; }"
            for line in [f"{setup}; {show}; PS1='rea''dy>'", *(f"tmxcollider {line}\t" for line in lines)]:
                os.write(ours, f"{line}\n".encode())
                # A line may be drawn again with its prompt; the new prompt follows a line end.
                shown = b""
                while not re.search(rb"(?s)\n.*ready>[^\n]*$", shown):
                    shown += os.read(ours, 4096)
            os.write(ours, b"exit\n")
        return self.read(".seen").splitlines()

    def check(self, shell, setup):
        cases = self.cases()
        seen = self.typed_into(shell, setup, cases)
        self.assertCompletes({line: word.rstrip("=") for line, word in zip(cases, seen)}, cases)

    def test_bash(self):
        self.check(["bash", "--norc", "-i"], f". {self.share}/bash-completion/completions/tmxcollider")

    def test_zsh(self):
        self.check(["zsh", "-f", "-i"],
                   f"fpath+={self.share}/zsh/site-functions; autoload compinit; compinit -u -D")

    def test_fish(self):
        cases = self.cases()
        script = ("function tmxcollider; end; source $argv[1]; for line in $argv[2..]; "
                  "complete -C \"tmxcollider $line\"; echo ---; end")
        completions = self.share / "fish/vendor_completions.d/tmxcollider.fish"
        offers = run("fish", "--no-config", "-c", script, completions, *cases, cwd=self.folder,
                     HOME=str(self.folder / ".home")).split("---\n")
        self.assertCompletes({line: re.split("[\t\n]", offer)[0] or line.split()[-1]
                              for line, offer in zip(cases, offers)}, cases)


class Subproject(Case):
    def test_a_game_links_the_library_and_runs_the_program(self):
        wrap, = shipping.blocks("docs/install.md", "ini", heading="As a Meson subproject")
        use, = shipping.blocks("docs/install.md", "meson", heading="As a Meson subproject")
        self.write("subprojects/tmxcollider.wrap", wrap.replace("URL", shipping.project_url()))
        self.write("meson.build", f"project('game', 'c')\n{use}\n"
                                  "custom_target(output: 'version', capture: true, build_by_default: true,"
                                  " command: [tmxcollider, '--version'])\n")
        shutil.copy(ROOT / "docs/example.c", self.folder / "game.c")
        said = run("meson", "setup", "build", "--force-fallback-for=tmxcollider", cwd=self.folder)
        self.assertNotRegex(said, "WARNING|DEPRECATION")
        run("meson", "install", "-C", "build", "--destdir", self.folder / "stage", cwd=self.folder)
        self.assertEqual(run(self.folder / "build/game", ROOT / "maps/slopes.tmx"),
                         run(BUILD / "tests/example", ROOT / "maps/slopes.tmx"))
        self.assertEqual(self.read("build/version"), run(PROGRAM, "--version"))
        self.assertEqual(tree(self.folder / "stage"), {})
