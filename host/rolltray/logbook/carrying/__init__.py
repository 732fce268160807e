"""A campaign on its way from one logbook to another."""
