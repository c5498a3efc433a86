"""pacmates-maze as a user runs it: from a shell, and on a terminal."""

import json
import os
import re
import signal
import subprocess
import unittest

from maze_tool import PATIENCE_SECONDS, REDRAW, TOOL, TerminalTest, ToolTest, click

GRID = "0,0,0,0\n0,1,1,1\n0,0,0,0\n1,0,0,0\n"
CUT_OFF = "%%%%%%%\n%P.%.o%\n%%%%%%%\n"
TUNNEL = "%%%%%%%%\n P.  .o \n%%%-%%%%\n%%%G%%%%\n%%%%%%%%\n"


class Check(ToolTest):
    def test_a_playable_maze(self):
        report = json.loads(self.tool("check", self.save(TUNNEL), "--json").stdout)
        self.assertEqual(report, {"width": 8, "height": 5, "dots": 2, "cookies": 1,
                                  "unreachable": 0, "playable": True})

    def test_a_maze_with_food_behind_a_gate_takes_two(self):
        report = json.loads(self.tool("check", self.save("%P^=..%"), "--json").stdout)
        self.assertEqual((report["gates"], report["plates"], report["takes_two"]), (1, 1, True))
        self.assertIn("It takes two", self.tool("check", "maze.txt").stdout)
        self.assertEqual(self.tool("show", "maze.txt").stdout, "%P^=..%\n")

    def test_what_is_out_of_reach_is_counted_drawn_and_explained(self):
        report = json.loads(self.tool("check", self.save(CUT_OFF), "--json", status=1).stdout)
        self.assertEqual((report["unreachable"], report["playable"]), (2, False))
        done = self.tool("check", "maze.txt", status=1)
        self.assertIn("%P.%!!%\n", done.stdout)
        self.assertIn("maze.txt is not playable: the dot at 4,1 and 1 more", done.stderr)

    def test_an_unreadable_file(self):
        done = self.tool("check", self.save("%%%\n%D%\n", "b\x1bad"), "--json", status=2)
        self.assertEqual(done.stdout, "")
        self.assertIn("b?ad:2:2: 'D' is not a cell", done.stderr)

    def test_a_legend_makes_a_file_readable(self):
        self.save("WWWW\nW@:W\nWWWW\n")
        self.assertIn("--legend", self.tool("check", "maze.txt", status=2).stderr)
        self.tool("check", "maze.txt", "--legend", "start=@,dot=:")

    def test_a_closed_standard_input_is_an_empty_file(self):
        done = subprocess.run([TOOL, "check", "-"], preexec_fn=lambda: os.close(0), text=True,
                              capture_output=True, timeout=PATIENCE_SECONDS)
        self.assertEqual((done.returncode, done.stderr),
                         (2, "pacmates-maze: -: the file is empty\n"))

    def test_a_reserved_name_never_means_a_file(self):
        self.assertEqual(self.tool("check", "classic").stderr, "")
        done = self.tool("check", self.save(CUT_OFF, "classic"))
        self.assertIn("the file of that name is ./classic", done.stderr)
        self.tool("check", "./classic", status=1)
        self.assertIn("./tour", self.tool("check", self.save(TUNNEL, "tour"), status=2).stderr)
        self.tool("check", "./tour")
        self.assertIn("pacmates-maze list", self.tool("check", "clasic", status=2).stderr)


class Solve(ToolTest):
    def test_dfs_goes_from_corner_to_corner_and_reports_its_stack(self):
        self.assertEqual(self.solve(GRID, "--algo", "dfs"), {
            "found": True, "cost": 60, "expanded": 10, "start": [0, 0], "goal": [3, 3],
            "path": [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2], [3, 2], [3, 3]]})

    def test_the_picture_shows_path_and_backtracking(self):
        output = self.tool("solve", self.save(GRID), "--algo", "dfs").stdout
        self.assertTrue(output.startswith("Sxxx\n*%%%\n****\n%  E\n"), output)
        self.assertTrue(output.endswith("cost 60, steps 6, expanded 10\n"), output)

    def test_with_no_algo_it_compares_the_three(self):
        output = self.tool("solve", self.save(GRID), "--moves", "8").stdout
        self.assertEqual(re.findall(r"^(\w+) +(\d+) +\d+ +\d+$", output, re.MULTILINE),
                         [("dfs", "60"), ("dijkstra", "54"), ("astar", "54")])

    def test_the_default_goal_is_the_farthest_dot_by_walking(self):
        self.assertEqual(self.solve(TUNNEL)["path"][-1], [5, 1])
        self.assertEqual(self.solve("%.%%%\n%%%.%\n%P%.%\n%...%\n")["path"][-1], [3, 1])
        self.assertEqual(self.solve("P.. .", "--wrap")["path"][-1], [2, 0])

    def test_neither_the_output_nor_the_search_changes_the_ends(self):
        for name in [line.split()[0] for line in self.tool("list").stdout.splitlines()]:
            table = self.tool("solve", name).stdout
            for algo in ["dfs", "dijkstra", "astar"]:
                found = json.loads(self.tool("solve", name, "--algo", algo, "--json").stdout)
                ends = "rom {},{} to {},{}:".format(*found["start"], *found["goal"])
                self.assertIn(ends, table)
                self.assertIn(f"{ends} cost {found['cost']},",
                              self.tool("solve", name, "--algo", algo).stdout)

    def test_a_search_that_fails_names_its_ends_too(self):
        for maze in ["0,1\n1,0\n", "1,0\n0,0\n"]:
            found = self.solve(maze, status=1)
            self.assertEqual((found["start"], found["goal"]), ([0, 0], [1, 1]))

    def test_gates_are_open_unless_they_are_said_to_be_shut(self):
        self.assertEqual(self.solve("%P^=.%")["cost"], 30)
        self.assertFalse(self.solve("%P^=.%", "--shut-gates", status=1)["found"])

    def test_queries_skip_dead_ends_unless_they_are_asked_not_to(self):
        maze = self.save("0001\n0110\n0000\n")
        alone = self.solve("0001\n0110\n0000\n", "--to", "3,1")
        fast, plain = (json.loads(self.tool("solve", maze, "--queries", "-", *flags,
                                            stdin="0 0 3 1\n").stdout)
                       for flags in ([], ["--dead-ends"]))
        self.assertEqual((fast["cost"], fast["expanded"]), (alone["cost"], 7))
        self.assertEqual((plain["expanded"], alone["expanded"]), (9, 9))

    def test_tunnels_and_doors_need_their_flags(self):
        self.assertEqual(self.solve(TUNNEL, "--to", "7,1")["cost"], 60)
        self.assertEqual(self.solve(TUNNEL, "--to", "7,1", "--wrap")["path"],
                         [[1, 1], [0, 1], [7, 1]])
        self.assertFalse(self.solve(TUNNEL, "--to", "3,3", status=1)["found"])
        self.assertEqual(self.solve(TUNNEL, "--to", "3,3", "--open-doors")["cost"], 40)

    def test_the_tree_points_toward_the_start_also_through_a_tunnel(self):
        output = self.tool("solve", self.save("P..%.."), "--tree", "--wrap").stdout
        self.assertIn("S<<%>>\n", output)

    def test_bad_ends(self):
        self.save(GRID)
        for flag, place, message in [("--from", "1,1", "the start 1,1 is in a wall"),
                                     ("--to", "4,0", "the goal 4,0 is off the map"),
                                     ("--from", "-1,0", "the start -1,0 is off the map")]:
            self.assertIn(message, self.tool("solve", "maze.txt", flag, place, status=2).stderr)
        self.assertFalse(self.solve("0,0\n0,1\n", status=1)["found"])

    def test_queries_get_a_line_each_even_where_they_are_impossible(self):
        self.save("sx sy gx gy\n0 0 3 3\n1 1 0 0\n0 0 9 9\n3 0 3 0\n", "queries")
        done = self.tool("solve", self.save(GRID), "--queries", "queries", "--json")
        answers = [json.loads(line) for line in done.stdout.splitlines()]
        self.assertEqual([(a["found"], a.get("cost"), "path" in a) for a in answers],
                         [(True, 60, False), (False, None, False), (False, None, False),
                          (True, 0, False)])
        self.assertIn("queries:3: the start 1,1 is in a wall", done.stderr)

    def test_a_scenario_for_another_map_is_refused(self):
        done = self.tool("solve", self.save(GRID), "--queries", "-", status=2,
                         stdin="version 1\n0 a.map 8 8 0 0 3 0 3\n")
        self.assertEqual(done.stdout, "")
        self.assertIn("a map of 8x8, but this one is 4x4", done.stderr)

    def test_a_scenario_is_for_8_moves_unless_told_otherwise(self):
        scenario = self.save("version 1\n0 a.map 4 4 1 2 2 3 1.41\n", "a.scen")
        self.assertEqual(self.solve(GRID, "--queries", scenario)["cost"], 14)
        self.assertEqual(self.solve(GRID, "--queries", scenario, "--moves", "4")["cost"], 20)
        self.assertEqual(self.solve(GRID, "--queries", self.save("1 2 2 3", "q"))["cost"], 20)

    def test_the_goal_in_a_file_is_the_default_and_survives_show(self):
        maze = "......\n.S.G..\n"
        self.assertEqual(self.solve(maze)["path"], [[1, 1], [2, 1], [3, 1]])
        self.assertEqual(self.solve(maze, "--to", "0,1")["cost"], 10)
        self.assertEqual(self.solve(self.tool("show", "maze.txt").stdout)["cost"], 20)

    def test_a_grid_whose_floor_is_1_gets_the_legend_that_it_needs(self):
        done = self.tool("solve", self.save("1,1\n0,1\n"), status=1)
        legend = re.search(r"0,0 is in a wall.*--legend ([\w=,]+)", done.stderr)[1]
        self.assertEqual(self.solve("1,1\n0,1\n", "--legend", legend)["cost"], 20)
        for flags in [(), ("--json",), ("--algo", "dfs")]:
            done = self.tool("solve", self.save("0,1,0\n0,1,0\n"), *flags, status=1)
            self.assertIn("if 1 is floor, add --legend wall=0", done.stderr)
        self.assertNotIn("--legend", self.tool("solve", self.save("%.\n..\n"), status=1).stderr)

    def test_the_largest_map(self):
        self.save("type octile\nheight 2048\nwidth 2048\nmap\n" + ("." * 2048 + "\n") * 2048)
        done = self.tool("solve", "maze.txt", "--algo", "dijkstra", "--moves", "8", "--json")
        self.assertEqual(json.loads(done.stdout)["cost"], 2047 * 14)


class Commands(ToolTest):
    def test_a_generated_maze_reads_back_as_it_was_printed(self):
        for size in ["29x23", "28x31"]:
            maze = self.tool("generate", "--size", size, "--seed", "7").stdout
            self.assertEqual(self.tool("show", "-", stdin=maze).stdout, maze)
            self.assertIn(size + " tiles", self.tool("check", "-", stdin=maze).stdout)

    def test_a_maze_with_a_blank_margin_reads_back_as_it_was_shown(self):
        shown = self.tool("show", "-", stdin="0100\n0110\n0000\n").stdout
        self.assertEqual(shown, "pacmates maze 4x3\n %  \n %% \n    \n")
        self.assertEqual(self.solve(shown)["cost"], 50)

    def test_only_a_seed_repeats_a_maze(self):
        self.assertEqual(len({self.tool("generate", "--seed", "1").stdout for _ in range(2)}), 1)
        self.assertGreater(len({self.tool("generate").stdout for _ in range(3)}), 1)

    def test_every_listed_maze_can_be_saved_and_played(self):
        names = [line.split()[0] for line in self.tool("list").stdout.splitlines()]
        self.assertGreaterEqual(len(names), 5)
        for name in names:
            self.tool("check", "-", stdin=self.tool("show", name).stdout)

    def test_help_and_version(self):
        self.assertIn("--queries FILE", self.tool("--help").stdout)
        self.assertEqual(self.tool("help", "solve").stdout, self.tool("-h").stdout)
        self.assertRegex(self.tool("--version").stdout, r"^pacmates-maze \d+\.\d+\.\d+\n$")

    def test_a_wrong_call_gets_one_line_that_says_why(self):
        for call, message in [
                ("", "Name a command"),
                ("sol\x1bve", 'no command "sol?ve"'),
                ("check", "check needs a MAZE"),
                ("check a b", "Too many arguments for check"),
                ("check classic --wrap", "--wrap does not go with check"),
                ("show classic --legend wall=X", "--legend is for a file"),
                ("check - --legend hedge=X", "write ROLE=SYMBOL"),
                ("solve classic --fast", "no option --fast"),
                ("solve classic -xy", "no option -x"),
                ("solve classic --algo", "--algo needs a value"),
                ("solve classic --algo bfs", 'dfs, dijkstra or astar, not "bfs"'),
                ("solve classic --moves 6", "4 or 8"),
                ("solve classic --to 3", "a column and a row"),
                ("solve classic --to 1,1 --queries q", "does not go with"),
                ("solve classic --tree --algo dfs", "Only dijkstra"),
                ("solve classic --trace --json", "--trace does not go with"),
                ("solve classic --animate", "needs a terminal"),
                ("generate --size 5x5", "from 15x11 to 250x250"),
                ("generate --seed one", "a number from 0")]:
            with self.subTest(call):
                done = self.tool(*call.split(), status=2)
                self.assertIn(message, done.stderr)
                self.assertEqual((done.stdout, done.stderr.count("\n")), ("", 1))

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "w") as full:
            done = subprocess.run([TOOL, "generate"], stdout=full, stderr=subprocess.PIPE,
                                  text=True, timeout=PATIENCE_SECONDS)
        self.assertEqual(done.returncode, 2)
        self.assertIn("Can't write the output", done.stderr)


class Trace(ToolTest):
    def trace(self, maze, *arguments, status=0):
        output = self.tool("solve", "-", "--trace", *arguments, stdin=maze, status=status).stdout
        heading, *rows, summary = output.splitlines()
        self.assertEqual(heading.split(), ["tile", "g", "h", "f", "frontier"])
        self.assertTrue(summary.endswith(f"expanded {len(rows)}"), output)
        return [" ".join(row.split()) for row in rows]

    def test_each_expansion_is_a_line(self):
        self.assertEqual(self.trace("000\n010\n"), [
            "0,0 0 30 30 0", "0,1 10 20 30 1", "1,0 10 20 30 0", "2,0 20 10 30 0", "2,1 30 0 30 0"])

    def test_the_frontier_of_the_dfs_is_its_stack(self):
        self.assertEqual(self.trace("00\n01\n00\n", "--algo", "dfs"), [
            "0,0 0 0 0 1", "1,0 10 0 10 2", "0,1 10 0 10 2", "0,2 20 0 20 3", "1,2 30 0 30 4"])

    def test_a_search_that_fails_or_starts_at_its_goal_is_traced_too(self):
        for name in ["dfs", "dijkstra", "astar"]:
            self.assertEqual(len(self.trace("0010", "--algo", name, status=1)), 2)
            self.assertEqual(len(self.trace("0010", "--algo", name, "--to", "0,0")), 1)


class OnATerminal(TerminalTest):
    def test_long_figures_do_not_run_together(self):
        self.start("classic", "--animate", "--algo", "dfs", "--to", "3,1")
        self.expect(rb"dfs: running")
        self.expect(rb"dfs: found[^/]*cost 1560\b[^/]*expanded 192\b", b"\n" + REDRAW)

    def test_g_h_and_f_stay_apart_on_a_long_path(self):
        bends = ["1" * 59 + "0", "0" + "1" * 59]
        rows = [bends[y // 2 % 2] if y % 2 else "0" * 60 for y in range(57)]
        self.start(self.save("\n".join(rows)), "--animate", term="vt100")
        self.expect(rb"running")
        gap = rb"(?: |\x1b\[\d+C)+"
        self.expect(rb"In hand.*59,56%b17670%b0%b17670" % (gap, gap, gap), b"\n" + REDRAW)

    def test_the_smallest_window_says_how_to_quit(self):
        for flag in ["--animate", "--race"]:
            self.start("classic", flag)
            self.expect(rb"keys.*quit")

    def test_pause_step_speed_and_switch(self):
        self.start("classic", "--algo", "dfs", "--animate")
        self.expect(rb"dfs: running.*speed 16/s")
        self.expect(rb"dfs: paused[^/]*expanded 1\b", b" r" + REDRAW)
        self.expect(rb"cost 20\b[^/]*expanded 3\b[^/]*speed 64/s", b"nn+++-" + REDRAW)
        self.expect(rb"dijkstra: found", b"a\n" + REDRAW)
        self.expect(rb"\x1b\[\?1049l.*dijkstra from \d+,\d+ to \d+,\d+: cost", b"q")
        self.assert_ends_cleanly(0)

    def test_edges_are_relaxed_one_by_one_and_steps_can_be_taken_back(self):
        self.start(self.save(GRID), "--animate")
        self.expect(rb"Take 0,0 from the queue: its f = g \+ h = 0 \+ 60 = 60", b" rn" + REDRAW)
        self.expect(rb"Queue 2.*Relax the edge to 0,1: 0 \+ 10 = 10", b"nn" + REDRAW)
        self.expect(rb"step 2\b.*Queue 1.*Relax the edge to 1,0", b"nnbbb" + REDRAW)

    def test_the_start_and_the_goal_move_by_keys_and_by_the_mouse(self):
        self.start(self.save(GRID), "--animate")
        self.expect(rb"The goal is at 3,0", b"ekk" + REDRAW)  # it hops over the wall
        self.expect(rb"astar from 1,2 to 3,0: cost 60", b"\n" + click(6, 6, button=2) + b"q")

    def test_a_race_shows_all_three_and_ends_in_their_table(self):
        self.start(self.save(GRID), "--race")
        self.expect(rb"dfs[^\n]*found.*dijkstra[^\n]*found.*astar[^\n]*found", b"\n" + REDRAW)
        self.expect(rb"dfs +60 +6 +10\r\ndijkstra +60 +6 +12\r\nastar +60 +6 +7\r\n", b"q")
        self.assert_ends_cleanly(0)

    def test_it_plays_to_the_end_by_itself(self):
        self.start(self.save("0010"), "--animate", term="vt100")
        self.expect(rb"no path")
        self.expect(rb"astar from 0,0 to 3,0: no path", b"q")
        self.assert_ends_cleanly(1)

    def test_a_large_maze_scrolls_and_any_size_of_window_will_do(self):
        self.start(self.save("P" + " " * 298 + "Go."), "--animate", NO_COLOR="1")
        self.expect(rb"arrows\S* \S*scroll")
        self.expect(rb"astar: paused", b" r" + REDRAW)
        self.expect(rb"Go", b"\x1b[C\x1bOC" * 8)
        for size in [(1, 1), (200, 3), (3, 200)]:
            self.terminal.resize(*size)
            self.process.send_signal(signal.SIGWINCH)
            self.terminal.output.clear()
            self.expect(rb"\x1b\[2J")
        self.expect(rb"cost 3010", b"q")
        self.assert_ends_cleanly(0)

    def assert_signal_ends_it_cleanly(self, number):
        self.start("classic", "--animate")
        self.expect(rb"running")
        self.process.send_signal(number)
        self.expect(rb"\x1b\[\?1049l")
        self.assert_ends_cleanly(1)

    def test_an_interrupt_leaves_the_terminal_as_it_was(self):
        self.assert_signal_ends_it_cleanly(signal.SIGINT)

    def test_so_does_sigterm(self):
        self.assert_signal_ends_it_cleanly(signal.SIGTERM)

    def test_a_closed_terminal_ends_it_even_with_no_sighup(self):
        self.start("classic", "--animate")
        self.expect(rb"running")
        self.expect(rb"paused", b" " + REDRAW)
        self.terminal.hang_up()
        self.assertEqual(self.process.wait(PATIENCE_SECONDS), 2)

    def test_a_terminal_that_cannot_draw_is_refused(self):
        self.start("classic", "--animate", term="dumb")
        self.expect(rb"cannot draw on this terminal \(TERM=dumb\)")
        self.assert_ends_cleanly(2)

    def test_the_picture_has_square_tiles_and_obeys_no_color(self):
        self.start(self.save(GRID), "--algo", "dfs", NO_COLOR="1")
        self.expect(rb"^S x x x \r\n\* %%%%%%\r\n")


if __name__ == "__main__":
    unittest.main()
