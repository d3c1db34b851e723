"""Weave other stories and idle chatter into a story."""

from doleances.memnet.story import Words
from doleances.memnet.training.augmentation.draft import Draft, Material, Passage
from doleances.memnet.training.augmentation.paraphrases import ARTICLE


def mix(material: Material, draft: Draft, room: int) -> None:
    """Add `room` sentences at most. Those that could bear on the answer are about others; the rest, about anyone."""
    random = material.random
    proof = [draft.question, *draft.proof]
    shared = {True: material.bystanders(draft), False: material.cast_of(proof)}
    has_nouns = any(word in material.lexicon.nouns for sentence in proof for word in sentence)
    while room > 0:
        # A recast copy of the story itself is the hardest to tell apart.
        story = random.choice(material.lessons).story if material.chance(0.6) else draft.story
        casts: dict[bool, dict[str, str]] = {True: {}, False: {}}
        for passage in material.passages(story[-8:]) or [Passage([])]:
            is_whole = bool(passage.sentences) and not material.is_sequel(passage.sentences[0])
            # What a copy of chatter says is unknown, so it stays away from the proof too.
            related = is_whole and (material.is_related(draft, passage) or not _is_from_training(material, passage))
            if not is_whole or (related and has_nouns) or material.chance(0.06):
                passage.sentences = [_chatter(material, draft)]
            else:
                _recast(material, passage, casts[related], shared[related])
            room -= len(passage.sentences)
            if room >= 0:
                draft.passages.insert(random.randint(0, len(draft.passages)), passage)


def _is_from_training(material: Material, passage: Passage) -> bool:
    return material.lexicon.shape(passage.sentences[0]) in material.patterns.shapes


def _recast(material: Material, passage: Passage, cast: dict[str, str], shared: dict[str, bool]) -> None:
    """Give a borrowed passage new names, or some of those in `shared`."""
    for name, is_thing in material.cast_of(passage.sentences).items():
        if name not in cast:
            alike = [other for other, other_is_thing in shared.items() if other_is_thing == is_thing]
            cast[name] = material.random.choice(alike) if alike and material.chance(0.5) else material.new_name()
    passage.sentences = [tuple(cast.get(word, word) for word in sentence) for sentence in passage.sentences]


def _chatter(material: Material, draft: Draft) -> Words:
    """A sentence about nothing that the network knows, which may name the question's subject."""
    random, lexicon = material.random, material.lexicon
    common = [word for word in random.choice(random.choice(material.lessons).story) if word in lexicon.grammar]
    words = [*random.sample(common, min(len(common), random.randint(0, 2))), random.choice(lexicon.words)]
    words = words[: random.randint(0, 3)]
    words += [material.new_name() for _ in range(random.randint(1, 3 - len(lexicon.names(tuple(words)))))]
    random.shuffle(words)
    subject = random.choice(lexicon.names(draft.question)) if material.chance(0.3) else material.new_name()
    sentence = (subject, *words) if material.chance(0.6) else (ARTICLE, subject, *words)
    return (material.new_name(),) if lexicon.shape(sentence) in material.patterns.shapes else sentence
