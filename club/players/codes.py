"""Mailed codes that prove an address: short-lived, single-use and hard to guess."""

import hmac

from club.change import Change
from club.club import Club
from club.players.addresses import address_id
from club.present.words import Language
from club.quotas import Quota, spend
from club.settings import DAY
from club.store.record import Record, new_id
from engine.text import fold

LIFETIME = 30 * 60
DIGITS = 8
GUESSES = 5
_QUOTAS = (Quota("codes-hourly", 5, 3600), Quota("codes-daily", 20, DAY))


class Proof(Record, kw_only=True):
    """A code that was asked for. The code itself is derived from `code_id`, never stored."""

    KIND = "proof"

    code_id: str
    expires_at: float
    language: Language
    wrong_guesses: int = 0

    def lifetime(self, now: float) -> float:
        return self.expires_at - now


def proof_id(address: str, player_id: str | None = None) -> str:
    """With a player, the code adds the address to that account; without, it signs in."""
    return f"{address_id(address)}:{player_id or ''}"


def code_of(club: Club, code_id: str) -> str:
    return f"{int.from_bytes(club.sign('code', code_id)) % 10**DIGITS:0{DIGITS}}"


async def ask_proof(change: Change, id: str, address: str, language: Language) -> Proof:
    for quota in _QUOTAS:
        await spend(change, quota, address_id(address))
    # A code that is still good is mailed again, so that a slow first mail is not made useless.
    proof = await _live(change, id) or Proof(
        id=id, code_id=new_id(26), expires_at=0, language=language
    )
    proof.expires_at, proof.language = change.now + LIFETIME, language
    change.save(proof)
    return proof


async def use_proof(change: Change, id: str, typed: str) -> Proof | None:
    """None for a wrong code. The caller must still commit, so that the guess counts."""
    proof = await _live(change, id)
    if proof is None:
        return None
    digits = "".join(filter(str.isdigit, fold(typed[:100])))
    if hmac.compare_digest(digits.encode(), code_of(change.club, proof.code_id).encode()):
        change.delete(proof)
        return proof
    proof.wrong_guesses += 1
    change.save(proof)
    return None


async def _live(change: Change, id: str) -> Proof | None:
    proof = await change.find(Proof, id)
    live = proof and proof.expires_at > change.now and proof.wrong_guesses < GUESSES
    return proof if live else None
