"""The man pages and bash completion agree with each program's --help."""
import os
import re
import subprocess
import unittest

from rig import BUILD, PROGRAMS, SHIPPED, TOP, Rig, output_of

COMPLETE = """source "$0"
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
_pacmates "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
printf '%s\\n' "${COMPREPLY[@]}"
"""


def flags_in(text):
    return set(re.findall(r"--[a-z][a-z-]*", text))


def help_of(program):
    return output_of(BUILD / program, "--help")


def flags_of(program):
    """The server's admin command has a help of its own."""
    more = output_of(BUILD / program, "admin", "--help") if "admin" in commands_of(program) else ""
    return flags_in(help_of(program) + more)


def commands_of(program):
    return set(re.findall(r"^  ([a-z]+) ", help_of(program), re.MULTILINE))


class Manuals(Rig):
    def complete(self, *words):
        offers = output_of("bash", "-c", COMPLETE, SHIPPED / "completion.bash", *words,
                           cwd=self.folder, env={"PATH": f"{BUILD}:{os.defpath}"})
        return set(offers.splitlines()) - {""}

    def test_a_man_page_has_its_programs_flags_and_commands(self):
        for program in PROGRAMS:
            with self.subTest(program):
                (page,) = (TOP / "docs/man").glob(f"{program}.[0-9]")
                text = re.sub(r"\\f[A-Z]|\\%", "", page.read_text()).replace("\\-", "-")
                self.assertEqual(flags_in(text), flags_of(program))
                self.assertLessEqual(commands_of(program), set(re.findall(r"\w+", text)))

    def test_help_fits_a_window_of_default_width(self):
        for program in PROGRAMS:
            self.assertEqual([line for line in help_of(program).splitlines() if len(line) > 80], [])

    def test_completion_has_every_command_and_flag(self):
        for program in PROGRAMS:
            with self.subTest(program):
                commands = commands_of(program)
                offered = self.complete(program, "")
                self.assertEqual(offered - flags_in(" ".join(offered)), commands)
                flags = self.complete(program, "-").union(
                    *(self.complete(program, command, "-") for command in commands))
                self.assertEqual(flags, flags_of(program))

    def test_completion_offers_a_command_only_flags_that_it_takes(self):
        def objects(command, flag):
            takes_value = re.search(rf"{flag} [A-Z]", help_of("pacmates"))
            # The long name is refused after the flags are checked, so nothing is run.
            words = (command, *([] if command in ("solo", "host") else ["127.0.0.1"]),
                     f"{flag}=1" if takes_value else flag, "--name=" + "x" * 200)
            done = subprocess.run((BUILD / "pacmates", *words), capture_output=True, text=True)
            return f"{flag} does not go with" in done.stderr

        self.assertTrue(objects("join", "--lives"))
        for command in commands_of("pacmates"):
            for flag in self.complete("pacmates", command, "-"):
                self.assertFalse(objects(command, flag), (command, flag))

    def test_completion_of_values(self):
        (self.folder / "quiet too.lay").touch()
        (self.folder / "quarters").mkdir()
        for words, offers in (
                (("pacmates-maze", "solve", "x", "--algo", "d"), {"dfs", "dijkstra"}),
                (("pacmates-maze", "solve", "x", "--algo", "=", "a"), {"astar"}),
                (("pacmates-maze", "check", "qui"), {"quiet.lay", "quiet too.lay"}),
                (("pacmates", "solo", "--maze", "cla"), {"classic"}),
                (("pacmates", "--room", "solo", "j"), {"join"}),
                (("pacmates-server", "--data", "q"), {"quarters"}),
                (("pacmates-server", "admin", "--data", "x", "un"), {"unmute", "unban"}),
                (("pacmates-server", "admin", "backup", "q"), {"quarters"}),
                (("pacmates-server", "--port", ""), set())):
            self.assertEqual(self.complete(*words), offers, words)


if __name__ == "__main__":
    unittest.main()
