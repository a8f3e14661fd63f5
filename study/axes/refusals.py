"""Why a cell is out of reach, and how much of it the data can give."""

from bisect import bisect_left
from collections.abc import Callable

from study.axes.axis_set import Values
from study.axes.order import Order
from study.axes.supply import Supply
from study.axes.words import SIZE
from study.curation.mix import Mix
from study.errors import UnreachableError


class ClassRunsOutError(UnreachableError):
    """A class has too few rows for the mix. It holds only the cause, which `mix_out_of_reach` completes."""


def too_few_ordinary(supply: Supply, cell: Values, needed: int, mix: Mix) -> UnreachableError:
    """Explain that a cell needs more ordinary rows than there are at its class mix."""
    rows = "rows with your own label" + (" outside the slices" if supply.slices else "")
    if needed <= len(supply.ordinary) and mix != supply.mix:
        return _class_runs_out(supply.order(cell["seed"]), mix, rows)
    shares = [name for name, axis in supply.axes.items() if axis.offers_rows]
    or_raise = f", or raise {' or '.join(shares)}" if shares else ""
    return UnreachableError(
        f"{SIZE} {cell[SIZE]:,} is out of reach. It takes {needed:,} {rows}, and {len(supply.ordinary):,} are left for "
        f"training: lower the size{or_raise}."
    )


def too_few_offered(supply: Supply, cell: Values, name: str, needed: int, free: int, mix: Mix) -> UnreachableError:
    """Explain that an axis has only `free` rows for a cell."""
    rows, order = supply.axes[name].arm().buys or "rows", supply.order(cell["seed"], name)
    if needed <= len(supply.offered(name)) and mix != order.mix:
        return _class_runs_out(order, mix, rows)
    return UnreachableError(
        f"{name} {cell[name]:.3g} is out of reach with {cell[SIZE]:,} rows. It takes {needed:,} {rows}, and the data "
        f"have {free:,} for it, a share of {1000 * free // cell[SIZE] / 1000:g}: lower the share or the size."
    )


def mix_out_of_reach(
    supply: Supply, cell: Values, cause: ClassRunsOutError, reachable: Callable[[Values], bool]
) -> UnreachableError:
    """Find how far the axis that moves the class mix can go."""
    moving = [name for name, axis in supply.axes.items() if cell.get(name) and axis.defines("class_mix")]
    if not moving or not reachable({**cell, moving[0]: 0}):
        return UnreachableError(f"{SIZE} {cell[SIZE]:,} is out of reach at this class mix. {cause}: lower the size.")
    name = moving[0]
    lower = [step / 100 for step in range(101) if step / 100 < cell[name]]
    most = lower[bisect_left(lower, True, key=lambda value: not reachable({**cell, name: value})) - 1]
    return UnreachableError(
        f"{name} {cell[name]:g} is out of reach with {cell[SIZE]:,} rows. {cause}, and no row is repeated. The data "
        f"can give 0 to {most:g}: lower the value or the size."
    )


def _class_runs_out(order: Order, mix: Mix, rows: str) -> ClassRunsOutError:
    label = order.scarcest(mix)
    name = ("negative", "positive")[label] if isinstance(label, bool) else repr(label)
    return ClassRunsOutError(f"The class {name} has only {len(order.by_class[label]):,} {rows}")
