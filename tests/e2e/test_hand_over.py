"""The real client, while its TLS connection dies and a second one resumes it."""
import contextlib
import math
import os
import re
import select
import socket
import ssl
import struct
import sys
import threading
import unittest

from wire import SERVER, TOP, ServerTest

sys.path.append(str(TOP / "tests/support"))
from terminal import Terminal  # noqa: E402

# The ghost is walled off and one dot is round a corner, so a game on it lasts.
CALM_MAZE = "%%%%%%%%%%%\n%   P   %G%\n%.%%%%%%%%%\n%%%%%%%%%%%\n"
HOST = "127.0.0.1"


def listen_for_both():
    while True:
        tcp, udp = socket.create_server((HOST, 0)), socket.socket(type=socket.SOCK_DGRAM)
        with contextlib.suppress(OSError):
            udp.bind(tcp.getsockname())
            return tcp, udp
        tcp.close()
        udp.close()


class Router:
    """Passes TCP and UDP on to a server, and can forget its TCP connections."""

    def __init__(self, test, server):
        self.server = (HOST, server.port)
        self.listener, self.udp = listen_for_both()
        self.port = self.listener.getsockname()[1]
        self.sockets, self.ends = [self.listener, self.udp], {}
        self.inner, self.forgotten, self.held = set(), set(), set()
        self.resets = self.refuses = self.blocks_udp = self.holds_next = False
        self.refusals = self.answers = 0
        self.bytes_left = math.inf  # from the client, until it forgets and resets
        ended = threading.Event()
        thread = threading.Thread(target=self.run, args=(ended,))
        thread.start()
        test.addCleanup(thread.join)
        test.addCleanup(ended.set)

    def forget(self, resets=False, refuses=False):
        """Their bytes are dropped, and if it `resets`, the client is told so when it next sends."""
        self.resets, self.refuses, self.forgotten = resets, refuses, set(self.ends)

    def run(self, ended):
        client = None
        while not ended.is_set():
            sockets = [self.listener, self.udp, *(set(self.ends) - self.held)]
            for ready in select.select(sockets, [], [], 0.05)[0][:1]:
                if ready is self.listener:
                    self.accept()
                elif ready is self.udp:
                    datagram, sender = self.udp.recvfrom(2048)
                    self.answers += sender == self.server
                    client = client if sender == self.server else sender
                    if not self.blocks_udp:
                        self.udp.sendto(datagram, client if sender == self.server else self.server)
                else:
                    self.carry(ready)
        for each in self.sockets:
            each.close()

    def accept(self):
        inner, outer = self.listener.accept()[0], socket.socket()
        self.sockets += inner, outer
        if self.refuses or outer.connect_ex(self.server):
            inner.close()
            self.refusals += 1
        else:
            self.inner.add(inner)
            self.ends.update({inner: outer, outer: inner})
            if self.holds_next:  # the client can finish its handshake, but no more gets through
                self.carry(inner)
                self.holds_next, self.held = False, {inner}

    def carry(self, end):
        data = b""
        with contextlib.suppress(OSError):
            data = end.recv(1000)
            self.bytes_left -= len(data) * (end in self.inner)
            if self.bytes_left < 0:
                self.bytes_left = math.inf
                self.forget(resets=True)
            if end not in self.forgotten and data:
                self.ends[end].sendall(data)
            elif end not in self.forgotten:
                self.ends[end].shutdown(socket.SHUT_WR)
        if self.resets and end in self.forgotten & self.inner:
            end.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            end.close()
            data = b""
        if not data:
            del self.ends[end]


class HandOver(ServerTest):
    def start(self, command="join", plays=True, is_calm=True):
        flags = ("--maze", self.folder / "calm.lay") if is_calm else ()
        (self.folder / "calm.lay").write_text(CALM_MAZE)
        self.server, self.heard = None, []
        # A port that is free for TCP may be taken for UDP.
        while not self.server or f"no UDP on {HOST}:{self.server.port}," in self.server.log():
            self.server = self.serve(*flags)
        self.router = Router(self, self.server)
        self.bob = self.join(self.server, "bob", room="den")
        self.ann = Terminal(
            [SERVER.removesuffix("-server"), command, f"{HOST}:{self.router.port}/den", "--name",
             "ann"],
            env={"HOME": self.folder, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8",
                 "PATH": os.defpath})
        self.addCleanup(self.ann.close)
        self.ann.see("ping ")
        self.ann.wait_for(lambda: self.router.answers >= 2, "a proved address")
        if plays:
            self.bob.send("ready")
            self.ann.type("\r" if command == "join" else "")
            self.until(lambda line: line.get("phase") == "countdown")

    def until(self, condition):
        """Bob reads on, and ann's terminal with him."""
        def has_come():
            self.bob.send("ping", id=0)
            lines = list(iter(self.bob.read, {"type": "pong", "id": 0}))
            self.heard += lines
            return any(map(condition, lines))
        self.ann.wait_for(has_come, "a line to bob")

    def until_told(self, text):
        self.until(lambda line: line.get("text") == text)

    def until_resumed(self):
        self.ann.wait_for(lambda: "goes on from" in self.server.log(), "a resumption")

    def assert_chats(self, text):
        self.ann.type(f"t{text}\r")
        self.until_told(text)

    def hold_resumption(self):
        self.router.holds_next = True
        self.router.forget()
        self.ann.wait_for(lambda: select.select(self.router.held, [], [], 0)[0], "a resumption")

    def play_by_datagram(self, refusals=1):
        self.router.forget(refuses=True)
        self.ann.wait_for(lambda: self.router.refusals >= refusals, "a second connection")

    def test_it_plays_on_and_dials_again_if_the_second_connection_fails(self):
        self.start()
        self.play_by_datagram(refusals=2)
        self.assert_chats("still here")
        self.router.refuses = False
        self.until_resumed()
        self.assertNotIn(b"NO CONNECTION", self.ann.drain())

    def test_chat_that_is_on_its_way_arrives_once(self):
        self.start(plays=False)
        self.router.forget(refuses=True)
        self.bob.send("chat", text="by datagram")
        self.ann.type("tby datagram too\r")
        self.ann.wait_for(lambda: self.router.refusals, "a second connection")
        self.router.blocks_udp = True
        self.bob.send("chat", text="marco")
        self.ann.type("tpolo\r")
        self.router.refuses = False
        self.ann.see("bob: marco")
        self.assert_chats("the end")
        self.assertEqual([line["text"] for line in self.heard if line.get("name") == "ann"],
                         ["by datagram too", "polo", "the end"])

    def test_a_maze_that_is_cut_off_half_way_arrives_whole(self):
        rows = ["%" * 100, "%P" + "." * 95 + "%G%", *["%." + "%" * 98] * 97, "%" * 100]
        mazes = self.folder / ".local/share/pacmates/mazes"
        mazes.mkdir(parents=True)
        (mazes / "wide.lay").write_text("\n".join(rows))
        self.start(plays=False, is_calm=False)
        self.bob.send("leave")
        self.ann.see("bob left")
        self.bob = self.join(self.server, "cy", room="den")
        self.ann.type("mw")
        self.ann.see("wide.lay")
        self.router.blocks_udp, self.router.bytes_left = True, 5000
        self.ann.type("\r")
        self.until(lambda line: line.get("settings", {}).get("maze") == "wide.lay")
        self.until_resumed()

    def test_a_resumed_connection_can_be_resumed(self):
        self.start(plays=False)
        self.router.blocks_udp = True  # so an echo shows that the server's answer has come
        for text in "alpha", "omicron", "zulu":
            self.router.forget(resets=True)
            self.ann.type(f"t{text}\r")
            self.ann.see(f"ann: {text}")
        self.assertEqual(self.server.log().count("goes on from"), 3)

    def test_a_resumption_that_comes_late_unseats_nobody(self):
        self.start()
        self.hold_resumption()
        late, = self.router.held
        self.ann.wait_for(lambda: re.search("goes on from|is back", self.server.log()), "ann")
        self.bob.send("chat", text="marco")
        self.ann.see("bob: marco")
        before = self.server.log()
        self.router.held = set()
        self.ann.wait_for(lambda: late not in self.router.ends, "the late one's end")
        self.ask(self.server, "status")
        self.assertEqual(self.server.log(), before)
        self.assert_chats("polo")

    def test_a_kick_that_overtakes_the_resumption_holds(self):
        self.start()
        self.hold_resumption()
        self.router.blocks_udp = True
        self.bob.send("kick", id=1)
        self.ann.wait_for(lambda: "closed with kicked" in self.server.log(), "the kick")
        self.router.held = set()
        self.ann.see("You were kicked")
        self.assertNotIn("goes on from", self.server.log())

    def test_a_server_that_has_restarted_gives_the_seat_back(self):
        self.start()
        self.hold_resumption()
        self.router.blocks_udp = True
        self.assertEqual(self.server.stop(), 0)
        self.server = self.serve("--maze", self.folder / "calm.lay", port=self.server.port)
        self.ann.see("Back online")
        self.assertIn("returns to seat 1", self.server.log())

    def test_a_server_with_another_pin_is_sent_no_resumption(self):
        self.start()
        self.data = self.folder / "other"
        self.router.server = (HOST, self.serve().port)
        self.router.forget(resets=True)
        self.ann.see("has another pin")

    def test_an_unknown_resumption_is_hung_up_on(self):
        self.start(plays=False)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        with context.wrap_socket(socket.create_connection(self.router.server, 5)) as stranger:
            stranger.sendall(b"\1" + bytes(49))
            self.assertEqual(stranger.recv(100), b"")

    def test_leaving_frees_the_seat(self):
        self.start()
        self.play_by_datagram()
        self.ann.type("qy")
        self.assertEqual(self.ann.exit_status(), 0)
        self.bob.until(text="ann left.")

    def test_a_spectator_leaves_no_double_behind(self):
        self.start("watch")
        self.router.forget()
        self.until_resumed()
        self.assertEqual(self.ask(self.server, "status")["spectators"], 1)
        self.assertEqual(self.server.log().count("watches room"), 1)

    def test_a_kick_is_told(self):
        self.start()
        self.play_by_datagram()
        self.bob.send("kick", id=1)
        self.ann.see("You were kicked")

    def test_the_line_that_meets_a_reset_arrives(self):
        self.start(plays=False)
        self.ann.type("tpolo")
        self.router.forget(resets=True)
        self.ann.type("\r")
        self.until_told("polo")

    def test_a_reset_with_no_server_behind_it_is_a_lost_connection(self):
        self.start()
        self.router.forget(resets=True)
        self.server.kill()
        self.ann.see("hung up before")


if __name__ == "__main__":
    unittest.main()
