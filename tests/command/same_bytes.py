"""What every other build of the program is held to: the words and the files of the native one."""

import re
import shutil
import subprocess

import mapmaker as make
import shipping
from support import PROGRAM, SAMPLES, Case, copy_samples, tree
from test_random_shapes import Level

ROWS = ["#.#", "###"]
FAR = "Карты 地図 🗺"  # No one code page has all of these.


class SameBytes(Case):
    def other(self, *arguments, cwd, status, data):
        """Runs the other build, checks its status, and gives its standard output and error."""
        raise NotImplementedError

    def setUp(self):
        super().setUp()
        self.sides = self.folder / "native", self.folder / "ported"
        self.tried = set()

    def give_both(self, folder):
        for side in self.sides:
            shutil.copytree(folder, side, dirs_exist_ok=True, copy_function=shutil.copyfile)

    def give_random_levels(self, count):
        names = [self.write(f"given/{seed}.tmj", Level(seed).document)[6:] for seed in range(count)]
        self.give_both(self.folder / "given")
        return names

    def give_corpus(self):
        self.give_both(self.corpus())
        return sorted(str(path.relative_to(self.corpus())) for path in self.corpus().rglob("*.tm[xj]"))

    def both(self, *arguments, status=0, data=b""):
        """Runs on each side, and compares what was said. `same_files` compares what was written."""
        self.tried.update(arguments[:1])
        ours = subprocess.run([PROGRAM, *arguments], cwd=self.sides[0], input=data, capture_output=True,
                              timeout=600, check=False)
        self.assertIn(ours.returncode, status if isinstance(status, tuple) else [status], ours.stderr)
        theirs = self.other(*arguments, cwd=self.sides[1], status=ours.returncode, data=data)
        for native, ported in zip((ours.stdout, ours.stderr), theirs):
            ported = ported.replace(bytes(self.sides[1]), bytes(self.sides[0]))
            self.assertEqual(native.count(b"\n"), ported.count(b"\n"), arguments[:3])
            for lines in zip(native.split(b"\n"), ported.split(b"\n")):
                # A command that is advised names the program, and is quoted for each system's shell.
                self.assertEqual(*(re.sub(rb" run: .*|^    .* build$", b"", line) for line in lines),
                                 arguments[:3])

    def same_files(self, least):
        native, ported = map(tree, self.sides)
        self.assertEqual([name for name in {*native, *ported} if native.get(name) != ported.get(name)], [])
        self.assertGreaterEqual(sum(name.startswith("out/") for name in native), least)

    def write_each(self, jobs, arguments, status):
        for ending, words in jobs.items():
            self.both(*words, *arguments, "-o", f"out/{{dir}}/{{name}}.{{ext}}.{ending}", status=status)

    def every_picture(self, *arguments, status=0):
        self.write_each({"svg": ["preview"], "png": ["preview", "--scale=0.7"],
                         "mask.png": ["atlas", "--mask"]}, arguments, status)

    def every_job(self, *arguments, status=0):
        """`arguments` name several maps."""
        jobs = {kind: ["export", f"--format={kind}"] for kind in shipping.formats()}
        self.write_each({"tscn": jobs.pop("tscn")}, arguments, (0, 3))  # Godot cannot hold every map.
        self.write_each({**jobs,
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
        self.both("trace", "town.tsx", "--trace=outline")
        self.both("init", "--engine=love")
        self.both("build")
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
        names = self.give_random_levels(200)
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
        names = self.give_corpus()
        self.every_picture(*names[::25], "--layer=*", status=(0, 3))
        self.every_job(*names, "--layer=*", status=(3, 4))
        self.same_files(len(names))
