"""Addresses: which are this computer's own, and a socket to listen on."""

import errno
import os
import socket
from collections.abc import Iterable
from ipaddress import ip_address

from lucie.rules import Refused, because

USUAL_PORT = 5277  # 52 cards, 77 points

_VIRTUAL = ("br-", "bridge", "docker", "hyper-v", "tun", "utun", "vbox", "veth", "vir", "vm", "wg")


def is_loopback(host: str) -> bool:
    return host.lower() == "localhost" or (is_numeric(host) and ip_address(host).is_loopback)


def is_numeric(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def is_everywhere(host: str) -> bool:
    return is_numeric(host) and ip_address(host).is_unspecified


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket. With no port given: the usual one, or else another that is free."""
    # The next few first, so that the address, and what browsers keep for it, tends to stay.
    ports = [*range(USUAL_PORT, USUAL_PORT + 10), 0] if port is None else [port]
    for candidate in ports:
        try:
            return _listening(host, candidate)
        except (OSError, UnicodeError) as error:
            taken = getattr(error, "errno", None) == errno.EADDRINUSE
            if candidate != ports[-1]:
                continue
            if taken:
                raise Refused(because("serve.port-taken", port=candidate)) from None
            cause = getattr(error, "strerror", None) or str(error)
            raise Refused(because("serve.no-address", host=host, cause=cause)) from None
    raise AssertionError("the last port returns or raises")


def _listening(host: str, port: int) -> socket.socket:
    # With the protocol stated, asyncio turns off Nagle's algorithm, and its 40 ms delays.
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # on Windows this would take a port that is in use
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen(2048)
    except BaseException:
        listener.close()
        raise
    return listener


def web_address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def interfaces() -> list[tuple[str, str]]:
    """Each network interface's name and IPv4 address. The system is asked; nothing is sent."""
    import ifaddr

    return [
        (adapter.nice_name, entry.ip)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]


def home_addresses(found: Iterable[tuple[str, str]]) -> list[str]:
    """The addresses at which a phone may reach this computer, the likeliest first."""
    ranked = []
    for name, text in found:
        address = ip_address(text)
        if not (address.is_loopback or address.is_link_local):
            virtual = name.lower().startswith(_VIRTUAL)
            ranked.append((virtual, not address.is_private, not text.startswith("192.168."), text))
    return [text for *_, text in sorted(ranked)]
