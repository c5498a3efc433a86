"""The checks of `make lint` on small trees, to show that each can pass and can fail."""
import sys
import unittest
from pathlib import Path

from workshop import TOP, Workshop


class Calls(Workshop):
    def check(self, sources, status):
        objects = [self.write(name, text).with_suffix(".o") for name, text in sources.items()]
        for path in objects:
            self.call("cc", "-c", "-o", path, path.with_suffix(".c"))
        return self.call(sys.executable, TOP / ".make/check-calls", self.folder, *objects,
                         status=status)

    def check_calls(self, calls, status):
        """Each file defines a function of its own name, which calls those of the letters given."""
        return self.check({
            f"{file}.c": f"void a(void), b(void), c(void), d(void);\nvoid {Path(file).name}(void)"
                         f"{{ {' '.join(f'{name}();' for name in callees)} }}"
            for file, callees in calls.items()}, status)

    def test_a_diamond_passes_and_a_pair_does_not(self):
        self.check_calls({"x/a": "bc", "x/b": "d", "x/c": "d", "x/d": ""}, status=0)
        self.check_calls({"x/a": "b", "x/y/b": "a"}, status=1)

    def test_a_circle_is_named_with_its_calls_and_no_others(self):
        report = self.check_calls({"x/a": "b", "x/b": "cd", "x/c": "a", "x/d": ""}, status=1)
        self.assertEqual(report, "x: 3 files call each other in a circle:\n"
                                 "    a.c -> b.c: b\n    b.c -> c.c: c\n    c.c -> a.c: a\n")

    def test_two_pairs_that_share_a_file_are_a_circle(self):
        self.assertIn("3 files", self.check_calls({"x/a": "b", "x/b": "ac", "x/c": "b"}, status=1))

    def test_a_table_can_close_a_circle(self):
        self.assertIn("c.c -> a.c: table", self.check({
            "a.c": "void b(void); void (*const table[])(void) = {b};",
            "b.c": "void c(void); void b(void) { c(); }",
            "c.c": "extern void (*const table[])(void); void c(void) { table[0](); }"}, status=1))

    def test_only_main_and_static_names_may_stand_twice(self):
        text = "static int own; int shared(void) { return own; } int main(void) { return 0; }"
        self.assertEqual(self.check({"client/a.c": text, "server/b.c": text}, status=1),
                         "shared is defined in client/a.c and server/b.c\n")


class Includes(Workshop):
    def check(self, folder, line, status):
        for top in ("common", "protocol", "server", "client"):
            (self.folder / top).mkdir(exist_ok=True)
        with self.subTest(folder=folder, line=line):
            path = self.write(f"{folder}/file.c", line)
            try:
                report = self.call(TOP / ".make/check-includes", status=status)
            finally:
                path.unlink()
            self.assertEqual(folder in report, status != 0, report)

    def test_downward_passes(self):
        for folder, header in (("client/model", '"common/grid/motion.h"'),
                               ("client/mazetool", '"client/term/terminal.h"'),
                               ("server/rooms", '"server/game/game.h"'),
                               ("server/rooms", "<string.h>"),
                               ("server/rooms", '"server/rooms/core/env.h"'),
                               ("server/rooms/play", '"server/rooms/core/env.h"'),
                               ("server/net", "<sys/socket.h>")):
            self.check(folder, f"#include {header}", status=0)

    def test_upward_and_across_fail(self):
        for folder, header in (("client/model", '"server/game/game.h"'),
                               ("client/model", "<server/game/game.h>"),
                               ("client/view", '"common/search/search.h"'),
                               ("client/app", '"common/maze/maze.h"'),
                               ("client/term", '"client/model/sync/client.h"'),
                               ("client/mazetool", "<curses.h>"),
                               ("server/net", '"server/store/store.h"'),
                               ("server/rooms/core", '"server/rooms/hub.h"'),
                               ("server/rooms/core", '"server/rooms/play/broadcast.h"'),
                               ("server/net", '"server/net/router/router.h"'),
                               ("server/game", '"protocol/state.h"')):
            self.check(folder, f"#include {header}", status=1)

    def test_the_rooms_touch_no_files_or_sockets(self):
        for line in ("#include <uv.h>", "#include <sys/socket.h>",
                     '#include "common/system/file.h"', 'FILE *file = fopen(path, "r");'):
            self.check("server/rooms", line, status=1)

    def test_only_one_folder_knows_the_system(self):
        for line in ("#ifdef __linux__", "#if defined(__APPLE__)", "#ifndef _WIN32",
                     "flock(file, LOCK_EX);", "fcntl(file, F_SETLK, &lock);",
                     'open("/proc/self/exe", O_RDONLY);', "setrlimit(RLIMIT_CORE, &limit);"):
            self.check("server/app", line, status=1)
            self.check("common/system", line, status=0)

    def test_two_modules_may_not_include_each_other(self):
        self.write("protocol/other.h", '#include "protocol/file.h"')
        self.check("protocol", '#include "protocol/other.h"', status=1)

    def test_a_new_folder_needs_a_rule(self):
        self.check("server/new", "int value;", status=1)


if __name__ == "__main__":
    unittest.main()
