"""The public API under /api/v1, for paired programs. docs/reference/api.md is its manual."""
