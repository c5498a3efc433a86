"""Private rooms in the real store."""
import unittest

from wire import ServerTest, wait_for

DAY_S = 24 * 60 * 60


class PrivateRooms(ServerTest):
    def open_and_leave(self, server):
        ann = self.join(server, "ann", private=True)
        ann.send("leave")
        return ann.welcome

    def refusal_of(self, server, **fields):
        client = self.connect(server)
        client.send("hello", protocol=1, **fields)
        return client.read()["code"]

    def test_an_invite_lasts_for_thirty_days_after_the_last_game_and_across_restarts(self):
        server = self.serve()
        welcome = self.open_and_leave(server)
        server.kill()
        self.sql(f"UPDATE private_rooms SET used_at = used_at - {29 * DAY_S}")
        server = self.serve()
        self.assertEqual(self.ask(server, "status")["rooms"], 0)
        bob = self.start_game(server, "bob", key=welcome["room_key"])
        self.assertEqual(bob.welcome["room"], welcome["room"])
        wait_for(lambda: self.sql("SELECT 1 FROM private_rooms WHERE used_at > unixepoch() - 99"))
        bob.send("leave")
        server.stop()
        self.sql(f"UPDATE private_rooms SET used_at = used_at - {31 * DAY_S}")
        self.assertEqual(self.refusal_of(self.serve(), key=welcome["room_key"]), "bad_key")

    def test_a_new_key_is_stored(self):
        server = self.serve()
        ann = self.join(server, "ann", private=True)
        ann.send("new_key")
        key = ann.until(type="room_key")["room_key"]
        ann.send("leave")
        wait_for(lambda: not self.ask(server, "status")["players"])
        server.stop()
        server = self.serve()
        self.assertEqual(self.refusal_of(server, key=ann.welcome["room_key"]), "bad_key")
        self.join(server, "bob", key=key)

    def test_an_address_holds_only_so_many_until_one_expires(self):
        server = self.serve("--max-per-ip", "3")
        names = [self.open_and_leave(server)["room"] for _ in range(3)]
        self.assertEqual(self.refusal_of(server, private=True), "address_limit")
        self.sql(f"UPDATE private_rooms SET used_at = 0 WHERE name = '{names[0]}'")
        self.open_and_leave(server)


if __name__ == "__main__":
    unittest.main()
