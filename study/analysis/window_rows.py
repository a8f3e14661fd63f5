"""An effect as a row of `windows.csv`."""

from study.analysis.effects import Effect

_WINDOW = ["low", "high", "low_min", "low_max", "high_min", "high_max", "open_ended", "peak", "peak_gain"]
WINDOW_COLUMNS = ["axis", "metric", "verdict", *_WINDOW, "peak_gain_min", "peak_gain_max", "p"]
WINDOW_COLUMNS += ["missed_gain", "seeds_needed", "seeds_needed_for", "reason", "missed_loss"]
WINDOW_COLUMNS += ["loss_low", "loss_high", "worst", "worst_change"]
WINDOW_COLUMNS += ["test_rows_needed"]
WINDOW_COLUMNS += ["best_threshold_gain", "best_threshold_gain_min", "best_threshold_gain_max", "ended", "too_early"]


def window_row(effect: Effect) -> dict[str, object]:
    """Give the columns of windows.csv that this effect fills."""
    row: dict[str, object] = {"verdict": effect.verdict, "p": effect.p, "reason": effect.reason, "ended": effect.ended}
    if window := effect.window:
        for column, estimate in {"low": window.low, "high": window.high, "peak_gain": window.peak_gain}.items():
            row |= {column: estimate.best, f"{column}_min": estimate.min, f"{column}_max": estimate.max}
        row |= {"open_ended": window.open_ended, "peak": window.peak}
    if missed := effect.missed:
        row |= {"missed_gain": missed.gain, "missed_loss": missed.loss, "too_early": effect.too_early}
        row |= {"seeds_needed": missed.seeds, "seeds_needed_for": missed.target}
    if loss := effect.loss:
        row |= {"worst": loss.worst, "worst_change": loss.change.best}
        row |= {"loss_low": loss.ranges[0][0], "loss_high": loss.ranges[-1][1]} if loss.ranges else {}
    if effect.limit:
        row["test_rows_needed"] = effect.limit.rows_needed
    if left := effect.at_best_threshold:
        row |= {f"best_threshold_gain{end}": x for end, x in (("", left.best), ("_min", left.min), ("_max", left.max))}
    return row
