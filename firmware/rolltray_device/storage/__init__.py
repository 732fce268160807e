"""What the tray keeps in flash: the journal of its table, and its own settings."""
