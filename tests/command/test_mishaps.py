"""Nothing is lost, whatever happens at whichever system call: a failure, a signal, an editor's save
or a second run."""

import collections
import errno
import itertools
import os
import signal

import mapmaker as make
from faults import FaultCase, is_scratch

ROWS = ["#.#", "###"]
REQUESTS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
NO_SWAP = {"renameat2": errno.EINVAL}  # As on a network folder.

COMMANDS = [
    ["update", "maps", "-j1"],
    ["update", "maps/a.tmx", "-o", "new/deep/a.tmx"],
    ["export", "maps", "-j1", "-o", "out/{name}.json", "--depfile", "out/all.d"],
    ["preview", "maps/a.tmx", "-o", "out/a.svg"],
    ["atlas", "maps", "--mask", "--max-size", "48", "-o", "out/all.png"],
    ["install-extension", "--project", "game.tiled-project"],
]


class Mishaps(FaultCase):
    def setUp(self):
        super().setUp()
        self.write("maps/a.tmx", make.tmx(ROWS, tilesets=[{"firstgid": 1, "source": "t.tsx"}]))
        self.write("maps/t.tsx", '<tileset name="t" tilewidth="16" tileheight="16"/>')
        self.write("maps/b.tmj", make.tmj(["###", "#.."]))
        self.write("tmxcollider.json", {"merge": "vertical"})
        self.write("game.tiled-project", {})
        for name in ("a.json", "all.d", "a.svg", "all.png", "all.json"):
            self.write("out/" + name, "old")
        self.old = self.files()

    def each_call(self, commands, fault_for, always=(), since="stat", **options):
        """Gives the outcome of a fault at each call from the first of a name on, and sets `new` to the
        right files. A loop is followed for three turns."""
        for arguments in commands:
            right, steps = self.traced("call", arguments, always, **options)
            self.assertEqual(right.status, 0, right.messages)
            self.assertLessEqual({"stat", "open", "read", "create", "write", "fsync", "close"},
                                 {step.name for step in steps})
            self.new = right.files
            turns = collections.Counter()
            for step in itertools.dropwhile(lambda step: step.name != since, steps):
                turns[step.callers] += 1
                if turns[step.callers] > 3:
                    continue
                outcome = self.outcome(arguments, {**dict(always), step.place: fault_for(step)}, **options)
                self.restore(self.old, outcome.files)
                yield arguments, step, outcome

    def is_whole(self, outcome, may_leave_scratch=False):
        self.assertLessEqual(self.old.keys(), outcome.files.keys())
        for name, content in outcome.files.items():
            if not (may_leave_scratch and is_scratch(name)):
                self.assertIn(content, (self.old.get(name), self.new.get(name)), name)

    def test_a_failure_of_each_call(self):
        def cause(step):
            return errno.ENOSPC if step.name in ("create", "write", "fsync", "mkdir") else errno.EIO

        runs = itertools.chain(self.each_call(COMMANDS, cause), self.each_call(COMMANDS[:1], cause, NO_SWAP))
        for arguments, step, outcome in runs:
            with self.subTest(arguments=arguments, step=step, said=outcome.messages):
                self.is_whole(outcome, may_leave_scratch=step.name == "unlink")
                if step.name in ("create", "write", "mkdir", "rename"):
                    self.assertEqual(outcome.status, 4)
                    self.assertIn(f": cannot write it ({os.strerror(cause(step))})", outcome.messages)
                if outcome.status:
                    self.assertIn(outcome.status, (3, 4))
                else:
                    self.assertLessEqual(self.new.items(), outcome.files.items())
                if arguments[0] == "atlas" and step.name != "rename":
                    self.assertIn(outcome.files, (self.old, self.new))

    def test_a_file_that_was_not_synced_or_closed_replaces_nothing(self):
        for name in ("fsync", "close"):
            outcome = self.outcome(["update", "maps"], {name: errno.EDQUOT})
            self.assertEqual((outcome.status, outcome.files), (4, self.old))
            self.assertRegex(outcome.messages, "^maps/a.tmx: cannot write it .*\nmaps/b.tmj: cannot write it")

    def test_standard_output_that_fails_only_as_it_is_closed(self):
        outcome = self.outcome(["export", "maps/a.tmx", "-q"], {"fclose": errno.EDQUOT})
        self.assertEqual(outcome.status, 4)
        self.assertRegex(outcome.messages, "^tmxcollider: cannot finish standard output")

    def test_a_target_that_cannot_be_read_is_not_taken_for_ours(self):
        arguments = ["export", "maps/b.tmj", "-o", "maps/a.tmx"]
        right, steps = self.traced("call", arguments)
        self.assertEqual((right.status, bool(steps)), (2, True))
        for step in steps:
            self.assertEqual(self.outcome(arguments, {step.place: errno.EIO}).files, self.old, step)

    def test_a_kill_at_each_call(self):
        for arguments, step, outcome in self.each_call(COMMANDS, lambda _: signal.SIGKILL, since="create"):
            with self.subTest(arguments=arguments, step=step):
                self.assertEqual(outcome.status, -signal.SIGKILL)
                self.is_whole(outcome, may_leave_scratch=True)

    def test_the_scratch_file_of_a_killed_run_disturbs_no_other(self):
        right, _ = self.traced("call", ["update", "maps"])
        left = self.outcome(["update", "maps", "-j1"], {"fsync": signal.SIGKILL}).files
        (scratch,) = filter(is_scratch, left)
        self.assertEqual(self.outcome(["update", "maps"], {}),
                         right._replace(files={**right.files, scratch: left[scratch]}))

    def test_a_request_to_end_at_each_call(self):
        for number in REQUESTS:
            if signal.getsignal(number) == signal.SIG_IGN:  # A background job's children would inherit it.
                self.addCleanup(signal.signal, number, signal.signal(number, signal.SIG_DFL))

        def request(step):
            return REQUESTS[int(step.place.split(":")[1]) % len(REQUESTS)]

        for arguments, step, outcome in self.each_call(COMMANDS, request, since="create"):
            with self.subTest(arguments=arguments, step=step):
                self.assertEqual(outcome.status, -request(step))
                self.is_whole(outcome)
                if arguments[0] == "atlas":
                    self.assertIn(outcome.files, (self.old, self.new))

    def test_a_request_to_end_while_other_threads_save(self):
        for number in range(2):
            self.write(f"maps/{number}.tmx", make.tmx(ROWS))
        self.old = self.files()
        for arguments, step, outcome in self.each_call([["update", "maps", "-j4"]], lambda _: signal.SIGTERM,
                                                       since="create"):
            with self.subTest(arguments=arguments, step=step):
                self.assertIn(outcome.status, (-signal.SIGTERM, 0))  # The last map may be done already.
                self.is_whole(outcome)

    def test_a_request_to_end_is_not_put_off_for_more_than_the_save_in_hand(self):
        outcome = self.outcome(COMMANDS[0], {"read": signal.SIGTERM})
        self.assertEqual((outcome.status, outcome.files), (-signal.SIGTERM, self.old))
        outcome = self.outcome(COMMANDS[0], {"create": signal.SIGTERM})
        self.assertEqual([name for name in self.old if outcome.files[name] != self.old[name]], ["maps/a.tmx"])
        os.mkfifo(self.folder / "pipe")  # Nobody reads it, so opening it would wait for ever.
        arguments = ["export", "maps/a.tmx", "-o", "pipe"]
        reader = os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        opening = [step for step in self.traced("call", arguments)[1] if step.name == "open"][-1]
        os.close(reader)
        self.assertEqual(self.outcome(arguments, {opening.place: signal.SIGTERM}).status, -signal.SIGTERM)

    def test_a_second_request_ends_a_watch_without_a_scratch_file(self):
        outcome = self.outcome(["update", "maps/a.tmx", "--watch"],
                               {"create": signal.SIGTERM, "write": signal.SIGTERM})
        self.assertEqual((outcome.status, outcome.files.keys()), (-signal.SIGTERM, self.old.keys()))

    def test_a_hangup_is_ignored_under_nohup(self):
        right, _ = self.traced("call", COMMANDS[0])
        self.assertEqual(self.outcome(COMMANDS[0], {"write": signal.SIGHUP},
                                      preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)), right)

    def test_no_file_takes_the_place_of_a_closed_stream(self):
        process = self.start(["update", "maps/a.tmx"], {"fsync": signal.SIGSTOP},
                             preexec_fn=lambda: os.closerange(0, 3))
        self.assertTrue(self.has_stopped(process))
        self.assertEqual([os.readlink(f"/proc/{process.pid}/fd/{stream}") for stream in range(3)],
                         [os.devnull] * 3)


class Rivals(FaultCase):
    """The run is held before a call, while somebody else saves the map."""

    UPDATE = ["update", "a.tmx", "--y-up"]

    def setUp(self):
        super().setUp()
        self.map = self.folder / self.write("a.tmx", make.tmx(ROWS))
        self.old = self.files()
        names = [step.name for step in self.traced("call", self.UPDATE)[1]]
        if "renameat2" in names and "rename" in names:
            self.skipTest("the disk of the temporary folder cannot swap two files")

    def held(self, steps, acts, always=()):
        """The outcome of a run in which each act comes before its step, if the run gets there."""
        self.restore(self.old)
        process = self.start(self.UPDATE, {**dict(always), **{step.place: signal.SIGSTOP for step in steps}})
        for act in acts:
            is_held = self.has_stopped(process)
            act()
            if is_held:
                process.send_signal(signal.SIGCONT)
        return self.finish(process)

    def by_rename(self, text):
        (self.folder / self.write("saving", text)).replace(self.map)

    def in_place(self, text):
        self.write("a.tmx", text)

    def keeps(self, text, outcome):
        """The map is the editor's, or an update of that."""
        self.assertEqual(list(outcome.files), ["a.tmx"])
        self.assertIn(outcome.status, (0, 4))
        if outcome.status:
            self.assertRegex(outcome.messages, "^a.tmx: the file changed after it was read")
        if outcome.status or self.read("a.tmx") == text:
            self.assertEqual(self.read("a.tmx"), text)
        else:
            self.assertEqual(self.read("a.tmx"), self.program("update", "-", "--y-up", input=text).stdout)

    def steps_after_reading(self, always=()):
        steps = self.traced("call", self.UPDATE, always)[1]
        return steps[[step.name for step in steps].index("close"):]

    def test_a_save_before_each_call(self):
        text = make.tmx(["##.", "###"])  # Of the same size.
        steps = self.traced("call", self.UPDATE)[1]
        self.assertIn("renameat2", [step.name for step in steps])
        for step, save in itertools.product(steps, (self.by_rename, self.in_place)):
            with self.subTest(step=step, save=save.__name__):
                self.keeps(text, self.held([step], [lambda save=save: save(text)]))

    def test_a_slow_save_that_begins_before_each_call_and_ends_after_the_run(self):
        text = make.tmx(["##.", "###"])
        for step in self.steps_after_reading():
            with self.subTest(step=step):
                opened = []
                outcome = self.held([step], [lambda opened=opened: opened.append(self.map.open("w"))])
                with opened[0] as file:
                    file.write(text)
                self.keeps(text, outcome)

    def test_the_later_of_two_saves_stays(self):
        first, second = make.tmx(["##.", "###"]), make.tmx([".##", "###"])
        (swap,) = [step for step in self.steps_after_reading() if step.name == "renameat2"]
        number = int(swap.place.split(":")[1])
        for gap, save in itertools.product(range(1, 16), (self.by_rename, self.in_place)):
            with self.subTest(gap=gap, save=save.__name__):
                later = swap._replace(place=f"call:{number + gap}")
                self.keeps(second, self.held([swap, later], [lambda save=save: save(first),
                                                             lambda save=save: save(second)]))

    def test_a_save_that_cannot_be_put_back_is_not_removed(self):
        text = make.tmx(["##.", "###"])
        (swap,) = [step for step in self.steps_after_reading() if step.name == "renameat2"]
        failures = {"renameat2": errno.EIO, "rename": errno.EIO}
        outcome = self.held([swap], [lambda: self.by_rename(text)], failures)
        self.assertEqual([outcome.files[name].decode() for name in filter(is_scratch, outcome.files)], [text])
        self.assertRegex(outcome.messages, r"^a.tmx: .* could not be put back; .* \.tmxcollider-\*\.tmp")

    def test_a_map_that_is_deleted_stays_so(self):
        for step in self.steps_after_reading():
            self.assertEqual(self.held([step], [self.map.unlink]).files, {}, step)

    def test_without_a_swap_a_save_is_seen_up_to_the_last_look(self):
        text = make.tmx(["##.", "###"])
        steps = self.steps_after_reading(NO_SWAP)
        for step in steps[:[step.name for step in steps].index("flock") + 2]:
            outcome = self.held([step], [lambda: self.by_rename(text)], NO_SWAP)
            self.assertEqual((outcome.status, outcome.files), (4, {"a.tmx": text.encode()}), step)

    def test_a_second_run_before_each_call(self):
        for always in ({}, NO_SWAP, {"flock": errno.ENOLCK}):
            for step in self.traced("call", self.UPDATE, always)[1]:
                with self.subTest(always=always, step=step):
                    others = []
                    ours = self.held([step], [lambda others=others, always=always: others.append(
                        self.outcome(["update", "a.tmx", "--ppm", "2"], always))], always)
                    stored = make.values(make.generated(self.read("a.tmx")))
                    self.assertIn((ours.status, others[0].status), [(0, 0), (0, 4), (4, 0)])
                    self.assertEqual(("tmxcollider.y-up" in stored, "tmxcollider.ppm" in stored),
                                     (not ours.status, not others[0].status))
                    self.assertEqual(list(ours.files), ["a.tmx"])
                    for run in (ours, others[0]):
                        self.assertEqual(run.messages.endswith("; run again\n"), run.status == 4)
