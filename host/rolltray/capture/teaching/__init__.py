"""Teaching dice: pictures that a player shows and confirms, and what the readers learn of them."""
