"""The members of the club: their accounts, addresses and tokens."""
