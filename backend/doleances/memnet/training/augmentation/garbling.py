"""Word-level noise: the articles, verbs and stray words by which people's sentences differ from bAbI's."""

from collections.abc import Callable

from doleances.memnet.relational import Sizes
from doleances.memnet.story import Words
from doleances.memnet.training.augmentation.draft import Draft, Material
from doleances.memnet.training.augmentation.paraphrases import ARTICLE

type Rewrite = Callable[[Words], Words]
type Change = Callable[[Material, Draft, list[str]], Rewrite | None]
"""Given the words of the question and the proof."""

_UNKNOWN = "#unknown"


def garble(material: Material, draft: Draft, sizes: Sizes) -> None:
    """Change a draft in one way or two."""
    if material.chance(0.5):
        _apply(_toggle_article, material, draft, sizes)
    if change := material.random.choices([None, _use_a_noun, _lose_a_word, _add_a_word], [5, 4, 14, 7])[0]:
        _apply(change, material, draft, sizes)


def _apply(change: Change, material: Material, draft: Draft, sizes: Sizes) -> None:
    words = list(dict.fromkeys(word for sentence in (draft.question, *draft.proof) for word in sentence))
    if not (rewrite := change(material, draft, words)):
        return

    def checked(sentence: Words) -> Words:
        new = rewrite(sentence)
        if new == sentence or not 0 < len(new) <= sizes.words or len(material.lexicon.names(new)) > sizes.slots:
            return sentence
        # To turn "is not in" into "is in" would teach a falsehood.
        return sentence if draft.garbled and material.lexicon.shape(new) in material.patterns.shapes else new

    draft.question = checked(draft.question)
    for passage in draft.passages:
        passage.sentences = [checked(sentence) for sentence in passage.sentences]


def _toggle_article(material: Material, _: Draft, words: list[str]) -> Rewrite:
    """People send the dog to the garden, and Mary to Paris."""
    name = material.random.choice(material.lexicon.names(tuple(words)))

    def toggle(sentence: Words) -> Words:
        if name not in sentence:
            return sentence
        at = sentence.index(name)
        if sentence[at - 1 : at] == (ARTICLE,):
            return sentence[: at - 1] + sentence[at:]
        return sentence if sentence[at - 1 : at] == ("a",) else (*sentence[:at], ARTICLE, *sentence[at:])

    return toggle


def _use_a_noun(material: Material, draft: Draft, words: list[str]) -> Rewrite | None:
    """The cat is a word that the network knows, yet it can be carried like any unknown thing."""
    if not (nouns := material.lexicon.nouns):
        return None
    noun, name = material.random.choice(nouns), material.random.choice(material.lexicon.names(tuple(words)))
    if any(word in nouns for word in words) or any(noun in sentence for sentence in draft.story):
        return None

    def rename(sentence: Words) -> Words:
        return tuple(noun if word == name else word for word in sentence)

    draft.answer = rename(draft.answer)
    return rename


def _lose_a_word(material: Material, draft: Draft, words: list[str]) -> Rewrite:
    """Leave a word out, or put an unknown one in its place."""
    # Articles have a change of their own, and an unknown word in a pronoun's place would be someone else.
    spared = {ARTICLE, *material.patterns.pronouns}
    lost = material.random.choice([word for word in words if word in material.lexicon.grammar - spared])
    instead = (_UNKNOWN,) if material.chance(0.65) else ()
    draft.garbled = True
    return lambda sentence: tuple(new for word in sentence for new in (instead if word == lost else [word]))


def _add_a_word(material: Material, draft: Draft, _: list[str]) -> Rewrite:
    random = material.random
    word = _UNKNOWN if material.chance(0.5) else random.choice(sorted(material.lexicon.grammar))
    chosen = {random.choice([draft.question, *draft.proof]), random.choice([draft.question, *draft.story])}

    def add(sentence: Words) -> Words:
        if sentence not in chosen:
            return sentence
        at = random.choice([0, 1, len(sentence), random.randint(0, len(sentence))])
        return (*sentence[:at], word, *sentence[at:])

    draft.garbled = True
    return add
