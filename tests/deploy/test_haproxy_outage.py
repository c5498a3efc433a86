"""One of the servers behind HAProxy is down."""
import itertools
import json
import sqlite3
import unittest
from contextlib import closing

from cluster import Cluster
from rig import wait_for


class Outage(Cluster):
    def has_saved_score(self, home):
        (path,) = self.data_folder(self.ports[home]).glob("*.db")
        with closing(sqlite3.connect(path)) as database:
            saves = [json.loads(text) for text, in database.execute("SELECT state FROM rooms")]
        return any(save.get("game", {}).get("score") for save in saves)

    def test_a_killed_server_spares_the_others_and_resumes_its_own(self):
        victim, *others = players = self.player_in_each_home()
        states = [player.start_scoring() for player in players]
        wait_for(lambda: self.has_saved_score(0), "a save")
        self.kill(0)

        seat = {"room": victim.welcome["room"], "token": victim.welcome["token"]}
        self.assert_turned_away("shutdown", **seat)
        for player, state in zip(others, states[1:]):
            player.send("ping", id=1)
            lines = list(itertools.takewhile(lambda m: m["type"] != "pong", iter(player.read, 0)))
            ticks = [line["tick"] for line in lines + [player.read()] if line["type"] == "tick"]
            self.assertEqual(ticks, list(range(state["tick"] + 1, ticks[-1] + 1)))

        self.start_home(0)
        returned = self.join(**seat)
        self.assertEqual(returned.welcome["token"], seat["token"])
        self.assertGreater(returned.expect("snapshot")["score"], 0)
        returned.until(lambda message: message.get("phase") == "playing")
        self.assertEqual(self.homes_of(seat["room"]), [0])

    def test_a_server_taken_out_of_service_keeps_its_rooms(self):
        rooms = [player.welcome["room"] for player in self.player_in_each_home()]
        self.start_proxy({f":{self.ports[0]}\n": f":{self.ports[0]} disabled\n"})
        self.assertEqual([self.ask_status(room=room) for room in rooms],
                         [self.refusal("shutdown"), "status", "status"])


class EncryptedOutage(Outage):
    encrypted = True


if __name__ == "__main__":
    unittest.main()
