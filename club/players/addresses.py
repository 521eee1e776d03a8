"""What the club knows of an e-mail address, whether or not it has an account."""

import re
import unicodedata

from club.change import Reading
from club.players.player import Player
from club.refusal import Code, Refusal
from club.store.record import Record, derived_id

_ATOM = r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[a-z0-9](?:[a-z0-9-]*[a-z0-9])?"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@{_LABEL}(?:\.{_LABEL})*")
_IN_BRACKETS = re.compile(r"[^<>]*<([^<>]*)>")


class Address(Record, kw_only=True):
    """Keyed by a digest, so that no key or error shows the address."""

    KIND = "address"

    player_id: str | None = None
    invitations: list[str] = []  # games that wait for the address to have an account
    invited_by: list[str] = []  # who has mailed it an invitation, while it has never answered
    refuses_invitations: bool = False
    suppressed: bool = False
    bounce_days: list[int] = []


def clean_address(typed: str, field: str = "email") -> str:
    """The address in lower case, from `Ala@Example.org`, `Ala <ala@…>` or `mailto:ala@…`."""
    refusal = Refusal(Code.INVALID_INPUT, "bad-address", field)
    if len(typed) > 500:
        raise refusal
    letters = unicodedata.normalize("NFKC", typed)
    text = "".join(each for each in letters if unicodedata.category(each) != "Cf").strip().lower()
    if bracketed := _IN_BRACKETS.fullmatch(text):
        text = bracketed[1].strip()
    local, _, domain = text.removeprefix("mailto:").rpartition("@")
    try:
        address = f"{local}@{domain.rstrip('.').encode('idna').decode()}"
    except UnicodeError:
        raise refusal from None
    # Mail software would decode "=?" as the start of an encoded word, and so another address.
    if len(address) > 254 or len(local) > 64 or "=?" in local or not _ADDRESS.fullmatch(address):
        raise refusal
    return address


def address_id(address: str) -> str:
    return derived_id(address)


async def address_record(reading: Reading, address: str) -> Address:
    """The record of a clean address; a blank one if there is none yet."""
    id = address_id(address)
    return await reading.find(Address, id) or Address(id=id)


async def player_at(reading: Reading, address: str) -> Player | None:
    known = await address_record(reading, address)
    return await reading.get(Player, known.player_id) if known.player_id else None
