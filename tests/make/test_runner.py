"""The runner of `make test`, on mock test programs."""
import signal
import subprocess
import sys
import unittest
from pathlib import Path

from workshop import TOP, Workshop

RUNNER = (sys.executable, TOP / ".make/run-tests")
STALL = "kill -STOP $PPID; sleep 1.5; kill -CONT $PPID"
CMOCKA_CASES = """#include "tests/support/check.h"
static void right(void **state) {}
static void wrong(void **state) { fail(); }
static void left_out(void **state) { skip(); }
int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right), cmocka_unit_test(wrong), cmocka_unit_test(left_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}"""
UNITTEST_CASES = """import unittest
class Cases(unittest.TestCase):
    def test_right(self): pass
    def test_also_right(self): pass
    def test_left_out(self): self.skipTest("not here")
    def test_broken(self): raise OSError
    def test_wrong_twice(self):
        for number in range(2):
            with self.subTest(number): self.fail()
unittest.main()"""


class Runner(Workshop):
    def test_programs_overlap_and_their_output_does_not(self):
        self.call("mkfifo", "pipe")  # neither end opens without the other
        ann = self.mock("ann", "echo a1; echo >pipe; echo a2 >&2")
        bob = self.mock("bob", "echo b1; read line <pipe; echo b2 >&2")
        report = self.call(*RUNNER, "2", "60", ann, bob)
        self.assertRegex(report, r"ann: passed.*\na1\na2\n")
        self.assertRegex(report, r"bob: passed.*\nb1\nb2\n")
        self.assertRegex(report, r"0 rerun after a stall\n2 passed, 0 failed, 0 skipped\n$")

    def test_every_failure_is_named_and_the_rest_still_run(self):
        programs = (self.write("wrong.py", "raise SystemExit('the reason')"),
                    self.mock("crash", "kill -KILL $$"), self.mock("right", "echo fine"))
        report = self.call(*RUNNER, "1", "60", *programs, status=1)
        self.assertRegex(report, r"(?s)fine.*the reason.*wrong.py \(exit status 1\)"
                                 r".*crash \(signal 9\)\n.*\n1 passed, 2 failed, 0 skipped\n$")

    def test_the_last_line_counts_the_cases_of_both_frameworks(self):
        self.call("cc", "-I", TOP, self.write("cases.c", CMOCKA_CASES), "-lcmocka", "-o", "cases")
        programs = self.folder / "cases", self.write("cases.py", UNITTEST_CASES)
        report = self.call(*RUNNER, "2", "60", *programs, status=1)
        self.assertEqual(report.splitlines()[-1], "3 passed, 3 failed, 2 skipped")

    def test_a_leak_that_is_found_after_the_last_case_is_a_failure(self):
        program = self.mock("leak", "echo '[       OK ] one'; exit 23")
        report = self.call(*RUNNER, "1", "60", program, status=1)
        self.assertEqual(report.splitlines()[-1], "1 passed, 1 failed, 0 skipped")

    def test_a_timeout_across_a_stall_gets_one_more_run(self):
        once = self.mock("once", f"test -e tried || {{ touch tried; {STALL}; sleep 600; }}")
        always = self.mock("always", f"{STALL}; sleep 600")
        report = self.call(*RUNNER, "1", "3", once, always, status=1)
        self.assertRegex(report, r"(?s)once: stopped after.*stood still.*once: passed")
        self.assertEqual(report.count("always: stopped after"), 2)
        self.assertRegex(report, r"2 rerun after a stall\n1 passed, 1 failed, 0 skipped\n$")

    def test_a_wait_that_ran_out_across_a_stall_gets_one_more_run(self):
        def failing(name, stall, *reasons):
            reports = "".join(f"; printf '\\n===\\nFAIL: a (b)\\nAssertionError: {reason}\\n'"
                              for reason in reasons)
            return self.mock(name, f"{stall}{reports}; exit 1")

        wait = "Gave up waiting for it."
        programs = failing("late", STALL, wait), failing("also_wrong", STALL, wait, "1 != 2")
        report = self.call(*RUNNER, "1", "60", *programs, status=1)
        self.assertEqual(report.count("late: exit status 1"), 2)
        self.assertEqual(report.count("also_wrong: exit status 1"), 1)

    def test_no_other_failure_across_a_stall_is_run_again(self):
        programs = (self.mock("wrong", f"{STALL}; exit 3"),
                    self.mock("crash", f"{STALL}; kill -KILL $$"),
                    self.mock("unsound", f"echo 'ERROR: AddressSanitizer'; {STALL}; sleep 600"),
                    self.mock("wrong_then_slow", f"printf ..F.; {STALL}; sleep 600"))
        report = self.call(*RUNNER, "4", "3", *programs, status=1)
        self.assertRegex(report, r"0 rerun after a stall\n0 passed, 4 failed, 0 skipped\n$")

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
