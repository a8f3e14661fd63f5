"""Metrics, each defined once for scoring, resampling and reports, and the decision rule that is tuned for one."""
