"""Other languages, word models of one's own, and evaluation."""

import json

import numpy as np
import polars as pl
import pytest

from doleances.embedding import autoencoder, training
from doleances.embedding.opu import SimulatedOpu
from doleances.embedding.word_vectors import read_vectors
from doleances.errors import DoleancesError
from doleances.pipeline.models import detect_language
from doleances.text.splitting import split

SUBJECTS = [["Arzt", "Krankenhaus", "Apotheke"], ["Bahnhof", "Fahrrad", "Straßenbahn"]]
GERMAN = [f"Wir brauchen hier {word} {when}" for words in SUBJECTS for word in words for when in ("bald", "sofort")]


@pytest.fixture(autouse=True)
def _small_models(monkeypatch, tmp_path):
    monkeypatch.setattr(
        training, "train_autoencoder", lambda lines, steps: autoencoder.train_autoencoder(lines, bits=400, steps=20)
    )
    monkeypatch.setattr(training, "SimulatedOpu", lambda: SimulatedOpu(500))
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")


@pytest.fixture
def vec_file(tmp_path):
    """Each subject's words point one way."""
    random = np.random.default_rng(0)
    lines = [(word, np.eye(8)[subject] + random.normal(0, 0.1, 8)) for subject in (0, 1) for word in SUBJECTS[subject]]
    lines += [(word, random.normal(0, 1, 8)) for word in ("brauchen", "bald", "sofort", "Haus", "Baum", "</s>")]
    path = tmp_path / "de.vec"
    path.write_text(
        f"{len(lines)} 8\n" + "".join(f"{word} {' '.join(map(str, line))} \n" for word, line in lines), "utf-8"
    )
    return path


@pytest.fixture
def german(write_csv):
    return write_csv(pl.DataFrame({"answer": GERMAN}))


@pytest.mark.parametrize(
    ("texts", "language"),
    [
        (["santé", "education", "aucune"], "fr"),
        (["More buses", "Lower rents"], "en"),
        (GERMAN, "de"),
        (["Más autobuses en el barrio", "Necesitamos médicos"], "es"),
        (["病院を増やしてほしい"], "ja"),
        (["我们需要更多的公共交通"], "zh"),
    ],
)
def test_the_language_is_detected(texts, language):
    assert detect_language(split(pl.Series(texts)), pl.Series(texts)) == language


@pytest.mark.parametrize("answers", [GERMAN, ["病院を増やしてほしい", "バスを増やしてほしい", "病院が遠い"]])
def test_without_vectors_they_are_learned_and_the_user_is_told(run, write_csv, workspace, answers):
    result = run("build", write_csv(pl.DataFrame({"answer": answers})))
    assert "learned from these answers" in result.stderr
    assert len(workspace.load_map(workspace.maps()[0]).themes) > 0


def test_a_vec_file_gives_words_their_meaning(run, german, vec_file, workspace):
    assert "learned" not in run("build", german, "--model", vec_file).stderr
    vectors = workspace.load_map(workspace.maps()[0]).vectors.astype(float)
    assert vectors[0] @ vectors[2] > vectors[0] @ vectors[6] + 0.5


@pytest.mark.parametrize("content", ["", "not vectors", "3 2\na 1 2\n", "1 2\na 1\n", "1 2\na 1 nan\n"])
@pytest.mark.parametrize("ending", [".vec", ".bin"])
def test_a_broken_vector_file_is_refused(tmp_path, content, ending):
    (path := tmp_path / f"de{ending}").write_text(content)
    with pytest.raises(DoleancesError, match="fastText"):
        read_vectors(path)


def test_fetched_vectors_serve_later_builds(run, german, tmp_path, monkeypatch):
    import fasttext

    def download(repository, name, local_dir):
        assert (repository, name) == ("facebook/fasttext-de-vectors", "model.bin")
        local_dir.mkdir(parents=True)
        trained = fasttext.train_unsupervised(str(german), dim=8, minCount=1, bucket=100, thread=1, verbose=0)
        trained.save_model(str(local_dir / name))
        return local_dir / name

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    assert run("model", "fetch", "de").exit_code == 0
    assert [folder.name for folder in (tmp_path / "data/models").iterdir()] == ["de"]
    built = run("build", german)
    assert built.exit_code == 0
    assert "learned" not in built.stderr


def test_a_model_trained_on_ones_own_text_builds_a_map(run, write_csv, sample, tmp_path, workspace):
    file = write_csv(sample.select(answer="Vie locale ?"))
    assert run("model", "train", file, "--out", tmp_path / "own", "--credit", "Ours.").exit_code == 0
    manifest = json.loads((tmp_path / "own/manifest.json").read_text("utf-8"))
    assert (manifest["language"], manifest["credits"][0]) == ("fr", "Ours.")
    run("build", file)
    assert "cached" not in run("build", file, "--model", tmp_path / "own").stdout
    assert (workspace.load_map(workspace.maps()[0]).texts["status"] == "themed").mean() > 0.6


def test_a_model_of_one_word_is_refused(run, write_csv, tmp_path):
    file = write_csv(pl.DataFrame({"answer": ["Des bus", "Les bus", "Un bus !"]}))
    refused = run("model", "train", file, "--question", "answer", "--out", tmp_path / "own")
    assert "different words" in refused.stderr
    assert not (tmp_path / "own").exists()


def test_evaluate_counts_each_themes_agreement_with_the_codes(run, write_csv):
    doctors = [f"Un médecin {where}" for where in ("ici", "chez nous", "aussi", "enfin", "!", "à moi")]
    buses = [text.replace("médecin", "bus") for text in doctors]
    run("build", write_csv(pl.DataFrame({"answer": ["Un médecin", "Un bus"] * 40 + doctors + buses})))
    codes = ["santé"] * 6 + ["santé|bus"] * 2 + ["bus"] * 4
    coded = write_csv(pl.DataFrame({"answer": doctors + buses, "labels": codes}), "coded.csv")
    result = json.loads(run("evaluate", coded, "--json").stdout)
    health = next(line for line in result["themes"] if line["theme"] == "Médecin")
    assert (health["code"], health["precision"], health["recall"]) == ("santé", 1, 0.75)
    assert result["answers"] == 12
    assert min(result["encoders"][name] for name in ("opu", "borep", "esn")) > 0.8
