"""An order in words, as something to do. narration.py tells it once it is done."""

from club.present.words import Language
from club.present.zantar.wording import card_name, listed, tell
from engine.zantar.cards import EFFECTS, Slot
from engine.zantar.orders import Order, Verb


def caption(order: Order, language: Language) -> str:
    def sentence(key: str, slots: tuple[Slot, ...] = (), **details: str) -> str:
        named = listed(slots, language) if slots else ""
        return tell(language, f"caption-{key}", slots=named, count=len(slots), **details)

    match order.verb:
        case Verb.GAMBLE:
            answers = ("roll", order.rolled), ("hold", order.held)
            return " ".join(sentence(key, lanes) for key, lanes in answers if lanes)
        case Verb.DEPLOY if order.cards:
            laid = (f"{slot} – {card_name(card, language)}" for slot, card in order.placements)
            return sentence("deploy", table=", ".join(laid))
        case Verb.DEPLOY:
            return sentence("deploy-none")
    told = sentence(order.verb, order.slots, card=order.cards[0] if order.cards else "")
    return f"{told} {sentence(EFFECTS[order.cards[0]], order.targets)}" if order.effect else told
