"""Which language a set of answers is in, and which word model reads it."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from doleances.embedding.model import MANIFEST, WordModel, load_model, read_manifest
from doleances.errors import DoleancesError, NotFoundError
from doleances.settings import Settings
from doleances.vectors import spread_sample

if TYPE_CHECKING:
    from doleances.text.splitting import Pieces

BUILT_IN = Path(__file__).parents[1] / "embedding" / "models"
BUILT_IN_LANGUAGES = ("fr", "en")
KNOWN_SHARE = 0.75
"""Answers are in a built-in language when its lexicon has this share of their words."""


def check_language(code: str) -> str:
    if not re.fullmatch(r"[a-z]{2,3}", code := code.strip().lower()):
        raise DoleancesError(f"“{code}” is not a language code: give one such as fr, en or de.")
    return code


def fetched_models() -> Path:
    """Where `doleances model fetch` keeps its models, one folder a language."""
    from platformdirs import user_data_path

    return user_data_path("doleances", appauthor=False) / "models"


def detect_language(pieces: Pieces, texts: pl.Series) -> str:
    """A lexicon tells its language from a handful of keywords, where a statistical detector needs sentences."""
    forms = pieces.forms.filter(pl.col("lower").str.contains(r"\p{L}"))
    shares = {}
    for language in BUILT_IN_LANGUAGES:
        common = _load(BUILT_IN / language).lexicon.filter(pl.col("usual") > 0)["lower"]
        known = forms.filter(pl.col("plain").is_in(common.implode()))
        shares[language] = (int(known["count"].sum()) + 1) / (int(forms["count"].sum()) + 1)
        if shares[language] > 0.95:
            break
    best = max(shares, key=lambda language: shares[language])
    if shares[best] >= KNOWN_SHARE:
        return best
    import py3langid

    return str(py3langid.classify(" ".join(texts.gather(spread_sample(len(texts), 300)).str.head(300)))[0])


def choose_model(pieces: Pieces, texts: pl.Series, settings: Settings) -> tuple[WordModel, tuple[str, ...]]:
    """The model for these answers, and what the user should know about it."""
    if settings.model and Path(settings.model).is_dir():
        return _load(Path(settings.model)), ()
    language = check_language(settings.language) if settings.language else detect_language(pieces, texts)
    if settings.model:
        return _imported(Path(settings.model), language, model_stamp(settings)), ()
    if folder := _folder_for(language):
        return _load(folder), ()
    from doleances.pipeline.training import train_model

    notice = (
        f"There are no word vectors for the language “{language}”, so they were learned from these answers alone. "
        f"For better themes, run `doleances model fetch {language}` or pass --model."
    )
    return train_model(pieces, language, reusable=False), (notice,)


def stored_model(settings: Settings) -> WordModel | None:
    """The model that built a map, if it has a folder that is still at hand."""
    folder = Path(settings.model) if settings.model else _folder_for(settings.language or "")
    return _load(folder) if folder and (folder / MANIFEST).is_file() else None


def model_stamp(settings: Settings) -> str:
    """Changes whenever a model that these settings could lead to does."""
    if not settings.model:
        folders = [*(BUILT_IN / language for language in BUILT_IN_LANGUAGES), *sorted(fetched_models().glob("*"))]
        return "-".join(_hash(folder) for folder in folders if (folder / MANIFEST).is_file())
    path = Path(settings.model)
    if not path.exists():
        raise NotFoundError(f"There is no model at {path}: give a model folder, or a fastText .vec or .bin file.")
    return _hash(path) if path.is_dir() else file_stamp(path)


def file_stamp(path: Path) -> str:
    """Sizes and dates stand in for a hash: these files weigh gigabytes."""
    files = sorted(file for file in path.rglob("*") if file.is_file()) if path.is_dir() else [path]
    return "-".join(f"{file.stat().st_size}.{file.stat().st_mtime_ns}" for file in files)


def _folder_for(language: str) -> Path | None:
    folder = (BUILT_IN if language in BUILT_IN_LANGUAGES else fetched_models()) / language
    return folder if (folder / MANIFEST).is_file() else None


def _hash(folder: Path) -> str:
    return str(read_manifest(folder).get("hash"))


def _load(folder: Path) -> WordModel:
    return _loaded(folder, _hash(folder))


@cache
def _loaded(folder: Path, digest: str) -> WordModel:
    return load_model(folder)


@lru_cache(1)
def _imported(path: Path, language: str, stamp: str) -> WordModel:
    from doleances.pipeline.training import import_model

    return import_model(path, language)
