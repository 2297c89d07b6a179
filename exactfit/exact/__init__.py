"""Rationals, square roots, certified reals, correct rounding and integer columns."""
