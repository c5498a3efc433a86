"""A lease from a real router is renewed. That takes a minute, so it runs beside the other tests."""
from socket import IPPROTO_UDP

from network import INTERNET, NetworkTest, Switch, main
from residents import Link, Server
from rig import PATIENCE_S, wait_for
from routers import Miniupnpd


class Renewal(NetworkTest):
    def test_the_invite_outlives_a_router_that_restarts(self):
        internet = Switch(self, INTERNET)
        friend = internet.add_machine(99)
        homes = []
        for number, protocol in ((2, "NAT-PMP"), (3, "UPnP")):
            router = internet.add_home(number, "192.168.1")
            daemon = Miniupnpd(router, protocol)
            server = Server(router.add_machine(10), "--internet")
            homes.append((daemon, server, server.news()))
            daemon.restart()
            self.assertFalse(friend.can_reach(router.address))
        for daemon, server, invite in homes:
            wait_for(lambda: daemon.forwarded(IPPROTO_UDP), "the renewal", 60 + PATIENCE_S,
                     pause_s=1)
            self.assertEqual(Link(friend, invite).outcome, "welcome")
            self.assertEqual(server.lines("invite internet |router "), [invite])
            server.stop()
            self.assertEqual(daemon.forwarded() + daemon.forwarded(IPPROTO_UDP), [])


if __name__ == "__main__":
    main()
