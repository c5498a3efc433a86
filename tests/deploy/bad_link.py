"""Two machines, and a link between them that delays, drops, reorders and repeats IP packets.

Each end is a TUN device, so the kernel's own TCP and UDP suffer on it. "up" is the way from the
client to the server.
"""
import fcntl
import heapq
import itertools
import math
import os
import random
import select
import socket
import struct
import threading
import time
from typing import NamedTuple

from network import INTERNET, Machine

TUNSETIFF, IFF_TUN, IFF_NO_PI = 0x400454CA, 0x0001, 0x1000
WAYS = ("up", "down")
PROTOCOLS = {socket.IPPROTO_TCP: "TCP", socket.IPPROTO_UDP: "UDP"}
CHECKSUM_OFFSETS = {"TCP": 16, "UDP": 6}
BURST_S = 0.1  # on average
HELD_S = 0.04  # for which a reordered packet is held back
QUEUE_S = 2


class Conditions(NamedTuple):
    """Each share holds for each way by itself."""
    round_trip_ms: int = 0
    jitter_ms: int = 0  # either way from that. It lets no packet overtake another
    lost: float = 0
    in_bursts: float = 0  # the share of the time in which every packet is lost
    reordered: float = 0
    repeated: float = 0
    bytes_a_second: float = math.inf  # with their headers. The rest wait, for up to QUEUE_S


class Packet(NamedTuple):
    at: float  # when it was sent
    way: str
    protocol: str
    ip_bytes: int
    payload_bytes: int
    dropped: str | None  # "blocked", "no route", "burst", "full" or "lost"


def with_port(packet, start, protocol, index, port):
    """Replaces the source (0) or the destination (1), and mends the checksum as in RFC 1624."""
    packet, place = bytearray(packet), start + CHECKSUM_OFFSETS[protocol]
    (old,) = struct.unpack_from("!H", packet, start + 2 * index)
    (checksum,) = struct.unpack_from("!H", packet, place)
    struct.pack_into("!H", packet, start + 2 * index, port)
    mended = (checksum + old - port) % 0xFFFF
    struct.pack_into("!H", packet, place, mended or (0xFFFF if protocol == "UDP" else 0))
    return packet


class Lane:
    """One way of the link. Its bursts follow the clock, so they are alike whatever is sent."""

    def __init__(self, conditions, seed):
        self.conditions = conditions
        self.random, self.burst_random = random.Random(seed), random.Random(f"{seed} bursts")
        self.bursts = [(time.monotonic(),) * 2]  # each one's start and end
        self.last_due = self.busy_until = 0

    def loss(self, now):
        share = self.conditions.in_bursts
        while share and self.bursts[-1][1] <= now:
            start = self.bursts[-1][1] + self.burst_random.expovariate(
                share / (1 - share) / BURST_S)
            self.bursts.append((start, start + self.burst_random.expovariate(1 / BURST_S)))
        if self.bursts[-1][0] <= now < self.bursts[-1][1]:
            return "burst"
        if self.busy_until > now + QUEUE_S:
            return "full"
        return "lost" if self.random.random() < self.conditions.lost else None

    def seconds_out(self, since, until):
        return sum(max(min(end, until) - max(start, since), 0) for start, end in self.bursts)

    def arrivals(self, now, size):
        conditions, chance = self.conditions, self.random
        self.busy_until = max(self.busy_until, now) + size / conditions.bytes_a_second
        delay_ms = conditions.round_trip_ms + conditions.jitter_ms * chance.uniform(-1, 1)
        self.last_due = max(self.last_due, self.busy_until + delay_ms / 2000)
        due = self.last_due + HELD_S * (chance.random() < conditions.reordered)
        return [due] + [due + chance.uniform(0, HELD_S)] * (chance.random() < conditions.repeated)


class BadLink:
    """The client is behind a NAT that keeps its address. `log` has every packet that was sent, and
    `late_s` says how late the link itself was with each that it delivered."""

    def __init__(self, test, conditions=Conditions(), seed=1):
        self.client, self.server = Machine(test), Machine(test)
        self.addresses = (f"11.0.{number}.2" for number in itertools.count(1))
        self.lanes = {way: Lane(conditions, f"{seed} {way}") for way in WAYS}
        self.blocked, self.log, self.late_s = set(), [], []
        self.port_masks = dict.fromkeys(PROTOCOLS.values(), 0)
        self.mappings = set()  # each has a protocol, an outside port, and the mask that gave it
        self.ends = {"up": self.plug_in(self.server, f"{INTERNET}.1"),
                     "down": self.plug_in(self.client, next(self.addresses))}
        ended = threading.Event()
        thread = threading.Thread(target=self.carry, args=(ended,))
        thread.start()
        test.addCleanup(thread.join)
        test.addCleanup(ended.set)

    def plug_in(self, machine, address):
        with machine.entered():
            device = os.open("/dev/net/tun", os.O_RDWR)
        machine.test.addCleanup(os.close, device)
        fcntl.ioctl(device, TUNSETIFF, struct.pack("16sH22x", b"tun0", IFF_TUN | IFF_NO_PI))
        machine.address = address
        machine.ip(f"address add {address}/32 dev tun0", "link set tun0 up",
                   "route add default dev tun0")
        return device

    def block(self, protocol, ways=WAYS):
        self.blocked |= {(protocol, way) for way in ways}

    def change_address(self):
        """As from Wi-Fi to a phone: the client's machine loses its address, and has another."""
        old, self.client.address = self.client.address, next(self.addresses)
        self.client.ip(f"address add {self.client.address}/32 dev tun0",
                       f"address delete {old}/32 dev tun0")

    def change_ports(self, protocols=("TCP", "UDP")):
        """The NAT forgets its mappings and makes others, of which the client learns nothing."""
        for protocol in protocols:
            self.port_masks[protocol] += 1024

    def delivered(self, protocol, way):
        return [packet for packet in self.log
                if (packet.protocol, packet.way, packet.dropped) == (protocol, way, None)]

    def translate(self, packet, start, protocol, way):
        """Returns the packet as it leaves the NAT, or None if it has nowhere to go."""
        index, mask = WAYS.index(way), self.port_masks[protocol]
        (port,) = struct.unpack_from("!H", packet, start + 2 * index)
        if way == "up":
            self.mappings.add((protocol, port ^ mask, mask))
        if (socket.inet_ntoa(packet[12 + 4 * index:16 + 4 * index]) != self.client.address or
                way == "down" and (protocol, port, mask) not in self.mappings):
            return None
        return with_port(packet, start, protocol, index, port ^ mask)

    def admit(self, packet, way):
        """Returns each copy that is to arrive, with its time. Only whole packets of TCP and UDP
        over IPv4 pass, so no ICMP tells either end of a fault."""
        is_fragment = int.from_bytes(packet[6:8]) & 0x3FFF
        if packet[0] >> 4 != 4 or packet[9] not in PROTOCOLS or is_fragment:
            return []
        now, lane = time.monotonic(), self.lanes[way]
        protocol, start = PROTOCOLS[packet[9]], 4 * (packet[0] & 15)
        headers = start + (4 * (packet[start + 12] >> 4) if protocol == "TCP" else 8)
        translated = self.translate(packet, start, protocol, way)
        dropped = ("blocked" if (protocol, way) in self.blocked else
                   lane.loss(now) if translated else "no route")
        self.log.append(Packet(now, way, protocol, len(packet), len(packet) - headers, dropped))
        return [] if dropped else [(due, translated) for due in lane.arrivals(now, len(packet))]

    def carry(self, ended):
        way_from = {self.ends["down"]: "up", self.ends["up"]: "down"}
        under_way, order = [], itertools.count()
        while not ended.is_set():
            wait_s = max(under_way[0][0] - time.monotonic(), 0) if under_way else 0.1
            for device in select.select(list(way_from), [], [], wait_s)[0]:
                for due, packet in self.admit(os.read(device, 1 << 16), way_from[device]):
                    heapq.heappush(under_way, (due, next(order), way_from[device], packet))
            while under_way and under_way[0][0] <= time.monotonic():
                due, _, way, packet = heapq.heappop(under_way)
                os.write(self.ends[way], packet)
                self.late_s.append(time.monotonic() - due)
