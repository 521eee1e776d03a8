"""How much one request may ask. These hold even when rates are lifted."""

BODY_BYTES = 256 * 1024
QUERY_CHARACTERS = 64 * 1024
QUERY_TOKENS = 10_000
DEPTH = 20
FIELDS = 1000
PAGE = 100
COST = 60_000
RESOLVED = 100_000

# A client that takes no message for this long is dropped.
SEND_SECONDS = 10.0
