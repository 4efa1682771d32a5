"""The real Box2D, 2.4 and v3, through the drivers in tests/box2d.

A driver answers each line of its standard input with a line on its standard output, both in JSON.
A request names a job as `do` and a collider file as `file`, and works in that file's coordinates.

    do       also takes            answers
    accept                         a line for each shape that the engine would assert on or alter
    query    points: [{x, y}]      for each point, the building of each shape that holds it
    move     gravity, bodies       {building, stepping, bodies}: seconds, and a report for each body

Gravity pulls down, whichever way y grows. Steps are 1/60 s. Bodies never turn, sleep or meet each
other. Each needs `x`, `y`, `size` and `steps`; the rest are 0 or false unless given:

    size, round, angle       a square of that side, tilted by the angle, or a circle that wide
    friction, restitution
    vx, vy                   its first velocity
    ax, ay                   a steady acceleration, besides gravity
    driven                   before each step, its speed in that direction is restored
    settle                   extra steps at the start, in which a driven body is held back
    traced                   report its position after every step, not only after the last

A report has `path`, those positions as [x, y]; `sensed`, whether it touched a sensor; and `slowest`,
the least share of its speed that a driven body had after a step.
"""

import atexit
import functools
import json
import shutil
import subprocess

import shape_rules
from support import BUILD, ROOT


class Engine:
    def __init__(self, name, command, needed):
        self.name, self.command = name, command
        self.installed = bool(shutil.which(command[0])) and needed.exists()
        self.why_not = f"{name} is not installed; tests/run installs it"
        self.process = None

    def ask(self, job, path, **more):
        """One process answers every request, since Node.js takes longer to start than most take."""
        if not self.process:
            self.process = subprocess.Popen(self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                            encoding="utf-8")
            atexit.register(self.process.communicate)
        print(json.dumps({"do": job, "file": str(path), **more}), file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        if not answer:
            self.process = None
            raise AssertionError(f"{self.name} stopped at {path}; standard error says why")
        return json.loads(answer)

    def faults(self, path):
        """What is wrong with the file's shapes."""
        return self.ask("accept", path)

    def query(self, path, points):
        """For each (x, y), the building of each shape that holds it. A chain holds nothing."""
        return self.ask("query", path, points=[{"x": x, "y": y} for x, y in points])

    def move(self, path, bodies, gravity=10):
        """A report for each body."""
        return self.ask("move", path, gravity=gravity, bodies=bodies)["bodies"]


@functools.cache
def both(build=BUILD):
    native, folder = build / "tests/box2d_driver", ROOT / "tests/box2d"
    return (Engine("Box2D 2.4", [native], native),
            Engine("Box2D v3", ["node", folder / "v3/main.mjs"], folder / "node_modules/box2d3-wasm"))


def each(case):
    """The engines that are installed. If one is not, the test goes on but counts as skipped."""
    for engine in both():
        if not engine.installed:
            with case.subTest(engine.name):
                case.skipTest(engine.why_not)
    return [engine for engine in both() if engine.installed]


def accept(case, paths):
    """These collider files keep the format's rules, and both engines take each shape as it is."""
    paths = [case.folder / path for path in paths]
    case.assertTrue(paths, "no collider files")

    def check(judge, faults):
        found = [f"{path}: {fault}" for path in paths for fault in faults(path)]
        if found:
            case.fail("\n".join([f"{judge} refuses {len(found)} shapes:", *found[:20]]))

    check("The format", lambda path: shape_rules.faults(json.loads(path.read_bytes())))
    for engine in each(case):
        check(engine.name, engine.faults)
