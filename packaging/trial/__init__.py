"""Trying a built program from the outside, as a user would."""
