"""The real Tiled, without a screen, in a home folder of its own."""

import os
import shutil
import subprocess

TILED = shutil.which(os.environ.get("TMXCOLLIDER_TILED", "tiled"))


class Editor:
    def __init__(self, home):
        self.home = home
        self.extensions = home / "config/tiled/extensions"
        self.scratch = home / "tmp"
        for folder in (self.extensions, self.scratch, home / "config/mapeditor.org", home / "run"):
            folder.mkdir(mode=0o700, parents=True)
        # Otherwise Tiled goes online when it starts.
        (home / "config/mapeditor.org/tiled.conf").write_text(
            "[Install]\nCheckForUpdates=false\nDisplayNews=false\n", encoding="utf-8")
        self.environment = {
            **os.environ, "HOME": str(home), "XDG_CONFIG_HOME": str(home / "config"),
            "XDG_DATA_HOME": str(home / "data"), "XDG_CACHE_HOME": str(home / "cache"),
            "XDG_RUNTIME_DIR": str(home / "run"), "TMPDIR": str(self.scratch),
            "QT_QPA_PLATFORM": "offscreen", "LC_ALL": "C.UTF-8"}
        self.environment.pop("TMXCOLLIDER", None)

    def run(self, *arguments, cwd=None):
        return subprocess.run([TILED, *arguments], env=self.environment, cwd=cwd, timeout=120,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
                              check=False)
