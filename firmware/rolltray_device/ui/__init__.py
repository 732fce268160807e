"""What the tray shows, and how its buttons lead through it. `stage` explains a screen."""
