"""Slow, plain versions of the stages, with steps that a key can swap to describe a mistake."""
