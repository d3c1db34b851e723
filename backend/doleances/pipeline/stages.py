"""The path that an answer takes, from its text to its place and its themes."""

import importlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.campaigns import find_campaigns
from doleances.embedding import encoders, transformer
from doleances.embedding.bag import Bag, fill_bag
from doleances.embedding.model import WordModel
from doleances.embedding.opu import Opu
from doleances.embedding.placing import Placer
from doleances.errors import DoleancesError
from doleances.layout.gathering import gather
from doleances.pipeline.models import choose_model
from doleances.progress import Progress
from doleances.settings import Settings
from doleances.text import acronyms
from doleances.text.languages import Language, language_of
from doleances.text.lexicon import read_tokens
from doleances.text.replies import Reply, find_openings, read_replies
from doleances.text.spans import Spans, clauses
from doleances.text.splitting import split
from doleances.text.stance import Stances
from doleances.text.tokens import Role, Tokens
from doleances.themes.given import cells_parts, find_given
from doleances.themes.ideas import find_ideas
from doleances.themes.tree import Material, Tree, grow_tree
from doleances.vectors import unit
from doleances.workspace.answer_map import AnswerMap, Status

_SET_ASIDE = {
    Reply.NOT_CONCERNED: Status.NOT_CONCERNED,
    Reply.NOTHING_TO_SAY: Status.NOTHING_TO_SAY,
    Reply.SEE_ABOVE: Status.SEE_ABOVE,
}


def run_stages(
    answers: pl.DataFrame, settings: Settings, choices: Sequence[str], progress: Progress, opu: Opu | None
) -> AnswerMap:
    with ThreadPoolExecutor(1) as beside:
        # openTSNE takes as long to import as a small file takes to read, encode and sort.
        tsne = beside.submit(importlib.import_module, "doleances.layout.tsne")

        progress("Reading words", 0.0)
        distinct = answers.group_by("answer", maintain_order=True).agg(copies=pl.len())
        texts, copies = distinct["answer"], distinct["copies"].to_numpy()
        pieces = split(texts)
        model, notices = choose_model(pieces, texts, settings)
        language, tokens = language_of(model.language), read_tokens(pieces, model.lexicon)
        parts = cells_parts(tokens, choices)
        replies = read_replies(parts, tokens, pieces.forms["plain"], language)
        given = find_given(parts, replies, tokens, texts, copies, choices)
        stock = _stock_replies(parts, replies, tokens)
        opening = find_openings(stock, tokens, pieces.forms["plain"], copies, language)
        ticked = given.ticks(len(texts)) == np.bincount(parts.text, minlength=len(texts))
        campaigns = beside.submit(find_campaigns, tokens, copies, ticked)

        progress("Encoding", 0.15)
        bag = fill_bag(tokens, copies, acronyms.spelled_out(tokens), model)
        place = Placer.fit(_encoder(settings, bag, model, tokens, texts, opu), Spans.whole(tokens))
        vectors = unit(place(Spans.whole(tokens)))

        progress("Finding themes", 0.3)
        vague = tokens.words["word"].is_in(list(language.vague)).to_numpy()
        stances = Stances.of(tokens, language)
        material = Material(
            texts=texts, copies=copies, tokens=tokens, stances=stances, vague=vague, vectors=vectors, place=place
        )
        free = _free_clauses(tokens, language, [given.spans, parts[replies > 0]], opening)
        subjects = free.count((tokens.role <= Role.NEGATION) & ~vague[tokens.word])
        tree = grow_tree(material, find_ideas(free, bag.mass(free), subjects, stances.read(free), copies), given)

        progress("Laying out the map", 0.5)
        places = tsne.result().lay_out(
            gather(vectors, _main_themes(tree, len(texts)), stock),
            seed=settings.seed,
            literal=settings.literal,
            progress=lambda done: progress("Laying out the map", 0.55 + done),
        )
        campaign, templates = campaigns.result()
    numbered = distinct.select("answer").with_row_index("text")
    return AnswerMap(
        settings=replace(settings, language=model.language),
        notices=notices,
        rows=answers.join(numbered, on="answer", maintain_order="left").select("row", "text"),
        texts=distinct.with_columns(
            x=places[:, 0],
            y=places[:, 1],
            status=_statuses(stock, tree),
            opening=pl.Series(opening).replace_strict(
                {Reply.YES: "yes", Reply.NO: "no"}, default=None, return_dtype=pl.String
            ),
            campaign=pl.Series(campaign).replace(0, None),
        ),
        tokens=tokens,
        themes=tree.themes,
        memberships=tree.memberships,
        campaigns=pl.DataFrame({"campaign": np.arange(1, len(templates) + 1, dtype=np.int32), "template": templates}),
        acronyms=acronyms.as_written(bag.acronyms, tokens, texts),
        vectors=vectors.astype(np.float16),
        fitted={"mean": place.space.mean, "axes": place.space.axes, "words": place.words(bag, tokens)},
    )


def _encoder(
    settings: Settings, bag: Bag, model: WordModel, tokens: Tokens, texts: pl.Series, opu: Opu | None
) -> encoders.Encoder:
    if opu is not None and settings.encoder != "opu":
        raise DoleancesError(f"The encoder “{settings.encoder}” cannot use an OPU that is passed in: use “opu”.")
    if settings.encoder == "borep":
        return encoders.borep_encoder(bag, model)
    if settings.encoder == "esn":
        return encoders.EchoStateNetwork(bag, model)
    words = encoders.opu_encoder(bag, model, literal=settings.literal, opu=opu)
    if settings.encoder == "opu":
        return words
    name = settings.transformer or (transformer.ENGLISH if model.language == "en" else transformer.MULTILINGUAL)
    return encoders.Transformer(name, tokens, texts, words)


def _stock_replies(parts: Spans, replies: NDArray[np.uint8], tokens: Tokens) -> NDArray[np.uint8]:
    """The `Reply` that each text is as a whole. One with no word in it has nothing to say."""
    stock = np.full(len(tokens), Reply.NOTHING_TO_SAY, np.uint8)
    stock[parts.text] = replies
    stock[np.bincount(parts.text, minlength=len(tokens)) > 1] = Reply.ORDINARY
    return stock


def _free_clauses(tokens: Tokens, language: Language, settled: list[Spans], opening: NDArray[np.uint8]) -> Spans:
    """The clauses that are neither ticked choices nor stock replies, less the yes or no that an answer opens with."""
    taken = np.zeros(len(tokens.form), bool)
    for spans in settled:
        taken[spans.tokens()] = True
    taken[tokens.offsets[:-1][opening > 0]] = True
    return clauses(tokens, language, without=taken)


def _main_themes(tree: Tree, count: int) -> NDArray[np.int32]:
    """Each text's strongest top-level theme, or -1."""
    top = tree.memberships.filter(pl.col("theme") < tree.themes["parent"].null_count()).unique("text", keep="first")
    main = np.full(count, -1, np.int32)
    main[top["text"].to_numpy()] = top["theme"].to_numpy()
    return main


def _statuses(stock: NDArray[np.uint8], tree: Tree) -> pl.Series:
    aside = pl.Series(stock).replace_strict(_SET_ASIDE, default=Status.NO_THEME.value, return_dtype=pl.String)
    return aside.scatter(tree.memberships["text"].unique(), Status.THEMED.value)
