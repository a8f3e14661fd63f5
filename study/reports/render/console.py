from study.console import err, out

__all__ = ["err", "out"]
