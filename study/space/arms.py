"""The names of the arms that any task has. A task may add samplings of its own."""

NEW = "random"
GROWING = {"adversarial-only": "adversarial", "affable": "affable"}
"""The arms that add edits to the baseline's set, each with its kind of edit."""
GROWTH_ARMS = (NEW, "affable", "adversarial", "adversarial-only")
ARM_RATE = "arm_rate"
"""The key that tells apart `adversarial` arms of different rates."""
