"""The public API under /api/v1, for paired programs. docs/api.md is its manual."""
