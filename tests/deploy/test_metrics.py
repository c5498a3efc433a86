"""Prometheus's own checker accepts what `pacmates-server admin metrics` prints."""
import subprocess
import unittest

from rig import BUILD, Rig, output_of

SERVER = BUILD / "pacmates-server"


class Metrics(Rig):
    def test_promtool_accepts_the_metrics_of_two_servers(self):
        for _ in range(2):
            server = self.spawn(SERVER, "--data", self.folder, "--port", 0, stdout=subprocess.PIPE,
                                stderr=subprocess.DEVNULL)
            self.assertIn(b"listening on", server.stdout.readline())
        text = output_of(SERVER, "admin", "--data", self.folder, "metrics")
        self.assertEqual(text.count("\npacmates_players{"), 2)
        output_of("promtool", "check", "metrics", input=text)


if __name__ == "__main__":
    unittest.main()
