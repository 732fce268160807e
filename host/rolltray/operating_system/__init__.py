"""Writing files and starting processes, in the one way that is safe on every platform."""
