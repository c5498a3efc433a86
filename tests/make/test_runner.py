"""The runner of `make test`, on mock test programs."""
import signal
import subprocess
import sys
import unittest
from pathlib import Path

from workshop import TOP, Workshop

RUNNER = (sys.executable, TOP / ".make/run-tests")


class Runner(Workshop):
    def test_programs_overlap_and_their_output_does_not(self):
        self.call("mkfifo", "pipe")  # neither end opens without the other
        ann = self.mock("ann", "echo a1; echo >pipe; echo a2 >&2")
        bob = self.mock("bob", "echo b1; read line <pipe; echo b2 >&2")
        report = self.call(*RUNNER, "2", "60", ann, bob)
        self.assertRegex(report, r"ann: passed.*\na1\na2\n")
        self.assertRegex(report, r"bob: passed.*\nb1\nb2\n")
        self.assertIn("All 2 test programs passed", report)

    def test_every_failure_is_named_and_the_rest_still_run(self):
        programs = (self.write("wrong.py", "raise SystemExit('the reason')"),
                    self.mock("crash", "kill -KILL $$"), self.mock("right", "echo fine"))
        report = self.call(*RUNNER, "1", "60", *programs, status=1)
        self.assertRegex(report, r"(?s)fine.*the reason.*wrong.py \(exit status 1\)"
                                 r".*crash \(signal 9\)\n2 of 3 test programs failed")

    def test_a_failure_across_a_stall_gets_one_more_run(self):
        stall = "kill -STOP $PPID; sleep 1.5; kill -CONT $PPID"
        once = self.mock("once", f"test -e tried || {{ touch tried; {stall}; exit 3; }}")
        always = self.mock("always", f"{stall}; exit 4")
        report = self.call(*RUNNER, "1", "600", once, always, status=1)
        self.assertRegex(report, r"(?s)once: exit status 3.*stood still.*once: passed")
        self.assertEqual(report.count("always: exit status 4"), 2)
        self.assertIn("1 of 2 test programs failed", report)

    def test_what_a_program_leaves_in_its_temporary_folder_is_removed(self):
        report = self.call(*RUNNER, "1", "60", self.mock("untidy", "mktemp"))
        self.assertRegex(report.splitlines()[1], r"/pacmates-\w+/tmp\.")
        self.assertFalse(Path(report.splitlines()[1]).exists())

    def test_a_program_that_hangs_is_stopped(self):
        report = self.call(*RUNNER, "1", "0.1", self.mock("hang", "sleep 600"), status=1)
        self.assertIn("hang (stopped after 0.1 s)", report)

    def test_no_programs_is_no_success(self):
        self.call(*RUNNER, "1", "60", status=1)

    def test_an_interrupt_leaves_no_process_behind(self):
        self.call("mkfifo", "pipe")
        program = self.mock("slow", "flock lock sh -c 'echo >pipe; sleep 900' & wait")
        with subprocess.Popen((*RUNNER, "1", "900", program), cwd=self.folder) as runner:
            (self.folder / "pipe").read_text()
            runner.send_signal(signal.SIGINT)
        self.assertEqual(runner.returncode, 128 + signal.SIGINT)
        self.call("flock", "--wait", "60", "lock", "true")


if __name__ == "__main__":
    unittest.main()
