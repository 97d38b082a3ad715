"""Writing exercises: keys, and the goldens that are made from them. Checking imports none of this."""
