"""A map's themes, stars, campaigns and checks once the stored corrections have been replayed on it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from doleances.explore.arrays import Mask, Numbers
from doleances.explore.corpus import Corpus
from doleances.explore.editing import Draft
from doleances.explore.records import Action, Record, Verdict, digest, resolve, unpack
from doleances.explore.themes import Theme, Themes


@dataclass(frozen=True, kw_only=True)
class Change:
    """A correction, for the analyst or a report to read."""

    kind: Action
    at: str
    themes: tuple[str, ...]
    """The names of the themes that it bore on, at the time."""
    name: str
    """The name that it gave, if any."""
    texts: int
    """How many distinct answers it bears on."""
    applied: bool
    """False if a rebuild has left it with no such theme, or none of its answers."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Coding:
    themes: Themes
    starred: Mask
    """For each text."""
    overruled: frozenset[int] = frozenset()
    """The campaigns that the analyst says are none."""
    verdicts: dict[str, tuple[Verdict, ...]] = field(default_factory=dict)
    """Each checked theme's latest check."""
    claims: dict[str, str] = field(default_factory=dict)
    """For each theme that a record names, the id that it has in that record."""
    records: tuple[Record, ...] = ()
    changes: tuple[Change, ...] = ()

    @classmethod
    def as_built(cls, corpus: Corpus) -> Self:
        return cls(themes=Themes.as_built(corpus), starred=np.zeros(len(corpus.written), np.bool_))

    @cached_property
    def campaign(self) -> Numbers:
        """Each text's campaign, or 0."""
        found = self.themes.corpus.campaign
        return np.where(np.isin(found, list(self.overruled)), 0, found) if self.overruled else found

    @cached_property
    def campaign_texts(self) -> Numbers:
        return np.flatnonzero(self.campaign)

    @cached_property
    def campaign_themes(self) -> sparse.csr_array:
        """Shown themes by `campaign_texts`."""
        return self.themes.by_text[:, self.campaign_texts]

    @cached_property
    def counted_once(self) -> Mask:
        """The answers that would remain had each campaign been sent once: by the first to send its template."""
        corpus = self.themes.corpus
        kept: Mask = (self.campaign == 0)[corpus.text]
        kept[corpus.first[corpus.map.campaigns["template"].to_numpy().astype(np.intp)]] = True
        return kept

    def after(self, record: Record) -> Coding:
        texts = _texts(self.themes.corpus, record)
        found = [resolve(self.themes, reference, self.claims) for reference in record.themes]
        themes = [theme for theme in found if theme]
        applied = _applies(record, themes, texts)
        names = tuple(reference.name for reference in record.themes)
        change = Change(
            kind=record.kind, at=record.at, themes=names, name=record.name, texts=len(texts), applied=applied
        )
        changed = self._apply(record, themes, texts) if applied else self
        claims = {theme.id: reference.id for theme, reference in zip(found, record.themes, strict=True) if theme}
        return replace(
            changed, claims=self.claims | claims, records=(*self.records, record), changes=(*self.changes, change)
        )

    def _apply(self, record: Record, themes: list[Theme], texts: Numbers) -> Coding:
        match record.kind:
            case "star" | "unstar":
                starred = self.starred.copy()
                starred[texts] = record.kind == "star"
                return replace(self, starred=starred)
            case "overrule" | "restore":
                found = set(self.themes.corpus.campaign[texts].tolist()) - {0}
                overruled = self.overruled | found if record.kind == "overrule" else self.overruled - found
                return replace(self, overruled=overruled)
            case "judge" if verdict := record.verdict:
                earlier = (each for each in self.verdicts.get(themes[0].id, ()) if each.state == verdict.state)
                return replace(self, verdicts={**self.verdicts, themes[0].id: (*earlier, verdict)})
            case _:
                draft = Draft(self.themes)
                _edit(draft, record, themes, texts)
                return replace(self, themes=draft.themes)


def _texts(corpus: Corpus, record: Record) -> Numbers:
    texts = unpack(corpus, record.texts)
    if record.search and record.among != digest(corpus):
        return np.union1d(texts, np.flatnonzero(corpus.search.texts(record.search)))
    return texts


def _applies(record: Record, themes: list[Theme], texts: Numbers) -> bool:
    if record.kind == "create":
        return True
    return bool(themes or not record.themes) and bool(len(texts) or not record.texts or record.new_id)


def _edit(draft: Draft, record: Record, themes: list[Theme], texts: Numbers) -> None:
    match record.kind:
        case "rename":
            draft.rename(themes[0].id, record.name)
        case "hide" | "show":
            draft.hide(themes[0].id, hidden=record.kind == "hide")
        case "merge":
            draft.rename(draft.merge([theme.id for theme in themes]), record.name)
        case "create":
            draft.create(record.new_id, record.name, (themes[0].parent or themes[0].id) if themes else None)
            draft.add(record.new_id, texts)
        case "split" if record.new_id:
            draft.create(record.new_id, record.name, themes[0].parent)
            draft.move(themes[0].id, texts, record.new_id)
        case "split":
            draft.promote_children(themes[0].id)
        case "add":
            draft.add(themes[0].id, texts)
        case "remove":
            draft.remove(themes[0].id, texts)
