"""All that the players' address serves. None of the host's routes can be reached from it."""
