"""Optuna storage: the only record of a study."""
