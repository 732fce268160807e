"""Writing files and starting processes and threads, in ways that are safe on every platform."""
