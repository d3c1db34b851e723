"""`doleances model`: train, import or fetch a word model."""

import shutil
from dataclasses import replace
from pathlib import Path

import click
import polars as pl

from doleances.cli.terminal import progress_bar, say
from doleances.embedding.model import WordModel, save_model
from doleances.embedding.training import neighbours_kept, with_projection
from doleances.errors import DoleancesError
from doleances.pipeline.models import BUILT_IN_LANGUAGES, check_language, detect_language, fetched_models
from doleances.pipeline.training import import_model, train_model
from doleances.reading import Kind, pick_question, read_survey
from doleances.sources.vectors import CREDIT, download_vectors
from doleances.text.splitting import split

_out = click.option(
    "--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The model's folder."
)
_credit = click.option("--credit", "credits", multiple=True, help="A source and its licence, for the manifest.")


@click.group()
def model() -> None:
    """Make a word model, to pass to `build --model`."""


@model.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--question", "questions", multiple=True, help="Learn from this column. Default: every open question.")
@click.option("--language", help="A code such as fr. Default: detected.")
@click.option("--teacher", help="A sentence-transformers model to distil general word vectors from.")
@_credit
@_out
def train(
    file: Path | None,
    questions: tuple[str, ...],
    language: str | None,
    teacher: str | None,
    credits: tuple[str, ...],
    out: Path,
) -> None:
    """Learn words from the texts of FILE, from a teacher, or from both."""
    pieces = None
    if file:
        texts = _texts(file, questions)
        pieces = split(texts)
        language = language or detect_language(pieces, texts)
    elif not teacher:
        raise DoleancesError("There is nothing to learn from: give a file of texts, or --teacher.")
    with progress_bar() as progress:
        trained = train_model(pieces, check_language(language or "en"), teacher=teacher, progress=progress)
    _finish(trained, credits, out)


@model.command(name="import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--language", required=True, help="A code such as de.")
@_credit
@_out
def import_(file: Path, language: str, credits: tuple[str, ...], out: Path) -> None:
    """Convert a fastText .vec or .bin FILE once, so that builds start at once."""
    _finish(import_model(file, check_language(language)), credits, out)


@model.command()
@click.argument("language")
def fetch(language: str) -> None:
    """Download fastText's vectors for LANGUAGE (7 GB, deleted once converted). Builds in it then use them."""
    language = check_language(language)
    if language in BUILT_IN_LANGUAGES:
        raise DoleancesError(f"A model for “{language}” is built in: there is nothing to fetch.")
    downloads = fetched_models() / f".{language}"
    _finish(import_model(download_vectors(language, downloads), language), (CREDIT,), fetched_models() / language)
    shutil.rmtree(downloads)


def _texts(file: Path, questions: tuple[str, ...]) -> pl.Series:
    survey = read_survey(file, questions=questions)
    columns = [pick_question(survey.columns, question) for question in questions] or survey.columns
    found = [survey.rows[column.key].drop_nulls() for column in columns if column.kind is Kind.QUESTION]
    if not sum(map(len, found)):
        raise DoleancesError(f"{file.name} has no free text to learn from: see `doleances inspect`.")
    return pl.concat(found).unique(maintain_order=True)


def _finish(made: WordModel, credits: tuple[str, ...], out: Path) -> None:
    if len(made.words) < 2:
        raise DoleancesError("A model needs at least two different words: give it more text.")
    with progress_bar() as progress:
        save_model(replace(with_projection(made, progress), credits=(*credits, *made.credits)), out)
    say(f"{out}: {len(made.words):,} words. Binarising keeps {neighbours_kept(made):.0%} of a word's 10 nearest.")
