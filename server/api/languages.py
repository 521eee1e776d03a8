"""The language in which a request is answered."""

import re

from club.players.tokens import Bearer
from club.present.words import Language

_WISH = re.compile(r"\s*(\w+)[\w-]*\s*(?:;\s*q\s*=\s*([01](?:\.[0-9]*)?)\s*)?")


def language_for(accept_language: str, bearer: Bearer | None = None) -> Language:
    """The player's own or, without a token, the browser's."""
    if bearer:
        return bearer.player.language
    return preferred_language(accept_language) or Language.EN


def preferred_language(accept_language: str) -> Language | None:
    """The one of ours that an Accept-Language header ranks highest."""
    wishes = (_WISH.fullmatch(each) for each in accept_language[:500].lower().split(","))
    ranked = sorted(filter(None, wishes), key=lambda wish: -float(wish[2] or 1))
    ours = (wish[1] for wish in ranked if wish[1] in tuple(Language) and float(wish[2] or 1))
    return next(map(Language, ours), None)
