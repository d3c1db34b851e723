"""Turn a bAbI lesson into the kind of story that people write: reworded, mixed with others, or without an answer."""

from doleances.memnet.relational import Sizes
from doleances.memnet.story import Words
from doleances.memnet.training.augmentation import rewording
from doleances.memnet.training.augmentation.draft import Draft, Material, Passage
from doleances.memnet.training.augmentation.garbling import garble
from doleances.memnet.training.augmentation.mixing import mix
from doleances.memnet.training.augmentation.paraphrases import fill
from doleances.memnet.training.augmentation.unanswerable import withhold_the_answer
from doleances.memnet.training.lessons import Lesson, bridge

__all__ = ["Draft", "Material", "vary"]


def vary(material: Material, lesson: Lesson, sizes: Sizes, most_facts: int) -> Draft:
    """A variant of a lesson that fits in `sizes`."""
    chance, room = material.chance, sizes.sentences - 1
    draft = Draft(lesson.question, material.passages(lesson.story, lesson.facts), lesson.answer, most_facts)
    if names := bridge(material.lexicon, lesson):
        _drop_newer_proofs(material, draft, middle=names[1])
    _trim(material, draft, room)
    if lesson.chained and chance(0.1):
        rewording.tell_first_fact_last(draft)
    if chance(0.1):
        withhold_the_answer(material, draft)
    else:
        while not lesson.chained and chance(0.35):
            rewording.add_an_item(material, draft)
        if chance(0.3):
            rewording.paraphrase(material, draft)
        if chance(0.2):
            rewording.prolong_pronouns(material, draft)
        _trim(material, draft, room)
    if chance(0.6):
        mix(material, draft, material.random.randint(0, room - len(draft.story)))
    if material.patterns.openings and chance(0.1):
        rewording.move_openings(material, draft, sizes.words)
    elif chance(0.3):
        garble(material, draft, sizes)
    return draft


def _drop_newer_proofs(material: Material, draft: Draft, middle: str) -> None:
    """Where several paths prove the answer the labels take any, but the scan needs the newest to be the right one."""

    def ways_to_say(fact: Words, through: str) -> set[Words]:
        names = dict(enumerate(through if name == middle else name for name in material.lexicon.names(fact)))
        return {fill(line, names) for (line,) in material.paraphrases.get((material.lexicon.shape(fact), 1), [])}

    story, (first, second) = draft.story, draft.proof
    open_paths = [name for name in material.cast_of(story) if not ways_to_say(second, name).isdisjoint(story)]
    rivals = [{one for name in open_paths for one in ways_to_say(first, name)}, ways_to_say(second, middle)]
    kept: list[Passage] = []
    barred: set[Words] = set()
    for passage in draft.passages:
        if passage.hop is not None:
            barred |= rivals[passage.hop]
        if passage.hop is not None or passage.sentences[0] not in barred:
            kept.append(passage)
    draft.passages = kept


def _trim(material: Material, draft: Draft, room: int) -> None:
    """Drop passages outside the proof, mostly the oldest, since the scan has to get past the newest."""
    excess = len(draft.story) - room
    while excess > 0:
        spare = [place for place, passage in enumerate(draft.passages) if passage.hop is None]
        spare.sort(key=lambda place: place * material.random.random())
        for place in sorted(spare[: max(1, excess // 2)], reverse=True):
            excess -= len(draft.passages.pop(place).sentences)
