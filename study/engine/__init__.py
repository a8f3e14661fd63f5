"""Runs a study's cells under Ray Tune."""
