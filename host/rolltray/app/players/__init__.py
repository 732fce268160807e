"""Players' seats: getting one, what it may do, and the rolls that the host calls for."""
