"""What a proxy sends ahead of a player's bytes: version 2 of the PROXY protocol."""
import ipaddress
import struct

SIGNATURE = b"\r\n\r\n\0\r\nQUIT\n"
HEALTH_CHECK = SIGNATURE + b"\x20\0\0\0"


def proxy_header(source, extensions=b""):
    address = ipaddress.ip_address(source)
    ports = struct.pack(">HH", 50000, 7226)
    rest = address.packed + bytes(len(address.packed)) + ports + extensions
    return SIGNATURE + struct.pack(">BBH", 0x21, 0x11 if address.version == 4 else 0x21,
                                   len(rest)) + rest
