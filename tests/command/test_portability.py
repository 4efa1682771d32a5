"""Newer and other systems: conda-forge's libxml2, and zig's headers for the BSDs, macOS and musl."""

import functools
import json
import re
import shlex
import shutil
import sys
import unittest

import shipping
from shipping import run
from support import BUILD, ROOT

TARGETS = {"x86_64-freebsd": [], "x86_64-netbsd": [], "aarch64-macos": ["-D_DARWIN_C_SOURCE"],
           "aarch64-linux-musl": []}
# The tests that depend on how libxml2 parses, converts and reports.
XML_SUITES = ("test_errors", "test_reading", "test_variants", "test_writing", "test_update",
              "test_projects.Folders", "test_limits.Files", "test_limits.NeverRead")


@functools.cache
def installed(*packages, **variables):
    """The prefix of a conda environment, which is kept between runs."""
    if not shutil.which("micromamba"):
        raise unittest.SkipTest("micromamba is not installed, and this needs it for " + packages[0])
    run("sh", "-ec", '. "$root/tests/setup.sh"; need_conda_packages "$@"', "sh", *packages, root=str(ROOT),
        **variables)
    return ROOT / "build/conda" / "-".join(packages).replace("=", "-")


@functools.cache
def with_new_libxml2():
    """An unoptimised build, in which a warning is an error."""
    libraries = installed("libxml2-devel=2.15") / "lib"
    folder = shipping.lasting_folder()
    run("meson", "setup", folder, ROOT, "-Dtests=disabled", "-Dbuildtype=plain", "-Dwerror=true",
        f"-Dpkg_config_path={libraries}/pkgconfig", f"-Dc_link_args=-Wl,-rpath,{libraries}")
    run("ninja", "-C", folder, "src/tmxcollider")
    return folder


class NewLibxml2(unittest.TestCase):
    def test_it_builds_without_warnings(self):
        self.assertIn("[libxml2.so.16]", run("readelf", "--dynamic", with_new_libxml2() / "src/tmxcollider"))

    def test_the_suites_that_read_xml_pass(self):
        said = run(sys.executable, "-B", "-m", "unittest", *XML_SUITES, cwd=ROOT / "tests/command",
                   TMXCOLLIDER_BUILD=str(with_new_libxml2()))
        self.assertRegex(said, r"Ran \d\d+ tests")


class OtherSystems(unittest.TestCase):
    def test_the_system_calls_compile(self):
        """Only src/base/os knows the operating system. Each file gets the flags that Meson gives it."""
        zig = installed("zig=0.15") / "bin/zig"
        folder = shipping.lasting_folder()
        commands = {entry["file"]: entry["command"]
                    for entry in json.loads((BUILD / "compile_commands.json").read_text())
                    if "/src/base/os/" in entry["file"]}
        self.assertIn("disk_posix.c", " ".join(commands))
        for target, defines in TARGETS.items():
            for file, command in commands.items():
                flags = [word for word in shlex.split(command) if re.match("-[DW]|-std=", word)]
                with self.subTest(target=target, file=file):
                    run(zig, "cc", "-target", target, *flags, *defines, "-Werror", f"-I{ROOT}/src", "-c",
                        file, "-o", folder / "out.o", cwd=BUILD, ZIG_GLOBAL_CACHE_DIR=str(folder),
                        ZIG_LOCAL_CACHE_DIR=str(folder))
