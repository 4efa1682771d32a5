"""The real Tiled, by default without a screen, in a home folder of its own."""

import functools
import json
import os
import pathlib
import re
import shutil
import subprocess
import unittest

TILED = shutil.which(os.environ.get("TMXCOLLIDER_TILED", "tiled"))
SCENARIOS = pathlib.Path(__file__).resolve().parents[1] / "editor"
MESSAGE = r"qml: tmxcollider: (.*)"


@functools.cache
def newest_tiled():
    """That of Debian's sid, which is fetched once."""
    result = subprocess.run([SCENARIOS.parent / "from-sid", "tiled"], capture_output=True, text=True,
                            check=False)
    if result.returncode:
        raise unittest.SkipTest(result.stderr.strip())
    return result.stdout.strip()


class Editor:
    def __init__(self, home, tiled=TILED):
        self.tiled = tiled
        self.home = home
        self.extensions = home / "config/tiled/extensions"
        self.scratch = home / "tmp"
        self.preferences = home / "config/mapeditor.org/tiled.conf"
        for folder in (self.extensions, self.scratch, self.preferences.parent, home / "run"):
            folder.mkdir(mode=0o700, parents=True)
        # Otherwise Tiled goes online when it starts.
        self.preferences.write_text("[Install]\nCheckForUpdates=false\nDisplayNews=false\n",
                                    encoding="utf-8")
        self.environment = {
            **os.environ, "HOME": str(home), "XDG_CONFIG_HOME": str(home / "config"),
            "XDG_DATA_HOME": str(home / "data"), "XDG_CACHE_HOME": str(home / "cache"),
            "XDG_RUNTIME_DIR": str(home / "run"), "TMPDIR": str(self.scratch),
            "QT_QPA_PLATFORM": "offscreen", "LC_ALL": "C.UTF-8", "PATH": str(home / "bin")}
        self.environment.pop("TMXCOLLIDER", None)

    def install(self, program):
        subprocess.run([program, "install-extension", "-q"], env=self.environment, check=True)

    def run(self, *arguments, cwd=None):
        return subprocess.run([self.tiled, *arguments], env=self.environment, cwd=cwd, timeout=120,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
                              check=False)

    @functools.cached_property
    def is_1_8(self):
        return "Tiled 1.8." in self.run("--version").stdout

    def drive(self, script, *arguments, cwd=None):
        """Runs a module beside those of tests/editor. Gives what Tiled prints."""
        folder = self.extensions / "zz-driver"
        shutil.copytree(SCENARIOS, folder / "lib", dirs_exist_ok=True)
        (folder / "main.mjs").write_text(script, encoding="utf-8")
        output = self.run("--new-instance", *arguments, cwd=cwd).stdout
        shutil.rmtree(folder)
        return output

    def play(self, scenario, *arguments, cwd=None):
        """Plays a scenario of tests/editor. Gives what it returns, and the extension's messages."""
        output = self.drive(f'import {{ play }} from "./lib/driver.mjs";\n'
                            f'import {{ {scenario} }} from "./lib/scenarios.mjs";\nplay({scenario});\n',
                            *arguments, cwd=cwd)
        result = re.search(r"RESULT pass (.*)", output)
        if not result or "TypeError" in output:
            raise AssertionError(output)
        return json.loads(result[1]), re.findall(MESSAGE, output)

    def drive_each(self, module, folder, names):
        """Plays scenarios in one Tiled. Gives what it prints."""
        return self.drive(f'import {{ playEach }} from "./lib/driver.mjs";\n'
                          f'import * as all from "./lib/{module}";\n'
                          f"playEach(all, {json.dumps(str(folder))}, {json.dumps(names)});\n")

    def play_each(self, module, folder, names):
        """Plays scenarios in one Tiled. Gives for each "pass" or what went wrong, and the messages."""
        output = self.drive_each(module, folder, names)
        parts = re.split(r"qml: RESULT (\w+) (.*)", output)
        if parts[1::3] != names or "TypeError" in output:
            raise AssertionError(output)
        return {name: (verdict, "\n".join(re.findall(MESSAGE, said)))
                for said, name, verdict in zip(parts[::3], parts[1::3], parts[2::3])}
