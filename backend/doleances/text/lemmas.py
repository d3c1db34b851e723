"""Make a lexicon with spaCy and simplemma. They take seconds to load, so a built-in model ships the result."""

from collections.abc import Mapping

import polars as pl

from doleances.text.languages import Language
from doleances.text.spelling import correct
from doleances.text.splitting import describe_forms, fold
from doleances.text.tokens import Role

CREDITS = (
    "Lemmas: simplemma's dictionaries, by Adrien Barbaresi and the sources that it lists (ODbL, CC BY-SA).",
    "Stop words: spaCy, by Explosion (MIT).",
)
ACCENTS_WIN_FROM = 3
"""A bare form ("sante") is read as its accented twin ("santé") when the corpus has the twin this many times more."""
OWN_WORD_FROM = 5
"""A form outside the dictionary ("CSG") enters the lexicon when the corpus has it this often."""


def make_lexicon(forms: pl.DataFrame, language: Language, *, whole_dictionary: bool) -> pl.DataFrame:
    """A lexicon for the forms of `Pieces` and, for a model that will read other texts, for the whole dictionary."""
    lemmas, stop_words = _dictionary(language.code), _stop_words(language.code) - language.kept | language.stop_words
    counts = forms.filter(pl.col("lower").str.contains(r"\p{L}")).group_by("lower").agg(usual=pl.col("count").sum())
    spellings = {*counts["lower"], *stop_words, *language.negations, *language.kept, *language.shorthand}
    if whole_dictionary:
        spellings.update(describe_forms(pl.DataFrame({"form": [form for form in lemmas if form.isalpha()]}))["lower"])
    entries = pl.DataFrame(
        [(form, *_read(form, language, lemmas, stop_words)) for form in sorted(spellings)],
        schema={"lower": pl.String, "word": pl.String, "role": pl.UInt8},
        orient="row",
    )
    entries = entries.join(counts, on="lower", how="left").with_columns(
        pl.col("usual").fill_null(0).cast(pl.UInt32), plain=fold(pl.col("lower"))
    )
    return _with_bare_spellings(_with_own_words(entries))


def lemma_of(form: str, code: str) -> str:
    """The dictionary's lemma for a form in lower case, or the form itself."""
    return _lemma(form, _dictionary(code)) or form


def _read(
    form: str, language: Language, lemmas: Mapping[str, str], stop_words: frozenset[str]
) -> tuple[str | None, Role]:
    form = language.shorthand.get(form, form)
    if form in language.negations:
        return language.negations[form], Role.NEGATION
    lemma = form if form in language.unchanged else _lemma(form, lemmas)
    if form in stop_words or (lemma in stop_words and form not in language.kept):
        return lemma or form, Role.STOP
    return lemma or (form if form in language.kept else None), Role.CONTENT


def _lemma(form: str, lemmas: Mapping[str, str]) -> str | None:
    lemma = lemmas.get(form) or lemmas.get(form.capitalize()) or lemmas.get(form.replace("oe", "œ"))
    if lemma is None:
        return None
    # In answers, "taxes" is the plural of "taxe" far more often than a form of "taxer".
    if lemma != form and form.endswith("es") and lemmas.get(form[:-1]) == form[:-1]:
        return form[:-1]
    return lemma.lower().replace("œ", "oe")


def _with_own_words(entries: pl.DataFrame) -> pl.DataFrame:
    """Keep the dictionary's forms, and the frequent others that are no misspelling of one."""
    known = entries.drop_nulls("word")
    others = entries.filter(pl.col("word").is_null(), pl.col("usual") >= OWN_WORD_FROM).join(
        known, on="plain", how="anti"
    )
    targets = known.filter(pl.col("usual") > 0).select("plain", "usual", count="usual", capitalised=0)
    slips = correct(
        others.filter(pl.col("plain").str.len_chars() > 3).select("plain", count=pl.col("usual") * 10, capitalised=0),
        targets,
    )
    others = others.join(slips, on="plain", how="anti").sort("usual", "lower", descending=True)
    return pl.concat([known, others.with_columns(word=pl.col("lower").first().over("plain"))])


def _with_bare_spellings(entries: pl.DataFrame) -> pl.DataFrame:
    is_bare = pl.col("lower") == pl.col("plain")
    claim = pl.col("usual").cast(pl.Int64) * pl.when(is_bare).then(ACCENTS_WIN_FROM).otherwise(1)
    bare = (
        entries.with_columns(total=pl.col("usual").sum().over("plain"))
        .sort(claim, is_bare, "lower", descending=True)
        .unique("plain", keep="first")
        .select("word", "role", lower="plain", usual="total")
    )
    return (
        pl.concat([bare, entries.filter(~is_bare).select(bare.columns)])
        .select("lower", "word", "role", "usual")
        .sort("lower")
    )


def _dictionary(code: str) -> Mapping[str, str]:
    from simplemma.strategies.dictionaries import dictionary_factory

    if code not in dictionary_factory.SUPPORTED_LANGUAGES:
        return {}
    return dictionary_factory.DEFAULT_DICTIONARY_FACTORY.get_dictionary(code)


def _stop_words(code: str) -> frozenset[str]:
    """spaCy's list, without the apostrophes at which we split."""
    import spacy

    try:
        listed = spacy.util.get_lang_class(code).Defaults.stop_words
    except ImportError:
        return frozenset()
    return frozenset(word.strip("'’‘") for word in listed)
