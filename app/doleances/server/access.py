"""Who may ask the server for what."""

import ipaddress
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Access:
    names: frozenset[str] = frozenset()
    """The host names to answer to, beside loopback and the address that a request came in on."""
    token: str | None = None
    read_only: bool = False


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
