"""The explorers of a workspace's maps: loaded once, shared by threads, and never stale."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from threading import Lock, Thread

from doleances.explore.coding import Coding
from doleances.explore.corpus import Corpus
from doleances.explore.corrections import Correction
from doleances.explore.explorer import Explorer
from doleances.explore.memo import Memo
from doleances.explore.privacy import PrivateError
from doleances.explore.records import Record, standing
from doleances.explore.warming import FORESEEN, WORTH_IT_FROM, Warmer
from doleances.reading.survey import Kind, Survey
from doleances.workspace.answer_map import AnswerMap, QueryReader
from doleances.workspace.records import MapInfo
from doleances.workspace.store import Workspace

KEPT_ANSWERS = 3_000_000
"""How many answers stay in memory, over all maps: a whole consultation's."""
_LEAST_WEIGHT = 30_000
_KEPT_SURVEYS = 4


@dataclass
class _Loaded:
    written_at: int
    built: Coding
    latest: Coding
    explorer: Memo[Explorer] = field(default_factory=Memo)


class Explorers:
    """Make one for a process.

    With `public`, nothing can be corrected and no answer can be tied to its author. With `warm`, which suits a server,
    threads open the first map at once, and prepare for what is likely to be asked of a large one.
    """

    def __init__(
        self,
        workspace: Workspace,
        query_reader: Callable[[AnswerMap], QueryReader],
        *,
        public: bool = False,
        warm: bool = False,
    ) -> None:
        self.workspace = workspace
        self.public = public
        self._query_reader = query_reader
        self._maps: Memo[_Loaded] = Memo(KEPT_ANSWERS)
        self._surveys: Memo[Survey] = Memo(_KEPT_SURVEYS)
        self._other_answers: Memo[Survey] = Memo()
        self._correcting = Lock()
        self._warmer = Warmer() if warm else None
        if warm:
            Thread(target=self._open_first, daemon=True).start()

    def get(self, map_id: str) -> Explorer:
        """The map as it is now. Cheap, unless it has just been built or corrected: call it for each request."""
        info = self.workspace.map(map_id)
        loaded = self._maps.get(map_id, lambda: self._load(info), version=info, weight=max(info.answers, _LEAST_WEIGHT))
        if self.workspace.written_at(info) > loaded.written_at:
            self._maps.forget(map_id)
            return self.get(map_id)
        if self._warmer:
            self._warmer.note_request()
        edits = len(self.workspace.edits(map_id))
        return loaded.explorer.get(None, lambda: self._replay(info, loaded), version=edits)

    def siblings(self, map_id: str) -> list[Explorer]:
        """Every mapped question of the same file, this one included."""
        return [self.get(info.id) for info in self.workspace.dataset(self.workspace.map(map_id).dataset).maps]

    def correct(self, map_id: str, correction: Correction) -> Explorer:
        """Store a correction, and return the map with it."""
        if self.public:
            raise PrivateError("This workspace is read-only: serve it without --read-only to correct it.")
        with self._correcting:
            self.workspace.edits(map_id).append(correction.record(self.get(map_id)).to_json())
            return self.get(map_id)

    def _open_first(self) -> None:
        """The map that the page shows unless told otherwise."""
        with suppress(*FORESEEN):
            for info in self.workspace.maps()[:1]:
                if info.answers >= WORTH_IT_FROM:
                    self.get(info.id)

    def _load(self, info: MapInfo) -> _Loaded:
        written_at = self.workspace.written_at(info)
        survey = _load_survey(self.workspace, self._surveys, info, (Kind.GROUP, Kind.DATE))
        corpus = Corpus(survey, info.column, self.workspace.load_map(info), self._query_reader, public=self.public)
        built = Coding.as_built(corpus)
        return _Loaded(written_at, built, built)

    def _replay(self, info: MapInfo, loaded: _Loaded) -> Explorer:
        stored = self.workspace.edits(info.id).read()
        records = standing([Record.from_json(each) for each in stored])
        only_added = records[: len(loaded.latest.records)] == loaded.latest.records
        coding = loaded.latest if only_added else loaded.built
        for record in records[len(coding.records) :]:
            coding = coding.after(record)
        loaded.latest = coding
        explorer = Explorer(
            info=info,
            version=f"{info.key}-{info.revision}-{len(stored)}",
            keeps_rejected=self.workspace.dataset(info.dataset).keep_rejected,
            coding=coding,
            other_answers=partial(_load_survey, self.workspace, self._other_answers, info, (Kind.QUESTION,)),
        )
        if self._warmer:
            self._warmer.start(explorer)
        return explorer


def _load_survey(workspace: Workspace, kept: Memo[Survey], info: MapInfo, kinds: Sequence[Kind]) -> Survey:
    """The columns of these kinds, but for the map's own: the map holds those answers."""
    columns = workspace.dataset(info.dataset).columns
    keys = [column.key for column in columns if column.kind in kinds and column.key != info.column.key]
    return kept.get((info.dataset, *keys), lambda: workspace.load_survey(info.dataset, keys), version=info.revision)
