"""The folded words by which mail gives each standing order. Released ones keep their meaning."""

STANDING_ORDERS = {
    "play-forced": (
        "play forced moves",
        "play forced",
        "graj wymuszone ruchy",
        "graj ruchy wymuszone",
        "graj wymuszone",
    ),
}
