"""Clients that greet as that of release 2.0.0 does, and take only the stages that it takes."""
import unittest

from test_encryption import TlsTest

ADVICE = "This stage is newer than your pacmates, so upgrade to play it."


class OldClients(TlsTest):
    def greet(self, server, **fields):
        client = self.connect(server)
        read = client.read

        def read_as_released():
            message = read()
            if message and message["type"] == "snapshot":
                self.assertLessEqual(message["settings"].get("stage", 1), 12)
                self.assertTrue(message.get("mode") != "journey" or message["level"] <= 12)
            return message
        client.read = read_as_released
        client.send("hello", protocol=1, name="old", room="den", feed="courses", **fields)
        return client

    def lead(self, server):
        return self.join(server, "new", room="den", feed="courses", cards=True)

    def test_it_plays_every_other_mode_whatever_stage_is_chosen(self):
        for mode in "classic", "teamwork", "rush", "daily":
            server = self.serve()
            new = self.lead(server)
            new.send("settings", mode=mode, stage=20)
            old = self.greet(server)
            old.send("ready")
            old.until(type="snapshot")
            new.send("ready")
            self.assertEqual(old.until(phase="countdown").get("mode", "classic"), mode)
            for client in old, new:
                client.send("leave")
            server.stop()

    def test_it_is_told_to_upgrade_and_a_bot_takes_its_seat(self):
        server = self.serve()
        new = self.lead(server)
        old = self.greet(server)
        old.until(type="snapshot")
        new.send("settings", mode="journey", stage=13)
        old.until(code="outdated", message=ADVICE)
        new.until(text="old needs a newer pacmates for this stage.")
        self.assertEqual([seat.get("bot") for seat in new.until(level=13)["roster"]], [None, True])
        for role in "player", "spectator":
            self.assertEqual(self.greet(server, role=role).read()["message"], ADVICE)

    def test_as_leader_it_is_refused_a_new_stage_and_stays(self):
        old = self.greet(self.serve())
        old.send("settings", mode="journey", stage=4)
        old.until(message=ADVICE, fatal=False)
        old.send("settings", mode="journey", stage=5)
        old.until(level=5)


if __name__ == "__main__":
    unittest.main()
