"""OpenSSH as a guest of a server on loopback: what it gets, and all that it is refused."""
import os
import re
import select
import shutil
import signal
import socket
import subprocess
import unittest

from cluster import Cluster
from peer import Peer, greeting
from rig import AS_ROOT, BUILD, KEY, PATIENCE_S, output_of, wait_for
from ssh_rig import LEAVES_SCREEN, SshRig, children_of, is_running


class Playing(SshRig):
    def setUp(self):
        super().setUp()
        self.serve()

    def test_a_guest_is_asked_its_name_and_then_plays_beside_whoever_is_there(self):
        host = self.teammate()
        guest = self.log_in()
        guest.see("1 of 4")
        self.assertNotIn(KEY.encode(), guest.output)
        guest.type("zo\x1aë\r")
        self.assertEqual(host.roster(2), ["host", "zoë"])
        guest.see("(you)")
        guest.type("thello\r")
        self.assertEqual(host.expect("chat")["text"], "hello")
        guest.see("zoë: hello")  # which would take the line from the next notice
        guest.type("u")
        guest.see("A guest has no sound.")
        guest.type("\r")
        host.send("ready")

        def steer_until_a_dot(state):
            guest.drain()
            guest.type("\x1b[D")
            return state.get("score")
        host.until(steer_until_a_dot)
        guest.type("qy")
        self.assertEqual(host.roster(1), ["host"])
        guest.output.clear()
        guest.see("Quick play", keys="\f")
        guest.type("\x03")
        self.assertEqual(guest.exit_status(), 0)
        self.assertIn(LEAVES_SCREEN, guest.drain())
        wait_for(lambda: not children_of(self.server), "the process to end")

    def test_a_guest_can_watch_and_a_kick_leads_back_to_the_rooms(self):
        host = self.teammate(room="den")
        watcher = self.log_in()
        watcher.see("1 of 4")
        watcher.type("eve\t\t\tw")
        watcher.see("You are watching.")
        guest = self.log_in("den")
        guest.see("1 of 4")
        guest.type("bob\r")
        self.assertEqual(host.roster(2), ["host", "bob"])
        host.send("kick", id=1)
        guest.see("You were kicked")

    def test_the_window_is_followed(self):
        guest = self.seated_guest()
        guest.resize(20, 6)
        guest.process.send_signal(signal.SIGWINCH)
        guest.see("20x6")

    def test_pixels_are_found_by_asking_the_terminal(self):
        guest = self.log_in("den", "zoë")
        guest.expect(rb"\x1b\[c", b"")
        guest.type("\x1b[6;20;10t\x1b[?62;4c\x1b[0n")
        guest.expect(rb"\x1bP[0-9;]*q")

    def test_the_terminal_and_a_few_variables_choose_how_it_is_drawn(self):
        def drawn(number, variables="A=b", **login):
            guest = self.seated_guest(f"den{number}", "bob", options=(f"-oSetEnv={variables}",),
                                      **login)
            return not guest.output.isascii(), b"38;5;" in guest.output
        self.assertEqual(drawn(1, "LANG=xx_XX.UTF-8 TERMINFO=/nowhere"), (True, True))
        self.assertEqual(drawn(2, "LC_ALL=C LANG=C.UTF-8"), (False, True))
        self.assertEqual(drawn(3, "LANG=de_DE.ISO-8859-1"), (False, True))
        self.assertEqual(drawn(4, "NO_COLOR=1"), (True, False))
        self.assertEqual(drawn(5, terminal_type="vt100"), (False, False))
        self.assertEqual(drawn(6, terminal_type="newer-than-us"), (True, True))
        self.assert_refused(self.log_in(terminal_type="../../etc/passwd"), "can't draw")

    def test_a_private_rooms_key_leads_there_and_its_invite_has_the_ssh_line(self):
        host = self.teammate(private=True)
        key = host.welcome["room_key"]
        guest = self.log_in(user=key)
        guest.see("Name")
        self.assertNotIn(b"Quick play", guest.output)
        guest.type("\tbob\r")
        self.assertEqual(host.roster(2), ["host", "bob"])
        self.assert_refused(self.log_in(user=key[:-5] + "aaaaa"), "That key opens no room here")

        native = self.on_terminal((BUILD / "pacmates", "join", f"{key}@127.0.0.1:{self.port}"),
                                  env={**os.environ, "TERM": "xterm"})
        native.see(f"ssh -p {self.port} {key}@127.0.0.1")
        native.see(host.welcome["ssh"])

    def test_a_public_server_takes_any_user(self):
        self.port = self.reserve_port()
        self.start_daemon("listening on", BUILD / "pacmates-server", "--port", self.port,
                          "--data", self.folder, "--public")
        self.seated_guest(user="anybody")

    def test_the_fingerprint_is_the_one_that_ssh_sees_and_it_lasts(self):
        def invites():
            return output_of(BUILD / "pacmates-server", "--invite", "--data",
                             self.data_folder(self.port)).splitlines()
        before = invites()
        self.assertEqual(before[1], f"ssh -p {self.port} {KEY}@127.0.0.1")
        seen = subprocess.run(self.ssh(options=("-v",)), capture_output=True, text=True).stderr
        (fingerprint,) = re.findall(r"Server host key: ssh-ed25519 (\S+)", seen)
        self.assertEqual(before[2:], [f"ssh will ask about the key {fingerprint}"])
        self.assertEqual((self.data_folder(self.port) / "ssh_host_key").stat().st_mode & 0o77, 0)
        self.server.terminate()
        self.server.wait()
        self.start_server(self.port)
        self.assertEqual(invites(), before)


class Ending(SshRig):
    def setUp(self):
        super().setUp()
        self.serve()

    def full_game(self):
        """Returns a teammate, the guest, and the user name with which that can come back."""
        guest = self.seated_guest()
        mates = [self.teammate(f"mate{n}", room="den") for n in range(3)]
        guest.type("\r")
        for mate in mates:
            mate.send("ready")
        mates[0].until(lambda line: line.get("phase") == "countdown")
        return mates[0], guest, guest.expect(rb"seat-\w{12}")[0].decode()

    def test_only_the_guest_who_dropped_gets_the_held_seat(self):
        mate, guest, user = self.full_game()
        guest.process.kill()
        mate.until(lambda line: any(seat.get("offline") for seat in line.get("roster", ())))
        wait_for(lambda: not children_of(self.server), "the process to end")
        self.log_in("den", "zoë").see("NO FREE SEAT")
        self.assert_refused(self.log_in(user="seat-" + "a" * 12), "no longer held")
        self.log_in(user=user).see("(you)")
        mate.until(lambda line: line.get("text") == "zoë is back.")

    def test_a_guest_who_closes_the_window_leaves_the_seat_free(self):
        mate, guest, _ = self.full_game()
        guest.process.send_signal(signal.SIGHUP)
        mate.until(lambda line: line.get("text") == "zoë left.")

    def test_however_the_server_ends_terminals_are_put_back_and_no_process_is_left(self):
        for number in (signal.SIGKILL, signal.SIGTERM):
            with self.subTest(number):
                self.serve()
                guest, stuck = self.seated_guest(), self.seated_guest(name="stuck")
                stuck.process.send_signal(signal.SIGSTOP)
                Peer(self, self.port, b"SSH-2.0-unfinished\r\n").lines.readline()
                processes = children_of(self.server)
                self.assertEqual(len(processes), 3)
                self.server.send_signal(number)
                self.assert_refused(guest, "The server has stopped.")
                self.assertRegex(bytes(guest.output), rb"(?s)\x1b\[\?25h\x1b\[\?1049l.*stopped")
                self.assertTrue(guest.is_restored())
                wait_for(lambda: not any(map(is_running, processes)), "the processes to end")
                self.server.wait(PATIENCE_S)

    def test_a_guest_is_told_how_to_go_on_after_a_restart(self):
        _, guest, user = self.full_game()
        self.server.terminate()
        self.assert_refused(guest, f"If it restarts, ssh in as {user} ")
        self.server.wait(PATIENCE_S)
        self.start_server(self.port)
        self.log_in(user=user).see("zoë")

    def test_a_process_that_crashes_leaves_its_seat_held_and_is_logged(self):
        mate, _, user = self.full_game()
        (process,) = children_of(self.server)
        os.kill(int(process.name), signal.SIGSEGV)
        wait_for(lambda: "process died" in self.server.log.read_text(), "the log")
        self.log_in(user=user).see("(you)")


class Refusals(SshRig):
    def run_quietly(self, command, text=""):
        return subprocess.run(command, input=text, capture_output=True, text=True,
                              timeout=PATIENCE_S, cwd=self.folder)

    def test_a_wrong_key_gets_one_sentence(self):
        self.serve()
        guest = self.log_in(user="wrong")
        self.assert_refused(guest, "That is not this server's key.")
        self.assertNotIn(b"\x1b", guest.output)

    def test_no_command_shell_or_copying(self):
        self.serve()
        marker = self.folder / "marker"
        for command, text in ((self.ssh("touch", marker), ""), (self.ssh(), f"touch {marker}\n")):
            done = self.run_quietly(command, text)
            self.assertEqual((done.returncode, done.stdout), (1, ""))
            self.assertIn("add -t", done.stderr)
        self.assertIn("subsystem request failed",
                      self.run_quietly(self.ssh("sftp", options=("-s",))).stderr)
        host = self.teammate(room="$(touch")
        self.log_in("$(touch", "marker)")
        self.assertEqual(host.roster(2), ["host", "marker)"])
        self.assert_refused(self.log_in("\x1b[2J"), "printable")
        self.assertFalse(marker.exists())

    def test_no_forwarding(self):
        self.serve()
        target = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        place = "%s:%d" % target.getsockname()
        self.assertIn("stdio forwarding failed",
                      self.run_quietly(self.ssh(options=("-W", place))).stderr)
        for entrance in ("127.0.0.1:0", self.folder / "entrance"):
            options = (f"-R{entrance}:{place}", "-oExitOnForwardFailure=yes", "-N")
            self.assertIn("remote port forwarding failed",
                          self.run_quietly(self.ssh(options=options)).stderr)
        self.assertEqual(select.select([target], [], [], 0)[0], [])

    def test_an_agent_is_never_called(self):
        self.serve()
        agent = self.enterContext(socket.create_server(str(self.folder / "agent"),
                                                       family=socket.AF_UNIX))
        guest = self.seated_guest(options=(f"-oForwardAgent={agent.getsockname()}", "-v"))
        self.assertNotIn(b"ctype auth-agent", guest.output)
        self.assertEqual(select.select([agent], [], [], 0)[0], [])

    def test_guests_are_capped_in_all_and_by_address(self):
        self.serve("--max-clients", 2, "--max-per-ip", 1)

        def from_address(number):
            return self.log_in(options=("-b", f"127.1.0.{number}"))
        from_address(1).see("Quick play")
        self.assert_refused(from_address(1), "at most 1 ssh guests from one address")
        from_address(2).see("Quick play")
        self.assert_refused(from_address(3), "its limit of ssh guests is 2")

    def test_unfinished_logins_make_way_and_time_out(self):
        self.serve()
        for _ in range(40):
            Peer(self, self.port, b"SSH-2.0-unfinished\r\n")
        guest = self.seated_guest()
        wait_for(lambda: len(children_of(self.server)) <= 16, "the oldest to make way")

        def has_timed_out():
            return len(children_of(self.server)) == 1
        self.assertFalse(has_timed_out())
        guest.wait_for(has_timed_out, "the time limit", 60 + PATIENCE_S)
        guest.type("thello\r")
        guest.see("zoë: ")

    def test_a_ban_holds_for_the_guests_own_address(self):
        self.serve()
        guest = self.seated_guest(options=("-b", "127.1.0.9"))
        admin = (BUILD / "pacmates-server", "admin", "--data", self.data_folder(self.port))
        self.assertIn("127.1.0.9", output_of(*admin, "who"))
        output_of(*admin, "ban", "zoë")
        self.assert_refused(guest, "banned")
        self.assert_refused(self.log_in(options=("-b", "127.1.0.9")), "Your address is banned")
        self.seated_guest(options=("-b", "127.1.0.10"))

    def assert_ssh_is_off(self):
        self.assert_refused(self.log_in(), "This server takes no ssh guests.")
        self.assertNotIn("ssh", self.teammate().welcome)

    def test_no_ssh_turns_it_off(self):
        self.serve("--no-ssh")
        self.assert_ssh_is_off()
        self.assertFalse((self.data_folder(self.port) / "ssh_host_key").exists())

    def test_it_is_off_where_a_process_cannot_be_confined_and_says_why(self):
        self.port = self.reserve_port()
        # The only user of this namespace is root, so there is none to become.
        server = self.start_daemon("listening on", "unshare", "--map-root-user",
                                   BUILD / "pacmates-server", "--port", self.port, "--data",
                                   self.folder)
        self.assertIn("ssh is off: A guest's process can't give up root", server.log.read_text())
        self.assert_ssh_is_off()

    def test_a_damaged_host_key_is_left_alone(self):
        self.port = self.reserve_port()
        self.data_folder(self.port).mkdir()
        (self.data_folder(self.port) / "ssh_host_key").write_text("mine")
        self.assertIn("holds no key", self.start_server(self.port).log.read_text())
        self.assert_ssh_is_off()
        self.assertEqual((self.data_folder(self.port) / "ssh_host_key").read_text(), "mine")

    def test_it_is_off_without_its_program(self):
        self.port = self.reserve_port()
        alone = shutil.copy(BUILD / "pacmates-server", self.folder)
        server = self.start_daemon("listening on", alone, "--port", self.port, "--data",
                                   self.folder)
        self.assertIn("ssh is off: Can't run pacmates-guest", server.log.read_text())
        self.assert_ssh_is_off()


class BehindHaproxy(Cluster, SshRig):
    def test_a_guest_meets_quick_play_under_its_own_address(self):
        host = self.join(name="host")
        self.log_in("lobby", "zoë", options=("-b", "127.1.0.9"))
        self.assertEqual(host.roster(2), ["host", "zoë"])
        (home,) = self.homes_of("lobby")
        self.assertIn("127.1.0.9", self.servers[home].log.read_text())


class Confinement(SshRig):
    """tests/unit/test_confine.c shows what the confinement stops."""

    def test_a_process_is_confined_before_it_speaks(self):
        self.serve()
        peer = Peer(self, self.port, b"SS")
        self.assertRegex(peer.lines.readline(), b"^SSH-2.0-")
        (process,) = children_of(self.server)
        threads = list((process / "task").iterdir())
        self.assertEqual(len(threads), 3)
        for status in ((thread / "status").read_text() for thread in threads):
            facts = dict(re.findall(r"(\w+):\t(.*)", status))
            self.assertNotIn("0", facts["Uid"].split())
            self.assertEqual((facts["NoNewPrivs"], facts["Seccomp"], int(facts["CapEff"], 16)),
                             ("1", "2", 0))
        self.assertRegex((process / "limits").read_text(), r"Max file size +0 +0")

    @unittest.skipUnless(AS_ROOT, "only root can look into the process")
    def test_a_process_holds_no_secret_that_its_guest_did_not_bring(self):
        self.key_file.write_text("the-servers-own-key\n")
        os.environ["SECRET"] = "from-the-environment"
        self.serve()
        host = Peer(self, self.port, greeting(key="the-servers-own-key", private=True))
        room_key = host.expect("welcome")["room_key"]
        self.seated_guest(user=room_key)
        (process,) = children_of(self.server)
        memory = b""
        with open(process / "mem", "rb", buffering=0) as file:
            for span in re.findall(r"(?m)^(\w+)-(\w+) rw", (process / "maps").read_text()):
                start, end = (int(number, 16) for number in span)
                memory += os.pread(file.fileno(), end - start, start)
        certificate = (self.data_folder(self.port) / "certificate.pem").read_text().split("\n")[1]
        texts = room_key, "the-servers-own-key", "from-the-environment", certificate
        self.assertEqual([text for text in texts if text.encode() in memory], [room_key])
        files = {os.readlink(link) for link in (process / "fd").iterdir()}
        self.assertEqual({name for name in files if re.match("/(?!dev/)", name)}, set())


if __name__ == "__main__":
    unittest.main()
