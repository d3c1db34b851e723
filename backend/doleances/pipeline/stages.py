"""The path that an answer takes, from its text to its place and its themes."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.campaigns import find_campaigns
from doleances.embedding import encoders, transformer
from doleances.embedding.bag import Bag, fill_bag
from doleances.embedding.model import WordModel
from doleances.embedding.opu import Opu
from doleances.embedding.placing import MAP_COMPONENTS, Placer
from doleances.errors import DoleancesError
from doleances.layout.framing import frame
from doleances.layout.gathering import by_company, gather
from doleances.layout.starting import ready_layout
from doleances.pipeline.models import choose_model
from doleances.progress import Progress
from doleances.settings import Settings
from doleances.text import acronyms
from doleances.text.languages import Language, language_of
from doleances.text.lexicon import read_tokens
from doleances.text.replies import Reply, find_openings, read_replies, whole_replies
from doleances.text.spans import Spans, cell_parts, clauses
from doleances.text.splitting import split
from doleances.text.stance import Stances
from doleances.text.tokens import Role, Tokens
from doleances.themes.given import Given, find_given
from doleances.themes.ideas import Ideas, Material, find_ideas
from doleances.themes.tree import Tree, grow_tree
from doleances.vectors import Matrix, unit
from doleances.workspace.answer_map import AnswerMap, Status

_USUAL_SHARE = 0.79
_TRANSFORMER_SHARE = {"fr": 0.15}
"""French words were learned from consultation answers, and know them better than a general transformer does."""
_SET_ASIDE = {
    Reply.NOT_CONCERNED: Status.NOT_CONCERNED,
    Reply.NOTHING_TO_SAY: Status.NOTHING_TO_SAY,
    Reply.SEE_ABOVE: Status.SEE_ABOVE,
}


@dataclass(frozen=True, kw_only=True)
class _Read:
    """The distinct answers, once their words are known."""

    texts: pl.Series
    copies: NDArray[np.uint32]
    tokens: Tokens
    model: WordModel
    language: Language
    notices: tuple[str, ...]
    reply: NDArray[np.uint8]
    """The stock `Reply` that each text is, if any."""
    opening: NDArray[np.uint8]
    given: Given
    only_ticks: NDArray[np.bool_]
    clauses: Spans
    """Those that are neither ticked choices nor stock replies."""


def run_stages(
    answers: pl.DataFrame, settings: Settings, choices: Sequence[str], progress: Progress, opu: Opu | None
) -> AnswerMap:
    with ThreadPoolExecutor(1) as beside:
        layout = beside.submit(ready_layout, len(answers))

        progress("Reading words", 0.0)
        distinct = answers.group_by("answer", maintain_order=True).agg(copies=pl.len())
        read = _read(distinct["answer"], distinct["copies"].to_numpy(), settings, choices)

        progress("Encoding", 0.2)
        tokens = read.tokens
        bag = fill_bag(tokens, read.copies, acronyms.spelled_out(tokens, read.language), read.model, read.language)
        place = Placer.fit(_encoder(settings, read, bag, opu), Spans.whole(tokens))
        material = _material(read, bag, place)
        vectors = unit(material.vectors[:, :MAP_COMPONENTS].astype(np.float32)).astype(np.float16)
        ideas = find_ideas(material, read.clauses, bag.mass(read.clauses))
        gathered = _gathered(vectors, read, bag, material, ideas)
        laying_out = beside.submit(lambda: layout.result()(gathered, seed=settings.seed, literal=settings.literal))

        progress("Finding campaigns", 0.35)
        campaign, templates = find_campaigns(tokens, read.copies, read.only_ticks)
        progress("Finding themes", 0.4)
        tree = grow_tree(material, ideas.voiced(read.copies, campaign), read.given)
        fitted = {"mean": place.space.mean, "axes": place.space.axes, "words": place.words(bag, tokens)}
        numbered = distinct.select("answer").with_row_index("text")
        rows = answers.join(numbered, on="answer", maintain_order="left").select("row", "text")
        progress("Laying out the map", 0.8)
        x, y = frame(laying_out.result(), read.copies).T
    openings = {Reply.YES: "yes", Reply.NO: "no"}
    return AnswerMap(
        settings=replace(settings, language=read.language.code),
        notices=read.notices,
        rows=rows,
        texts=distinct.with_columns(
            x=x,
            y=y,
            status=_statuses(read.reply, tree),
            opening=pl.Series(read.opening).replace_strict(openings, default=None, return_dtype=pl.String),
            campaign=pl.Series(campaign).replace(0, None),
        ),
        tokens=tokens,
        themes=tree.themes,
        memberships=tree.memberships,
        campaigns=pl.DataFrame({"campaign": np.arange(1, len(templates) + 1, dtype=np.int32), "template": templates}),
        acronyms=acronyms.as_written(bag.acronyms, tokens, read.texts),
        vectors=vectors,
        fitted=fitted,
    )


def _read(texts: pl.Series, copies: NDArray[np.uint32], settings: Settings, choices: Sequence[str]) -> _Read:
    pieces = split(texts)
    model, notices = choose_model(pieces, texts, settings)
    language, tokens, plain = language_of(model.language), read_tokens(pieces, model.lexicon), pieces.forms["plain"]
    parts = cell_parts(tokens, joined=bool(choices))
    replies = read_replies(parts, tokens, plain, language)
    given = find_given(parts, replies, tokens, texts, copies, choices)
    reply = whole_replies(parts, replies, len(texts))
    opening = find_openings(reply, tokens, plain, copies, language)
    settled = [given.spans.tokens(), parts[replies > 0].tokens(), tokens.offsets[:-1][opening > 0]]
    return _Read(
        texts=texts,
        copies=copies,
        tokens=tokens,
        model=model,
        language=language,
        notices=notices,
        reply=reply,
        opening=opening,
        given=given,
        only_ticks=given.ticks(len(texts)) == np.bincount(parts.text, minlength=len(texts)),
        clauses=clauses(tokens, language, without=np.concatenate(settled)),
    )


def _encoder(settings: Settings, read: _Read, bag: Bag, opu: Opu | None) -> encoders.Encoder:
    if opu is not None and settings.encoder != "opu":
        raise DoleancesError(f"The encoder “{settings.encoder}” cannot use an OPU that is passed in: use “opu”.")
    if settings.encoder == "borep":
        return encoders.borep_encoder(bag, read.model)
    if settings.encoder == "esn":
        return encoders.EchoStateNetwork(bag, read.model)
    words = encoders.opu_encoder(bag, read.model, literal=settings.literal, opu=opu)
    if settings.encoder == "opu":
        return words
    usual = transformer.ENGLISH if read.language.code == "en" else transformer.MULTILINGUAL
    return encoders.Transformer(
        settings.transformer or usual,
        read.tokens,
        read.texts,
        words,
        _TRANSFORMER_SHARE.get(read.language.code, _USUAL_SHARE),
    )


def _material(read: _Read, bag: Bag, place: Placer) -> Material:
    vague = read.tokens.words["word"].is_in(list(read.language.vague)).to_numpy()
    counted = np.full(len(read.tokens.form), -1, np.int32)
    counted[bag.places] = np.where(read.tokens.role[bag.places] == Role.NEGATION, -1, bag.word)
    return Material(
        texts=read.texts,
        copies=read.copies,
        tokens=read.tokens,
        stances=Stances.of(read.tokens, read.language),
        vague=vague,
        counted=counted,
        weights=bag.weights,
        look_up_words=partial(encoders.word_vectors, bag, read.model),
        vectors=place(Spans.whole(read.tokens)).astype(np.float16),
        place=place,
        from_sentences=getattr(place.encoder, "share", 0.0),
    )


def _gathered(vectors: NDArray[np.float16], read: _Read, bag: Bag, material: Material, ideas: Ideas) -> Matrix:
    """The vectors to lay out. A transformer reads each word in its company already, and is pulled far less."""
    whole, leading = Spans.whole(read.tokens), ideas.leading()
    drawn = by_company(vectors, lambda texts: bag.matrix(whole[texts]), (1 - material.from_sentences) ** 2)
    return gather(drawn, read.reply, leading.text, material.place(leading)[:, :MAP_COMPONENTS])


def _statuses(reply: NDArray[np.uint8], tree: Tree) -> pl.Series:
    aside = pl.Series(reply).replace_strict(_SET_ASIDE, default=Status.NO_THEME.value, return_dtype=pl.String)
    return aside.scatter(tree.memberships["text"].unique(), Status.THEMED.value)
