"""Nearpair: studies that vary the training data instead of the model."""
