"""What is trained on each composed set."""
