"""pacmates-maze edit on a terminal, and the server's --trial that it relies on."""

import json
import os
import signal
import subprocess
import time
import unittest
from pathlib import Path

from maze_tool import PATIENCE_SECONDS, REDRAW, TOOL, TerminalTest, ToolTest, click

ROOM = "%%%%%%%\n%P    %\n%     %\n%    .%\n%%%%%%%\n"  # the cursor starts in its middle
WALLED = ROOM.replace("%     %", "%  %  %")
GATED = "%%%%%%%%%%%\n%P.P.^%...%\n%.%%%.=.%.%\n%.....%..G%\n%%%%%%%%%%%\n"


class Editor(TerminalTest):
    COMMAND = "edit"

    def edit(self, *arguments, shows=rb"wall"):
        (self.folder / "tmp").mkdir(exist_ok=True)
        self.start(*arguments, TMPDIR=str(self.folder / "tmp"))
        self.expect(shows)

    def see(self, pattern, keys):
        self.expect(pattern, keys + REDRAW)

    def leave(self, keys=b"q"):
        self.expect(rb"\x1b\[\?1002l", keys)
        self.assert_ends_cleanly(0)

    def text(self, name="maze.txt"):
        return (self.folder / name).read_text()

    def drafts(self):
        return list(self.folder.glob(".local/state/pacmates/drafts/draft-*"))

    def test_own_mazes_open_by_name_unless_a_file_here_has_it(self):
        own = ".local/share/pacmates/mazes/v1.2.txt"
        (self.folder / own).parent.mkdir(parents=True)
        self.save(ROOM, own)
        self.edit(shows=rb"New")
        self.see(rb"Playable", b"v1.2\r")
        self.leave()
        self.edit("v1.2")
        self.leave(b" sq")
        self.assertEqual(self.text(own), WALLED)
        self.edit(self.save(ROOM, "v1.2"))
        self.leave(b" sq")
        self.assertEqual(self.text("v1.2"), WALLED)

    def test_ascii_keeps_unicode_off_a_screen_that_could_show_it(self):
        for flags in ((), ("--ascii",)):
            self.start("new.txt", *flags, LANG="C.UTF-8")
            arrows = self.expect(rb"Choose with (.*)On a generated")[1]
            self.assertEqual(arrows.isascii(), bool(flags))

    def choose(self, settings):
        (self.folder / ".config/pacmates").mkdir(parents=True, exist_ok=True)
        self.save(settings, ".config/pacmates/settings.ini")

    def test_it_draws_in_the_colours_of_the_settings(self):
        for colours, shade in [("arcade", b"83"), ("colour-blind", b"50")]:
            self.choose(f"[game]\ncolours = {colours}\n")
            self.start(self.save(ROOM), term="xterm-256color")
            self.assertEqual(self.expect(rb".*38;5;(\d+)m.*?Playable")[1], shade)

    def test_chosen_keys_steer_and_the_commands_that_had_them_move_to_capitals(self):
        self.choose("[keys]\nup = w\nleft = a\ndown = s\nright = d\nhelp = space\n")
        self.edit(self.save(ROOM), shows=rb"S\S* \S*save")
        self.leave(b"wa sd sdSq")
        self.assertEqual(self.text(), WALLED.replace("%P ", "%P%"))

    def test_a_first_maze_from_a_name_to_a_playable_file(self):
        self.edit(shows=rb"Type a name")
        self.see(rb"no player start", b"first\n\nr11x7\n")
        self.see(rb"Playable", b"7 5jj f")
        self.leave(b"qy")
        self.assertEqual(self.text(".local/share/pacmates/mazes/first.txt"),
                         "%%%%%%%%%%%\n%.........%\n%.%%%-%%%.%\n%.%GG GG%.%\n"
                         "%.%%%%%%%.%\n%....P....%\n%%%%%%%%%%%\n")
        self.assertEqual(self.drafts(), [])

    def test_escape_leads_from_the_origins_back_to_the_list_of_mazes(self):
        self.edit(shows=rb"Type a name")
        self.see(rb"Start from", b"wrong\n")
        self.expect(rb"Type a name", b"\x1b")
        self.leave(b"right\n\nsq")
        mazes = self.folder / ".local/share/pacmates/mazes"
        self.assertEqual([file.name for file in mazes.iterdir()], ["right.txt"])

    def test_a_new_file_can_start_from_a_built_in_maze(self):
        self.edit("new.txt", shows=rb"Start from")
        self.leave(b"\x1b[B\x1b[B\nsq")
        self.assertEqual(self.text("new.txt"), self.tool("show", "classic").stdout)

    def test_the_mouse_draws_mirrored_lines_and_a_drag_is_one_undo(self):
        self.edit(self.save(ROOM))  # a tile is 4 cells by 2
        keys = b"m4" + click(8, 2, to=(8, 6)) + click(4, 4, to=(12, 4)) + b"um"
        self.leave(keys + b"m" + click(16, 2, button=2) + b"sq")
        self.assertEqual(self.text(), "%%%%%%%\n%Po   %\n% o o %\n% o o.%\n%%%%%%%\n")

    def test_it_says_what_is_out_of_reach_as_one_draws(self):
        self.edit(self.save(ROOM))
        self.see(rb"Not playable yet.*the dot at 5,3", b"ll hj ")
        self.see(rb"Playable", b"u")

    def test_the_cursor_does_not_hide_a_mark(self):
        self.edit(self.save(ROOM))
        self.see(rb"!\..*goes to the next", b"ll hj \t")

    def test_choosing_a_brush_leaves_the_view_where_the_wheel_put_it(self):
        self.edit(self.save("%P.%\n" + "%  %\n" * 99))
        self.see(rb"at 2,50", b"")
        self.see(rb"For a few seconds", b"\x1b[<64;1;1M" * 30 + b"4")
        self.leave(click(2, 1) + b"sq")
        self.assertEqual(self.text().splitlines()[:2], ["%P.%", "%o %"])

    def test_a_long_message_keeps_its_cause_in_sight(self):
        self.edit(self.save(ROOM))
        self.see(rb"Not saved:.*exist", b"a" + b"x" * 90 + b"/copy\n")

    def test_it_asks_before_it_drops_changes(self):
        self.edit(self.save(ROOM))
        self.see(rb"not saved", b" q")
        self.leave(b"n")
        self.assertEqual((self.text(), self.drafts()), (ROOM, []))

    def test_saving_follows_a_link_and_keeps_the_permissions(self):
        real = self.folder / self.save(ROOM)
        real.chmod(0o640)
        before = real.stat().st_ino
        (self.folder / "link").symlink_to("maze.txt")
        self.edit("link")
        self.leave(b" sq")
        self.assertEqual((self.text(), real.stat().st_mode & 0o777), (WALLED, 0o640))
        self.assertNotEqual(real.stat().st_ino, before)
        self.assertTrue((self.folder / "link").is_symlink())

    def test_a_read_only_file_is_not_replaced_even_by_root(self):
        (self.folder / self.save(ROOM)).chmod(0o444)
        self.edit("maze.txt")
        self.see(rb"Not saved: Permission denied", b" s")
        self.leave(b"acopy\nq")
        self.assertEqual((self.text(), self.text("copy.txt")), (ROOM, WALLED))

    def test_a_link_to_a_missing_file_makes_that_file(self):
        (self.folder / "link").symlink_to("maze.txt")
        self.edit("link", shows=rb"Start from")
        self.leave(b"\nr3x3\nsq")
        self.assertEqual(self.text(), "%%%\n% %\n%%%\n")

    def test_a_file_of_another_form_is_rewritten_only_on_a_yes(self):
        table = "1,1,1\n9,0,2\n1,1,1\n"
        self.edit(self.save(table))
        self.see(rb"another form", b"3 s")
        self.leave(b"ncopy\nq")
        self.assertEqual((self.text(), self.text("copy.txt")), (table, "%%%\nP..\n%%%\n"))
        self.edit("maze.txt")
        self.leave(b"syq")
        self.assertEqual(self.text(), "%%%\nP .\n%%%\n")

    def test_a_file_from_windows_is_saved_unasked_with_its_line_ends(self):
        path = self.folder / "maze.txt"
        for text in [ROOM, ROOM.rstrip()]:
            path.write_bytes(text.replace("\n", "\r\n").encode())
            self.edit("maze.txt")
            self.leave(b" sq")
            self.assertEqual(path.read_bytes(), WALLED.replace("\n", "\r\n").encode())

    def test_another_programs_change_is_not_overwritten_unasked(self):
        self.edit(self.save(ROOM))
        self.save(GATED)
        self.see(rb"changed by another program", b" s")
        self.see(rb"there already", b"nmaze.txt\n")
        self.leave(b"nqn")
        self.assertEqual(self.text(), GATED)

    def await_draft(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not any(draft.stat().st_size for draft in self.drafts()):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def assert_work_outlives(self, end):
        self.edit(self.save(ROOM))
        self.see(rb"unsaved", b" ")
        self.await_draft()
        end()
        self.process.wait(PATIENCE_SECONDS)
        self.assertEqual(self.text(), ROOM)
        self.edit("maze.txt", shows=rb"never saved")
        self.leave(b"ysq")
        self.assertEqual((self.text(), self.drafts()), (WALLED, []))

    def test_unsaved_work_outlives_a_closed_terminal(self):
        self.assert_work_outlives(lambda: self.terminal.hang_up())

    def test_unsaved_work_outlives_a_hang_up(self):
        self.assert_work_outlives(lambda: self.process.send_signal(signal.SIGHUP))

    def test_unsaved_work_outlives_a_kill(self):
        self.assert_work_outlives(lambda: self.process.kill())

    def interrupt(self, keys):
        self.expect(rb"is not saved", keys + b"\x03")
        self.process.wait(PATIENCE_SECONDS)

    def beside_another_editor(self, other_keys):
        """Opens the maze twice, and interrupts the second editor after its keys."""
        self.edit(self.save(ROOM))
        first = dict(vars(self))
        self.edit("maze.txt")
        self.interrupt(other_keys)
        vars(self).update(first)

    def test_quitting_leaves_the_unsaved_work_of_another_editor(self):
        self.beside_another_editor(b" ")
        self.leave()
        self.edit("maze.txt", shows=rb"never saved")
        self.leave(b"ysq")
        self.assertEqual((self.text(), self.drafts()), (WALLED, []))

    def test_a_second_editor_leaves_a_running_editors_draft_alone(self):
        self.edit(self.save(ROOM))
        self.see(rb"unsaved", b" ")
        self.await_draft()
        first = self.process
        self.start("maze.txt")
        self.assertEqual(self.expect(rb"never saved|Move with the arrows")[0][:4], b"Move")
        self.leave()
        first.kill()
        first.wait()
        self.edit("maze.txt", shows=rb"never saved")
        self.leave(b"ysq")
        self.assertEqual(self.text(), WALLED)
        self.assertEqual(list(self.folder.glob(".local/state/pacmates/drafts/*")), [])

    def test_the_unsaved_work_of_two_editors_is_offered_in_turn(self):
        self.beside_another_editor(b" ")
        self.interrupt(b"4 ")
        for name in [b"one", b"two"]:
            self.edit("maze.txt", shows=rb"never saved")
            self.leave(b"ya" + name + b"\nq")
        self.assertEqual({self.text("one.txt"), self.text("two.txt")},
                         {WALLED, ROOM.replace("%     %", "%  o  %")})
        self.assertEqual(self.drafts(), [])

    def test_unsaved_work_does_not_overwrite_a_later_change_unasked(self):
        self.edit(self.save(ROOM))
        self.interrupt(b" ")
        self.edit(self.save(GATED), shows=rb"never saved")
        self.see(rb"Move with the arrows", b"y")
        self.interrupt(b"")
        self.edit("maze.txt", shows=rb"never saved")
        self.see(rb"changed by another program", b"ys")
        self.leave(b"nmine\nq")
        self.assertEqual((self.text(), self.text("mine.txt")), (GATED, WALLED))

    def test_work_that_cannot_be_kept_aside_is_printed(self):
        self.save("", ".local")
        self.edit(self.save(ROOM))
        self.see(rb"Save often", b" ")
        self.expect(WALLED.replace("\n", "\r\n").encode(), b"\x03")

    def play_and_come_back(self, maze, lobby):
        self.edit(self.save(maze))
        self.expect(lobby, b"p")
        self.expect(rb"Leave the game", b"q")
        self.expect(rb"cookie.*plate", b"y")
        self.leave()
        self.assertEqual(os.listdir(self.folder / "tmp"), [])
        self.assertFalse((self.folder / ".local/share").exists())

    def test_one_key_plays_it_and_comes_back_leaving_nothing(self):
        self.play_and_come_back(ROOM, rb"LOBBY")

    def test_a_maze_with_gates_is_played_as_teamwork(self):
        self.play_and_come_back(GATED, rb"teamwork")

    def start_playtest(self):
        """Returns the process id of the game."""
        self.edit(self.save(ROOM))
        self.expect(rb"LOBBY", b"p")
        return int(Path(f"/proc/{self.process.pid}/task/{self.process.pid}/children").read_text())

    def test_a_game_that_crashes_is_reported_and_the_terminal_is_mended(self):
        os.kill(self.start_playtest(), signal.SIGKILL)
        self.expect(rb"The game has crashed: Killed")
        self.leave()

    def test_ctrl_c_ends_only_the_game(self):
        self.start_playtest()
        self.assertNotIn(b"crashed", self.expect(rb".*play best", b"\x03")[0])
        self.leave()

    def test_a_signal_ends_the_game_and_then_the_editor(self):
        game = self.start_playtest()
        self.process.terminate()
        self.assert_ends_cleanly(1)
        self.assertFalse(Path(f"/proc/{game}").exists())
        self.assertEqual(os.listdir(self.folder / "tmp"), [])

    def test_bots_play_it_a_hundred_times(self):
        self.edit(self.save(GATED))
        self.expect(rb"marks where bots were caught", b"b")
        self.see(rb"Bots clear \d+ of 100", b"")
        self.leave()

    def test_leaving_stops_the_bots(self):
        self.edit(self.save(self.tool("generate", "--size", "250x250", "--seed", "1").stdout))
        self.expect(rb"bots are playing", b"b")
        self.leave()
        with self.assertRaises(ProcessLookupError):
            os.killpg(self.process.pid, 0)

    def test_any_size_of_window_will_do(self):
        self.edit(self.save(GATED))
        for keys in [b"", b"?", b" r", b"\nn", b"\nq"]:
            for size in [(1, 1), (200, 3), (3, 200), (80, 24)]:
                self.terminal.resize(*size)
                self.process.send_signal(signal.SIGWINCH)
                self.terminal.output.clear()
                self.expect(rb"\x1b\[2J", keys if size == (1, 1) else b"")
        self.leave(b"n")

    def test_what_cannot_be_edited_is_refused_before_the_terminal_is_taken(self):
        for name, message in [("-", "not standard input"), ("tmp/no/maze", "folder does not exist"),
                              (".", "not a plain file"), (self.save("%PX%", "bad"), "bad:1:3"),
                              (self.save("." * 251), "250x250"), ("new", "needs a terminal")]:
            self.assertIn(message, self.tool("edit", name, status=2).stderr)


class Trial(ToolTest):
    def trial(self, *arguments, status=0):
        done = subprocess.run([Path(TOOL).with_name("pacmates-server"), *arguments],
                              cwd=self.folder, env={"HOME": str(self.folder)}, text=True,
                              capture_output=True, timeout=PATIENCE_SECONDS)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def test_it_prints_each_game_and_their_sum_and_keeps_nothing(self):
        output = self.trial("--maze", "pocket", "--trial", "8", "--lives", "1").stdout
        *games, total = map(json.loads, output.splitlines())
        self.assertEqual([game["game"] for game in games], list(range(1, 9)))
        cleared = sum(game["result"] == "cleared" for game in games)
        self.assertEqual(total, {"games": 8, "cleared": cleared, "mode": "classic"})
        rows = self.tool("show", "pocket").stdout.splitlines()
        tiles = {rows[y][x] for game in games for x, y in game["caught"]}
        self.assertTrue(cleared and tiles and "%" not in tiles, output)
        self.assertEqual(os.listdir(self.folder), [])

    def test_each_game_goes_as_it_would_alone(self):
        def games(seed, count):
            done = self.trial("--maze", "pocket", "--seed", str(seed), "--trial", str(count))
            return [line.split(",", 1)[1] for line in done.stdout.splitlines()[:-1]]
        self.assertEqual(games(0, 12), [games(seed, 1)[0] for seed in range(12)])

    def test_gates_bring_teamwork_and_an_unplayable_maze_is_refused(self):
        self.assertIn('"teamwork"', self.trial("--maze", self.save(GATED), "--trial", "1").stdout)
        done = self.trial("--maze", self.save("%P=.%"), "--trial", "1", status=1)
        self.assertIn("no plate", done.stderr)
        self.assertIn("needs --maze", self.trial("--trial", "1", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
