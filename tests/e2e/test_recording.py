"""pacmates watch --record, with no terminal."""
import json
import os
import subprocess
import sys
import unittest

from wire import PATIENCE_S, SERVER, TOP, ServerTest, wait_for


class Recording(ServerTest):
    def record(self, server):
        self.path = self.folder / "game"
        recorder = self.enterContext(subprocess.Popen(
            [SERVER.removesuffix("-server"), "watch", f"127.0.0.1:{server.port}/den", "--record",
             self.path], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            env={**os.environ, "XDG_STATE_HOME": self.folder, "XDG_CONFIG_HOME": self.folder}))
        self.addCleanup(recorder.kill)
        wait_for(lambda: self.path.exists() and b'"lobby"' in self.path.read_bytes())
        return recorder

    def finish(self, recorder):
        self.assertEqual(recorder.communicate(timeout=PATIENCE_S)[0], b"")
        self.assertEqual(recorder.returncode, 0)
        return [json.loads(line) for line in self.path.read_text().splitlines()]

    def test_it_has_every_tick_of_a_lockstep_game_and_ends_with_it(self):
        server = self.serve("--lockstep", "--seed", "1", "--mode", "rush", "--ticks", "3000")
        recorder = self.record(server)
        score = subprocess.check_output([sys.executable, TOP / "docs/bot.py",
                                         f"127.0.0.1:{server.port}/den", "ann"], timeout=PATIENCE_S)
        lines = self.finish(recorder)
        self.assertEqual({line["tick"] for line in lines if "tick" in line}, set(range(3001)))
        self.assertEqual((lines[-1]["phase"], lines[-1]["score"]), ("over", int(score)))

    def test_a_signal_ends_it_with_a_whole_file(self):
        server = self.serve()
        recorder = self.record(server)
        self.start_game(server, "ann", room="den")
        wait_for(lambda: b'"countdown"' in self.path.read_bytes())
        recorder.terminate()
        self.assertEqual(self.finish(recorder)[0], {"type": "recording", "version": 1})


if __name__ == "__main__":
    unittest.main()
