"""The seeds of the rendered pictures and films on which accuracy is stated, and held by tests.

The rule: a gate or a stated figure never rests on seeds or photos that guided the work.

- Work on the reader, teaching or the tracker with any other seeds. The scorers' defaults are such.
- Never look into a failure on these seeds to mend it, and never choose between models by them. If
  that happens, add them to `SPENT` (or, for films, to `SPENT_FILMS`), and choose new ones once,
  before seeing what they give. A miss on the new seeds is stated on the figures page, and is no
  reason to choose again.
- The real photos and clips all guided the work, and there are no others. A test on them is a guard
  against regression, and is named as one. No claim of accuracy rests on them alone.
"""

# These guided the work, or their results were seen while it went on.
SPENT = frozenset({0, 1, 2, 3, 21, 31, *range(100, 112), *range(1000, 1075), *range(3000, 3075)})
# These guided the work on the tracker alone. A seed's film has nothing to do with its pictures.
SPENT_FILMS = SPENT | frozenset(range(5000, 5075))

PICTURES = 5000
"""For the reader, in the open and under the printed arm, and for the choice of lessons."""
ORNATE_SETS = range(5000, 5012)
"""For teaching: each is one set of ornate dice on one table."""
FILMS = range(7000, 7075)
"""For the tracker: each is one film of play."""
