"""Other programs at the table: their tokens, their feed of events, and their requests for dice."""
