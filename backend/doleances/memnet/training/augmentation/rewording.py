"""Changes that say the same thing another way, or say one thing more."""

from doleances.memnet.lexicon import CANNOT_TELL
from doleances.memnet.relational import MAX_ANSWER
from doleances.memnet.story import Words
from doleances.memnet.training.augmentation.draft import Draft, Material, Passage
from doleances.memnet.training.augmentation.paraphrases import NEW_PERSON, NEW_THING, fill
from doleances.memnet.training.lessons import COUNTING

_COUNTING = (*COUNTING, CANNOT_TELL)


def tell_first_fact_last(draft: Draft) -> None:
    """bAbI never asks for an object whose holder has not moved since taking it. People do."""
    proof = [passage for passage in draft.passages if passage.hop is not None]
    if [passage.hop for passage in proof] == [0, 1]:
        draft.passages = [*(passage for passage in draft.passages if passage is not proof[0]), proof[0]]


def add_an_item(material: Material, draft: Draft) -> None:
    """Lengthen a list or raise a count, since bAbI's hardly ever reach three."""
    if not draft.can_take_a_fact or len(draft.answer) == MAX_ANSWER:
        return
    model = material.random.choice(material.patterns.additions[material.lexicon.shape(draft.question)])
    item, subject = material.new_name(), material.patterns.subjects(draft.question)[0]
    sentence = (subject, *(word if word in material.lexicon.grammar else item for word in model[1:]))
    hops = [passage.hop for passage in draft.passages if passage.hop is not None]
    is_newest = material.chance(0.5)
    passage = Passage([sentence], min(hops) - 1 if is_newest else max(hops) + 1)
    draft.passages.insert(len(draft.passages) if is_newest else 0, passage)
    if draft.answer[0] in _COUNTING:
        draft.answer = (_COUNTING[min(_COUNTING.index(draft.answer[0]) + 1, len(_COUNTING) - 1)],)
    else:
        items = tuple(word for word in draft.answer if any(word in fact for fact in draft.proof))
        draft.answer = (*items, item) if is_newest else (item, *items)


def paraphrase(material: Material, draft: Draft) -> None:
    shape = material.lexicon.shape
    serving = material.patterns.serving[shape(draft.question)]
    people = [
        name for name, is_thing in material.bystanders(draft).items() if not is_thing and name not in draft.answer
    ]
    for passage in draft.passages:
        old, *more = passage.sentences
        if more or material.chance(0.4):
            continue
        # A passage of two sentences adds a step, which would break a chain in the middle.
        may_grow = passage.hop is None or (passage.hop == draft.last_hop and draft.can_take_a_fact)
        wordings = material.paraphrases.get((shape(old), 2 if may_grow and material.chance(0.25) else 1))
        if not wordings:
            continue
        other = material.random.choice(people) if people and not passage.hop else material.new_name()
        names = {NEW_THING: material.new_name(), NEW_PERSON: material.new_name() if other in old else other}
        names |= enumerate(material.lexicon.names(old))
        new = [fill(line, names) for line in material.random.choice(wordings)]
        # "Got" may become "was given", unless that makes a rival of a sentence that was none.
        if passage.hop is not None or shape(old) in serving or shape(new[0]) not in serving:
            passage.sentences = new


def prolong_pronouns(material: Material, draft: Draft) -> None:
    """Put one more sentence with a pronoun before the last."""
    for passage in draft.passages:
        if len(passage.sentences) > 1 and material.chance(0.6) and (passage.hop is None or draft.can_take_a_fact):
            grammar = material.lexicon.grammar
            detour = tuple(word if word in grammar else material.new_name() for word in passage.sentences[-1])
            passage.sentences.insert(-1, detour)


def move_openings(material: Material, draft: Draft, most_words: int) -> None:
    """In bAbI "then" comes with every pronoun and with nothing else."""

    def moved(sentence: Words) -> Words:
        if (pronoun := material.patterns.sequels.get(material.lexicon.shape(sentence))) is not None:
            return sentence[pronoun:]
        return (*material.random.choice(material.patterns.openings), *sentence)[-most_words:]

    for passage in draft.passages:
        passage.sentences = [moved(one) if material.chance(0.35) else one for one in passage.sentences]
