"""Words, the exact near-pair join, and the rates."""
