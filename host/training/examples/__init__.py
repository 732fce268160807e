"""From pictures to the networks' batches.

Worker processes render scenes and cut records from them: `close_ups` of things, and `patches` for
the finder. A record costs far more to make than to learn from, so it stays in a `store.Store` for
a while, and `batches` turns and recolours it afresh each time that it is drawn.
"""
