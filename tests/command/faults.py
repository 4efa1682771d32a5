"""Runs the command of tests/faults, in which any system call or allocation can be made to go wrong."""

import collections
import os
import shutil
import signal
import subprocess
import tempfile

from support import BUILD, Case

FAULTY = BUILD / "tests" / "faults" / "faulty"

Step = collections.namedtuple("Step", "place name callers")
Outcome = collections.namedtuple("Outcome", "status output messages files")


def is_scratch(name):
    return os.path.basename(name).startswith(".tmxcollider-")


class FaultCase(Case):
    def setUp(self):
        if not FAULTY.exists():
            self.skipTest("faults are injected only with the GNU C library")
        super().setUp()
        self.running = []

    def tearDown(self):
        for process in self.running:
            process.kill()
            process.communicate()

    def restore(self, files, now=None):
        """Makes the folder hold these files again, and no others."""
        now = now or self.files()
        for entry in self.folder.iterdir():
            if entry.is_dir() and not any(name.startswith(entry.name + "/") for name in files):
                shutil.rmtree(entry)
        for name in now.keys() - files.keys():
            (self.folder / name).unlink(missing_ok=True)
        for name, content in files.items():
            if now.get(name) != content:
                self.write(name, content)

    def start(self, arguments, faults, variables=(), **options):
        """`faults` gives each step's errno value or signal."""
        plan = "".join(f" {step}={-fault if isinstance(fault, signal.Signals) else fault}"
                       for step, fault in faults.items())
        process = subprocess.Popen([FAULTY, *arguments], cwd=self.folder, stdin=subprocess.PIPE,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options,
                                   env={**os.environ, "TMXCOLLIDER_FAULTS": plan, **dict(variables)})
        self.running.append(process)
        return process

    def finish(self, process, piped=None):
        output, messages = process.communicate(piped, timeout=120)
        self.running.remove(process)
        return Outcome(process.returncode, output, messages.decode(), self.files())

    def outcome(self, arguments, faults, piped=None, **options):
        return self.finish(self.start(arguments, faults, **options), piped)

    def has_stopped(self, process):
        """Waits until a SIGSTOP among its faults holds the process, or until it ends."""
        state = os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        return state.si_code == os.CLD_STOPPED

    def traced(self, kind, arguments, faults=(), variables=(), **options):
        """The outcome of a run, and its steps of one kind. The files are left as they were."""
        before = self.files()
        with tempfile.TemporaryFile("w+") as trace:
            right = self.outcome(arguments, dict(faults), pass_fds=[trace.fileno()], **options,
                                 variables={**dict(variables), "TMXCOLLIDER_TRACE": str(trace.fileno())})
            trace.seek(0)
            steps = [Step(*line.strip().split(" ", 2)) for line in trace if line.startswith(kind)]
        self.restore(before)
        return right, steps
