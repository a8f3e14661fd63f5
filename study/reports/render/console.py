"""Results go to standard output, progress and notices to standard error. Users' text is never read as markup."""

from rich.console import Console

out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True, force_jupyter=False)
