"""Downloads, from a stand-in for the Hub on loopback."""

import hashlib
import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants, hf_api
from transformers import AutoModel

from study.errors import InputError
from study.labelling.drafts.local import LocalModel
from study.learners.embedding import Embedding
from study.learners.transformer import Transformer, checkpoint

COMMITS = {"main": "a" * 40, "v1": "b" * 40}


class Hub(BaseHTTPRequestHandler):
    """Serves the folder `root/BRANCH` as the model `me/model`."""

    def do_GET(self):
        parts = self.path.partition("?")[0].split("/")[1:]
        is_listing = parts[0] == "api"
        name, asked = ("/".join(parts[2:4]), parts[5:]) if is_listing else ("/".join(parts[:2]), parts[3:])
        branch = next((branch for branch, commit in COMMITS.items() if (asked or ["main"])[0] in (branch, commit)), "")
        folder, file = self.server.root / branch, "/".join(asked[1:])
        if name != "me/model":
            return self.answer(401, error="GatedRepo" if name == "me/gated" else "RepoNotFound")
        if not branch:
            return self.answer(404, error="RevisionNotFound")
        if is_listing:
            files = [{"rfilename": str(path.relative_to(folder))} for path in sorted(folder.rglob("*.*"))]
            return self.answer(200, json.dumps({"id": name, "siblings": files}).encode())
        if not (folder / file).is_file():
            return self.answer(404, error="EntryNotFound", commit=COMMITS[branch])
        if self.command == "GET" and file in self.server.broken:
            return self.answer(400)
        if self.command == "GET":
            self.server.sent.append(file)
        return self.answer(200, (folder / file).read_bytes(), commit=COMMITS[branch])

    do_HEAD = do_GET

    def answer(self, status, content=b"", error="", commit=""):
        self.send_response(status)
        headers = {"X-Error-Code": error, "X-Repo-Commit": commit, "ETag": hashlib.sha1(content).hexdigest()}
        for name, value in (headers | {"Content-Length": len(content)}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tiny, tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.root, server.sent, server.broken = tmp_path / "hub", [], set()
        shutil.copytree(tiny(), server.root / "main")
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}"
        )
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(hf_api.api, "endpoint", address)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_sharded_download_that_was_cut_off_goes_on(hub, tiny, capsys):
    (hub.root / "main/model.safetensors").unlink()
    AutoModel.from_pretrained(tiny()).save_pretrained(hub.root / "main", max_shard_size="40KB")
    first, *rest = sorted((hub.root / "main").glob("*.safetensors"))
    hub.broken.add(rest[0].name)
    with pytest.raises(InputError, match="downloading it failed"):
        checkpoint.locate("me/model")
    assert checkpoint.download_bytes("me/model") == sum(path.stat().st_size for path in rest)
    hub.broken.clear()
    assert Transformer(model="me/model").fingerprint() == Transformer(model=str(hub.root / "main")).fingerprint()
    assert hub.sent.count(first.name) == 1 and checkpoint.download_bytes("me/model") == 0
    assert "Downloading me/model (1 MB)" in capsys.readouterr().err


def test_a_revision_and_a_subfolder_can_be_named(hub, tiny):
    shutil.copytree(tiny("roberta"), hub.root / "v1/deep/down")
    name = "me/model/deep/down@v1"
    assert Embedding(encoder=name).fingerprint() == Embedding(encoder=tiny("roberta")).fingerprint()
    assert checkpoint.pinned(name) == f"me/model/deep/down@{COMMITS['v1']}"
    assert checkpoint.locate(checkpoint.pinned(name)) == checkpoint.locate(name) != checkpoint.locate("me/model")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("me/gated", "gated. Accept its terms at https://huggingface.co/me/gated, then log in"),
        ("me/absent", "no such model. If it is private"),
        ("me/model@v2", "no branch, tag or commit 'v2'"),
        ("me/model/elsewhere", "no config.json. Name any subfolder"),
        ("me/model/../other", "not a folder"),
    ],
)
def test_a_refusal_is_explained(hub, name, message):
    with pytest.raises(InputError, match=message):
        checkpoint.locate(name)


@pytest.mark.parametrize(
    ("config", "use", "message"),
    [
        ({"position_embedding_type": "alibi"}, checkpoint.locate, "positions are 'alibi'"),
        ({"model_type": "novel"}, checkpoint.locate, "does not know its architecture"),
        ({"auto_map": {"AutoModel": "mine.Bert"}}, lambda name: Embedding(encoder=name).fingerprint(), "code of its"),
        ({}, lambda name: Transformer(model=name, frozen_layers=4).fingerprint(), "has 3 layers"),
        ({"architectures": ["BertForMaskedLM"]}, lambda name: LocalModel(name, [], None, None), "writes no text"),
    ],
)
def test_a_model_that_will_be_refused_is_not_downloaded(hub, config, use, message):
    path = hub.root / "main/config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | config))
    with pytest.raises(InputError, match=message):
        use("me/model")
    assert hub.sent == ["config.json"]
