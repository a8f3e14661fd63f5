"""Okabe and Ito's colours, which colour-blind readers can tell apart."""

COLOURS = ("0,114,178", "213,94,0", "0,158,115", "204,121,167", "230,159,0", "86,180,233", "0,0,0")
"""Each as its red, green and blue."""
