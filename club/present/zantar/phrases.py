"""The folded words by which mail gives each standing order. Released ones keep their meaning."""

STANDING_ORDERS = {
    "hold-gambles": (
        "always hold",
        "always hold gambles",
        "always hold a gamble",
        "zawsze stoj",
        "zawsze stoje",
    ),
    "pass-round": (
        "pass the rest of this round",
        "pass the rest of the round",
        "pass round",
        "pasuje do konca tury",
        "pas do konca tury",
        "pasuje do konca rundy",
        "pas do konca rundy",
    ),
}
