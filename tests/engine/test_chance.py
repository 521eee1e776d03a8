import hashlib
import hmac
import json
import re
from collections import Counter
from itertools import count, islice
from pathlib import Path

from engine import chance
from engine.chance import CommittedChance

DOC = (Path(__file__).parents[2] / "docs/records.md").read_text(encoding="utf-8")
EXAMPLE = dict(re.findall(r"^\| (.+?) \| `(.+)` \|$", DOC.partition("A worked example")[2], re.M))
SECRET = bytes.fromhex(EXAMPLE["secret"])
ENTROPY = (EXAMPLE["entropy 1"], "")


def spaced(items):
    return " ".join(map(str, items))


def test_the_worked_example_follows_from_the_documented_steps_alone():
    def h(text):
        return hashlib.sha256(text.encode()).hexdigest()

    def lines(*parts):
        return "\n".join(map(str, parts))

    def words(label):
        for n in count():
            text = lines(h(ENTROPY[0]), h(ENTROPY[1]), label, n)
            block = hmac.new(SECRET, text.encode(), hashlib.sha256).digest()
            yield from (int.from_bytes(block[at : at + 4], "big") for at in range(0, 32, 4))

    def below(k, stream):
        while (word := next(stream)) >= 2**32 - 2**32 % k:
            pass
        return word % k

    commitment = h(lines(EXAMPLE["game"], EXAMPLE["rules"], EXAMPLE["secret"]))
    deck, stream = EXAMPLE["deck"].split(), words("deck/1")
    for i in range(len(deck) - 1, 0, -1):
        j = below(i + 1, stream)
        deck[i], deck[j] = deck[j], deck[i]
    stream = words("opening")
    start = h(lines(commitment, "", h(ENTROPY[0]), h(ENTROPY[1])))

    assert commitment == EXAMPLE["commitment"]
    assert spaced(islice(words("deck/1"), 4)) == EXAMPLE["first words of deck/1"]
    assert spaced(deck) == EXAMPLE["shuffled by deck/1"]
    assert spaced(below(6, stream) + 1 for _ in range(4)) == EXAMPLE["first dice of opening"]
    assert start == EXAMPLE["chain at the start"]
    assert h(lines(start, 1, EXAMPLE["seat 1's move"])) == EXAMPLE["chain after the move"]


def test_the_engine_gives_the_worked_example():
    rules = dict(reversed(json.loads(EXAMPLE["rules"]).items()))
    commitment = chance.commitment(EXAMPLE["game"], rules, SECRET)
    drawn = CommittedChance(SECRET, ENTROPY)
    head = chance.chain_link(chance.chain_start(commitment, None, ENTROPY), 1, "boost 3 pea")

    assert commitment == EXAMPLE["commitment"]
    assert spaced(drawn.shuffle("deck/1", EXAMPLE["deck"].split())) == EXAMPLE["shuffled by deck/1"]
    assert spaced(islice(drawn.dice("opening"), 4)) == EXAMPLE["first dice of opening"]
    assert head == EXAMPLE["chain after the move"]


def chi_squared(outcomes, kinds):
    counts = Counter(outcomes)
    assert len(counts) == kinds
    expected = counts.total() / kinds
    return sum((seen - expected) ** 2 / expected for seen in counts.values())


# The bounds are the 99.9th percentiles of chi-squared with 35, 23 and 29 degrees of freedom.


def test_pairs_of_dice_are_unbiased():
    pairs = (tuple(islice(CommittedChance(SECRET).dice(f"lane/{n}"), 2)) for n in range(20_000))
    assert chi_squared(pairs, 36) < 66.6


def test_every_order_of_a_small_deck_is_as_likely():
    orders = (
        tuple(CommittedChance(n.to_bytes(32)).shuffle("deck/1", "abcd")) for n in range(12_000)
    )
    assert chi_squared(orders, 24) < 49.7


def test_a_card_of_a_full_deck_is_as_likely_to_lie_anywhere():
    decks = [
        CommittedChance(SECRET, (str(n), "")).shuffle("deck/1", range(30)) for n in range(3000)
    ]
    for card in (0, 29):
        assert chi_squared((deck.index(card) for deck in decks), 30) < 58.3


def test_a_word_that_would_favour_low_numbers_is_discarded():
    assert chance._below(6, iter([2**32 - 1, 2**32 - 4, 2**32 - 5])) == 5


def test_moving_text_between_the_seats_changes_the_deal():
    splits = [("ab", ""), ("a", "b"), ("", "ab")]
    decks = {tuple(CommittedChance(SECRET, each).shuffle("deck/1", range(30))) for each in splits}
    assert len(decks) == 3
