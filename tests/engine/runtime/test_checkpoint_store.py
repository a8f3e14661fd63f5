from pathlib import Path

import pytest

from study.engine.runtime.checkpoints import CheckpointStore
from study.errors import InputError
from study.space.cells import Cell
from tests.engine.launches import needs_full_disk


def test_a_checkpoint_is_written_only_when_due_and_found_by_its_cell(tmp_path):
    checkpoints, cell = CheckpointStore(str(tmp_path), "tiny"), Cell(seed=0, train_size=10)
    for seconds, text in [(0, "due"), (600, "too soon")]:
        with checkpoints.checkpointing(cell, seconds) as checkpointing:
            checkpointing.offer(lambda path, text=text: path.write_text(text))
    with CheckpointStore(tmp_path.as_uri(), "tiny").checkpointing(Cell(train_size=10, seed=0), 0) as later:
        assert later.resume_from.read_text() == "due"
    with checkpoints.checkpointing(Cell(cell, seed=1), 0) as other:
        assert other.resume_from is None
    checkpoints.discard_checkpoint(cell)
    assert list((tmp_path / "tiny").iterdir()) == []


@needs_full_disk
def test_a_full_temporary_folder_is_named(tmp_path):
    checkpoints = CheckpointStore(str(tmp_path), "tiny")
    with checkpoints.checkpointing(Cell(seed=0), 0) as checkpointing, pytest.raises(OSError, match="TMPDIR: No space"):
        checkpointing.offer(lambda path: Path("/dev/full").write_text("state"))


def test_an_unknown_kind_of_uri_is_refused_without_its_password():
    with pytest.raises(InputError, match="storage_path") as raised:
        CheckpointStore("unknown://me:secret@bucket/folder", "tiny")
    assert "secret" not in str(raised.value)
