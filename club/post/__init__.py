"""The club's side of mail: reply addresses, threads, deliveries and what arrives."""
