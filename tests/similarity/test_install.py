import io
import json
import shutil
import sys
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import pytest

from abstractor.errors import AbstractorError
from abstractor.similarity import archive, install
from abstractor.similarity.install import install_model
from abstractor.similarity.store import load_vectors

NAME = "en_core_tiny 0.1.0"


def build_model(folder, version="0.1.0", with_vectors=True):
    """Laid out as AI2's source archives are, and saved by spaCy itself."""
    spacy = pytest.importorskip("spacy")
    nlp = spacy.blank("en")
    nlp.meta.update(name="core_tiny", version=version)
    if with_vectors:
        vectors = {"Colloid": (0, 0, 1), "mucinous": (5, 0, 0), "colloid": (4.8, 1.4, 0), "DCIS": (0, 2, 0)}
        vectors |= {"intraductal": (0, 3, 0), "present": (0, 0, 1), "2": (1, 1, 1), "3": (1, 1, 1), "void": (0, 0, 0)}
        for word, vector in vectors.items():
            nlp.vocab.set_vector(word, np.array(vector, dtype=np.float32))
        nlp.vocab.vectors.add(nlp.vocab.strings.add("absent"), row=nlp.vocab.vectors.find(key="present"))
    package = folder / f"en_core_tiny-{version}"
    model = package / "en_core_tiny" / package.name
    model.mkdir(parents=True)
    nlp.to_disk(model)
    shutil.copy(model / "meta.json", package)
    for script in (package / "setup.py", model.parent / "__init__.py"):
        script.write_text(f"open({str(folder / 'ran')!r}, 'w')")
    return package


def pack(package, suffix=".tar.gz"):
    made = shutil.make_archive(package, "gztar" if suffix == ".tar.gz" else "zip", package.parent, package.name)
    return Path(made).replace(package.with_name(package.name + suffix))


@pytest.fixture
def package(tmp_path):
    return build_model(tmp_path)


@pytest.mark.parametrize("suffix", [".tar.gz", ".whl", ".zip", None])
def test_an_archive_or_folder_installs_without_being_run(package, suffix, tmp_path, models):
    assert install_model(pack(package, suffix) if suffix else package) == NAME
    assert load_vectors().name == NAME
    assert load_vectors().similarity("colloid", "mucinous") == pytest.approx(0.96**2)
    assert not (tmp_path / "ran").exists()
    assert len(list(models.iterdir())) == 1


def test_a_word_known_only_in_capitals_is_found(package):
    install_model(package)
    assert load_vectors().similarity("dcis", "Intraductal") == 1


@pytest.mark.parametrize("pair", [("present", "absent"), ("2", "3"), ("void", "present")])
def test_borrowed_vectors_numbers_and_zero_vectors_are_left_to_ngrams(package, pair):
    expected = load_vectors().similarity(*pair)
    install_model(package)
    assert load_vectors().similarity(*pair) == expected < 0.6


def test_a_second_model_replaces_the_first(package, tmp_path, models):
    install_model(package)
    install_model(build_model(tmp_path, "0.2.0"))
    assert [file.stem for file in models.iterdir()] == ["en_core_tiny 0.2.0"]


def test_names_in_an_archive_never_become_paths(package, tmp_path, models):
    (model,) = package.glob("*/en_core_tiny-*")
    (model / "meta.json").write_text(json.dumps({"lang": "../..", "name": "/x", "version": "1"}))
    with tarfile.open(tmp_path / "model.tar.gz", "w:gz") as tar:
        for part in archive.MODEL_FILES:
            content = (model / part).read_bytes()
            member = tarfile.TarInfo(f"{tmp_path.as_posix()}/x/../escaped/{part}")
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    before = set(tmp_path.rglob("*"))
    name = install_model(tmp_path / "model.tar.gz")
    assert set(tmp_path.rglob("*")) - before == {models, models / f"{name}.vectors"}


def truncated(package):
    file = pack(package)
    file.write_bytes(file.read_bytes()[:-6])
    return file


def web_page(package):
    file = package.with_name("model.tar.gz")
    file.write_text("<html>Blocked by your organisation</html>")
    return file


def with_file(name, content):
    def damage(package):
        next(package.rglob(name)).write_bytes(content)
        return package

    return damage


def two_models(package):
    build_model(package, "0.2.0")
    return package


@pytest.mark.parametrize(
    ("make_source", "message"),
    [
        (truncated, "damaged"),
        (web_page, "not a .tar.gz"),
        (with_file("vectors", b""), "damaged"),
        (with_file("key2row", b"\xc1"), "damaged"),
        (with_file("strings.json", b"[]"), "damaged"),
        (lambda package: package / "missing.tar.gz", "does not exist"),
        (lambda package: next(package.rglob("vocab")).parent.parent / "__init__.py", "not a .tar.gz"),
        (lambda package: next(package.rglob("vocab")), "no spaCy model"),
        (lambda package: build_model(package.parent, "0.3.0", with_vectors=False), "no word vectors"),
        (two_models, "several"),
    ],
)
def test_a_bad_file_is_explained_and_the_installed_model_stays(package, models, make_source, message):
    install_model(package)
    before = {file: file.read_bytes() for file in models.iterdir()}
    with pytest.raises(AbstractorError, match=message):
        install_model(make_source(package))
    assert {file: file.read_bytes() for file in models.iterdir()} == before


def test_an_oversized_member_is_refused(package, monkeypatch):
    monkeypatch.setattr(archive, "_LARGEST_FILE", 100)
    with pytest.raises(AbstractorError, match="too large"):
        install_model(pack(package))


def test_an_unusable_models_folder_names_the_variable(package, models):
    models.write_text("a file in the way")
    with pytest.raises(AbstractorError, match="ABSTRACTOR_MODELS"):
        install_model(package)


def test_without_spacy_the_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "abstractor.similarity.spacy_model", raising=False)
    monkeypatch.setitem(sys.modules, "spacy.strings", None)
    with pytest.raises(AbstractorError, match=r"\[scispacy\]"):
        install_model(tmp_path)


@pytest.fixture
def serve(package, monkeypatch):
    """Points the download at a server on this machine that behaves as told."""
    content, finished = pack(package).read_bytes(), threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path.startswith("/silent"):
                finished.wait()
            elif self.path.startswith("/forbidden"):
                self.send_error(403)
            else:
                self.send_response(200)
                self.send_header("Content-Length", str(len(content)))
                self.end_headers()
                self.wfile.write(content[:500] if self.path.startswith("/cut") else content)

    def point_at(behaviour):
        monkeypatch.setattr(install, "MODEL_URL", f"http://127.0.0.1:{server.server_port}/{behaviour}/model.tar.gz")
        return len(content)

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield point_at
        finished.set()
        server.shutdown()


def test_the_download_installs_and_reports_progress(serve):
    size, seen = serve("whole"), []
    assert install_model(None, lambda done, total: seen.append((done, total))) == load_vectors().name == NAME
    assert seen[-1] == (size, size)


@pytest.mark.parametrize(
    ("behaviour", "cause"), [("forbidden", "Forbidden"), ("cut", "early"), ("silent", "timed out")]
)
def test_a_failed_download_gives_the_cause_and_the_way_round(serve, models, monkeypatch, behaviour, cause):
    serve(behaviour)
    if behaviour == "silent":
        monkeypatch.setattr(install, "SILENCE_SECONDS", 0.1)
    with pytest.raises(AbstractorError, match=f"{cause}.*model.tar.gz.*models install FILE"):
        install_model()
    assert not list(models.iterdir())
