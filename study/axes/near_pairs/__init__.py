"""Near pairs as axes: the rates and shares, and the drawing of sets that hold them exactly."""
