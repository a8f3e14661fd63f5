"""What needs a learner but no study."""
