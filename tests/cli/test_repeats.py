import shutil

import pytest
from typer.main import get_command

from study.cli import build_app
from tests.cli.running import CASES, run  # noqa: F401


def commands(group, words=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*words, name))
        else:
            yield " ".join((*words, name)), command


def test_every_single_option_of_every_command_is_refused_twice(run):  # noqa: F811
    tried = 0
    for name, command in commands(get_command(build_app())):
        options = [each for each in command.params if each.param_type_name == "option" and not each.multiple]
        for option in options:
            once = option.opts[0] if option.is_flag else f"{option.opts[0]} 1"
            done = run(f"{name} {once} {once}")
            assert done.code == 2 and "is given twice" in done.err, (name, once)
            tried += 1
    assert tried > 100


def test_two_label_columns_are_both_read(run):  # noqa: F811
    shutil.copyfile(CASES / "two-label-columns.csv", "two.csv")
    done = run("audit two.csv --label joy --label=anger")
    assert done.code == 0 and "Read several labels a row: 2 labels" in done.err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("report runs.csv --lower-is-better --higher-is-better", "--lower-is-better or --higher-is-better is given"),
        ("delete a -y --yes", "--yes is given twice"),
        ("budget a --cost adversarial=1 --cost adversarial=2", "--cost gives 'adversarial' 2 prices"),
    ],
)
def test_other_spellings_of_one_option(run, line, message):  # noqa: F811
    assert message in run(line).err


def test_an_option_that_is_meant_to_repeat_does(run):  # noqa: F811
    assert run("clean small.csv --drop duplicates --drop conflicts --out clean.csv").code == 0
