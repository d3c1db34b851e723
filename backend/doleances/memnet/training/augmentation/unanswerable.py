"""Changes after which the story no longer answers the question."""

from doleances.memnet.lexicon import CANNOT_TELL
from doleances.memnet.training.augmentation.draft import Draft, Material
from doleances.memnet.training.augmentation.paraphrases import line_shape


def withhold_the_answer(material: Material, draft: Draft) -> None:
    if material.chance(0.5) and _ask_beside_the_point(material, draft):
        return
    material.random.choice([_ask_of_a_stranger, _silence, _break_chain, _ask_too_much])(material, draft)


def _give_up(draft: Draft) -> None:
    draft.answer = (CANNOT_TELL,)
    for passage in draft.passages:
        passage.hop = None


def _ask_of_a_stranger(material: Material, draft: Draft) -> None:
    subject, stranger = material.random.choice(material.patterns.subjects(draft.question)), material.new_name()
    draft.question = tuple(stranger if word == subject else word for word in draft.question)
    _give_up(draft)


def _silence(material: Material, draft: Draft) -> None:
    """Leave only the sentences that say something else of the subject."""
    subject = material.patterns.subjects(draft.question)[0]
    draft.passages = [
        passage
        for passage in draft.passages
        if subject not in passage.sentences[0] or not material.is_related(draft, passage)
    ]
    _give_up(draft)


def _ask_beside_the_point(material: Material, draft: Draft) -> bool:
    """Ask what is east of a place when the story only has north and south. Few questions lend themselves to it."""
    shape = material.lexicon.shape
    if not (questions := material.patterns.near_misses(draft.question)):
        return False
    told = {shape(sentence) for sentence in draft.story}
    told |= {line_shape(material.lexicon, line) for one in told for (line,) in material.paraphrases.get((one, 1), [])}
    question = material.random.choice(questions)
    if is_unanswerable := told.isdisjoint(material.patterns.serving[shape(question)]):
        draft.question = question
        _give_up(draft)
    return is_unanswerable


def _break_chain(material: Material, draft: Draft) -> None:
    if draft.last_hop and material.lexicon.shape(draft.question) not in material.patterns.additions:
        kept = range(material.random.randint(1, draft.last_hop))
        draft.passages = [passage for passage in draft.passages if passage.hop in kept]
        draft.answer, draft.leads_nowhere = (CANNOT_TELL,), True


def _ask_too_much(material: Material, draft: Draft) -> None:
    lexicon = material.lexicon
    fact = lexicon.shape(draft.proof[0])
    questions = material.patterns.too_demanding(lexicon.shape(draft.question), fact)
    if questions and (fact, 1) not in material.paraphrases:
        subject = material.patterns.subjects(draft.question)[0]
        draft.question = tuple(word if word in lexicon.grammar else subject for word in questions[0])
        draft.answer = (CANNOT_TELL,)
