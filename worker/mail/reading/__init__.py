"""From a message's bytes to what its writer asks for. Pure, and linear in the message's size."""
