"""Who sent a request: their token, their language and their network address."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network

from starlette.types import Scope

from club.club import Club
from club.players.tokens import Bearer, authenticate
from club.present.words import Language
from server.api.context import Context
from server.api.languages import language_for


@dataclass(slots=True)
class Caller:
    client: str  # its network address
    accept_language: str
    authorization: str
    bearer: Bearer | None = None

    @classmethod
    def of(cls, club: Club, scope: Scope, headers: Mapping[bytes, bytes]) -> "Caller":
        peer = scope["client"][0] if scope.get("client") else ""
        if proxies := club.settings.trusted_proxies:
            lines = (value for name, value in scope["headers"] if name == b"x-forwarded-for")
            peer = forwarded_client(peer, b",".join(lines).decode("latin-1"), proxies)
        return cls(
            _network_of(peer),
            headers.get(b"accept-language", b"").decode("latin-1"),
            headers.get(b"authorization", b"").decode("latin-1"),
        )

    @property
    def language(self) -> Language:
        return language_for(self.accept_language, self.bearer)

    @property
    def has_bad_token(self) -> bool:
        return self.bearer is None and bool(self.token)

    @property
    def token(self) -> str:
        """With or without the word Bearer before it, in any letter case."""
        words = self.authorization.split()
        return " ".join(words[1:] if words and words[0].lower() == "bearer" else words)

    async def authenticate(self, club: Club) -> None:
        self.bearer = await authenticate(club, self.token)

    def context(self, club: Club) -> Context:
        return Context(club, self.bearer, self.accept_language, self.client)


def forwarded_client(peer: str, forwarded_for: str, proxies: tuple[str, ...]) -> str:
    """The nearest address that is not a trusted proxy's. Any before it may be made up."""
    hops = [hop.strip() for hop in forwarded_for.split(",") if hop.strip()]
    while hops and _is_among(peer, proxies):
        peer = hops.pop()
    return peer


@lru_cache(maxsize=1024)
def _is_among(text: str, networks: tuple[str, ...]) -> bool:
    address = _address(text)
    return address is not None and any(address in ip_network(each, False) for each in networks)


@lru_cache(maxsize=1024)
def _network_of(text: str) -> str:
    """One household or server has a whole IPv6 /64."""
    address = _address(text)
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address or "unknown")


def _address(text: str) -> IPv4Address | IPv6Address | None:
    # Some proxies add the client's port.
    host = text[1:].partition("]")[0] if text.startswith("[") else text
    try:
        address = ip_address(host.partition(":")[0] if host.count(":") == 1 else host)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
