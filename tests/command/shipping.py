"""What the slow suites that build the project anew have in common."""

import atexit
import os
import pathlib
import re
import shutil
import subprocess
import tempfile

from support import PROGRAM, ROOT

# What `meson test` or a developer's shell sets, and a user's does not have.
ENVIRONMENT = {key: value for key, value in os.environ.items()
               if not re.match("GIT_|TMXCOLLIDER|MESON_|MAKEFLAGS|DESTDIR|MALLOC_PERTURB_", key)}
AUTHOR = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER")
          for key, value in {"NAME": "test", "EMAIL": "test@example.invalid"}.items()}
GIT = {**AUTHOR, "GIT_CONFIG_GLOBAL": os.devnull}


def run(*words, cwd=None, status=0, **variables):
    """Gives both streams together. `status` may be "fails"."""
    result = subprocess.run(words, cwd=cwd, env={**ENVIRONMENT, **variables}, stdin=subprocess.DEVNULL,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
                            errors="replace", timeout=2400, check=False)
    if not result.returncode if status == "fails" else result.returncode != status:
        raise AssertionError(f"{words} ended with {result.returncode}:\n{result.stdout[-6000:]}")
    return result.stdout


def lasting_folder():
    """A scratch folder for what several tests share. Its name is plain, as pkg-config needs."""
    folder = pathlib.Path(tempfile.mkdtemp(prefix="tmxcollider-")).resolve()
    atexit.register(shutil.rmtree, folder)
    return folder


def copy_project(folder):
    shutil.copytree(ROOT, folder, dirs_exist_ok=True, ignore=lambda parent, names: [
        name for name in names if name in (".git", "node_modules", "__pycache__")
        or (name == "build" and pathlib.Path(parent) == ROOT)])
    return folder


def commit_all(folder):
    for words in (["init", "-q"], ["add", "-A"], ["commit", "-q", "-m", "All"]):
        run("git", *words, cwd=folder, **GIT)


def project_url():
    """The URL of a local repository that holds the project as it is now, committed or not."""
    folder = copy_project(lasting_folder())
    commit_all(folder)
    return folder.as_uri()


def blocks(page, *languages, heading=None):
    """The fenced blocks of a page of the manual, or of one section of it."""
    text = (ROOT / page).read_text(encoding="utf-8")
    if heading:
        text = re.search(rf"(?ms)^##+ {re.escape(heading)}\n(.*?)(?=^##+ |\Z)", text)[1]
    return [body for language, body in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", text)
            if language in languages]


def commands():
    return re.search(r"(?s)\n  Commands(.*)\n  Options", run(PROGRAM, "--help"))[1].split()


def formats():
    refusal = run(PROGRAM, "export", "a.tmx", "--format=?", status=2)
    return re.findall(r"\w+", refusal.split("one of:")[1])
