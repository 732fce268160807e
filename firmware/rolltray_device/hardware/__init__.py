"""Drivers for the tray's parts. They reach the pins only through a board."""
