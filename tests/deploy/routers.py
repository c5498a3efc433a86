"""What answers on a home's router: the real miniupnpd, or a mock with a fault that it lacks."""
import re
import socket
import struct
import time

from rig import BUILD, PATIENCE_S

MINIUPNPD = BUILD / "miniupnpd/usr/sbin/miniupnpd"
SERVICE = "urn:schemas-upnp-org:service:WANIPConnection:1"
NOT_AUTHORIZED = 2


class Miniupnpd:
    def __init__(self, router, protocol, rule="allow 1024-65535 0.0.0.0/0 1024-65535"):
        """`protocol` is "NAT-PMP", "UPnP" or "both"."""
        self.router = router
        self.settings = router.folder / "miniupnpd.conf"
        self.settings.write_text("\n".join((
            "ext_ifname=eth0", "listening_ip=lan", "secure_mode=yes", "ipv6_disable=yes",
            f"enable_natpmp={'no' if protocol == 'UPnP' else 'yes'}",
            f"enable_upnp={'no' if protocol == 'NAT-PMP' else 'yes'}",
            "uuid=00000000-0000-4000-8000-000000007226",
            "upnp_table_name=filter", "upnp_nat_table_name=filter", "upnp_forward_chain=miniupnpd",
            "upnp_nat_chain=prerouting_miniupnpd",
            "upnp_nat_postrouting_chain=postrouting_miniupnpd", rule, "")))
        self.start()

    def start(self):
        self.process = self.router.test.start_daemon(
            "Listening for NAT-PMP|HTTP listening", *self.router.command(
                MINIUPNPD, "-d", "-f", self.settings, "-P", self.router.folder / "pid"))

    def restart(self):
        """It forgets all that it forwarded, as after a power cut."""
        self.process.kill()  # it can sleep through a gentler signal for half a minute
        self.process.wait(PATIENCE_S)
        for chain in ("miniupnpd", "prerouting_miniupnpd"):
            self.router.run("nft", "flush", "chain", "inet", "filter", chain)
        self.start()

    def forwarded(self, protocol=socket.IPPROTO_TCP):
        rules = self.router.run("nft", "list", "chain", "inet", "filter", "prerouting_miniupnpd")
        return re.findall(rf"@nh,72,8 {protocol:#x} .*dnat (?:ip )?to (\S+)", rules)


class MockNatPmp:
    """Grants whatever its attributes say, and forwards nothing."""

    def __init__(self, router, outside, port=40000, lease_s=2):
        self.outside, self.port, self.lease_s = outside, port, lease_s
        self.udp_port = None  # if it is another. With 0 it refuses
        self.is_silent = False
        # Each is the outside port and the lease that were asked for.
        self.requests, self.udp_requests = [], []
        self.socket = router.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.bind((f"{router.subnet}.1", 5351))
        router.test.keep_doing(self.socket, self.answer)

    def answer(self):
        request, asker = self.socket.recvfrom(64)
        body, is_udp = socket.inet_aton(self.outside), request[1] == 1
        granted = self.udp_port if is_udp and self.udp_port is not None else self.port
        if request[1] != 0:
            inside_port, port, lease_s = struct.unpack("!HHI", request[4:])
            (self.udp_requests if is_udp else self.requests).append((port, lease_s))
            body = struct.pack("!HHI", inside_port, granted, min(lease_s, self.lease_s))
        if not self.is_silent:
            result = 0 if granted else NOT_AUTHORIZED
            self.socket.sendto(struct.pack("!BBHI", 0, 128 + request[1], result, 1) + body, asker)


class MockUpnp:
    """Keeps a table and forwards nothing. Its attributes are the errors with which it refuses a
    timed lease, another's port, and the renewal of one's own; with 0 it grants that."""

    def __init__(self, router, outside, control_host=None, timed=725, taken=718, renewal=0):
        self.timed, self.taken, self.renewal = timed, taken, renewal
        self.tells_owners = True
        self.table, self.udp_table = {}, {}  # each AddPortMapping's fields, by the outside port
        own = f"{router.subnet}.1"
        self.outside = outside
        self.control_url = f"http://{control_host or own}:5000/control"
        self.location = f"http://{own}:5000/description"
        self.actions = []  # but for those on UDP
        self.delay_s = 0
        self.searches = router.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.searches.bind(("", 1900))
        self.searches.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP,
                                 socket.inet_aton("239.255.255.250") + socket.inet_aton(own))
        self.web = router.socket()
        self.web.bind((own, 5000))
        self.web.listen()
        router.test.keep_doing(self.searches, self.answer_search)
        router.test.keep_doing(self.web, self.answer_call)

    def answer_search(self):
        search, asker = self.searches.recvfrom(2048)
        wanted = re.search(r"\nST: *(\S+)", search.decode())[1]
        self.searches.sendto(f"HTTP/1.1 200 OK\r\nST: {wanted}\r\nUSN: uuid:mock\r\n"
                             f"LOCATION: {self.location}\r\n\r\n".encode(), asker)

    def reply_to(self, request):
        if request.startswith("GET"):
            return (f"<root><service><serviceType>{SERVICE}</serviceType>"
                    f"<controlURL>{self.control_url}</controlURL></service></root>")
        action = re.search(r'#(\w+)"', request)[1]
        fields = dict(re.findall(r"<(New\w+)>([^<]*)<", request))
        is_udp = fields.get("NewProtocol") == "UDP"
        table = self.udp_table if is_udp else self.table
        if error := self.refusal(action, fields, table):
            return f"<r><errorCode>{error}</errorCode></r>"
        if not is_udp:
            self.actions.append(action)
        port = int(fields.get("NewExternalPort", 0))
        reply = {"NewConnectionStatus": "Connected", "NewExternalIPAddress": self.outside}
        if action == "AddPortMapping":
            table[port] = fields
        elif action == "DeletePortMapping":
            del table[port]
        elif action == "GetSpecificPortMappingEntry":
            reply = table[port]
        return "<r>" + "".join(f"<{name}>{text}</{name}>" for name, text in reply.items()) + "</r>"

    def refusal(self, action, fields, table):
        entry = table.get(int(fields.get("NewExternalPort", 0)))
        if action == "GetSpecificPortMappingEntry" and not self.tells_owners:
            return 401
        if action != "AddPortMapping":
            return 714 if "PortMapping" in action and not entry else 0
        if fields["NewLeaseDuration"] != "0" and self.timed:
            return self.timed
        is_own = entry and entry["NewInternalClient"] == fields["NewInternalClient"]
        return entry and (self.renewal if is_own else self.taken)

    def give(self, port, client, description="pacmates", is_udp=False):
        (self.udp_table if is_udp else self.table)[port] = {
            "NewInternalClient": client, "NewInternalPort": port,
            "NewPortMappingDescription": description, "NewLeaseDuration": 0}

    def answer_call(self):
        with self.web.accept()[0] as link:
            link.settimeout(PATIENCE_S)
            request = ""
            while not re.search(r"(?s)^GET.*\r\n\r\n|</s:Envelope>", request):
                if not (more := link.recv(4096)):
                    return
                request += more.decode()
            time.sleep(self.delay_s)
            body = self.reply_to(request).encode()
            link.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body))
