"""Reading stories, bAbI files and names."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doleances.errors import DoleancesError
from doleances.memnet.lexicon import Lexicon
from doleances.memnet.story import split_story, words_of
from doleances.memnet.tasks import parse_problems

LEXICON = Lexicon(["is", "of", "the", "to", "went", "where"], nouns=[], joiners=["of"], answers=[])
words = st.text("abcéœ", min_size=1, max_size=4) | st.sampled_from(LEXICON.words)
sentences = st.lists(words, min_size=1, max_size=8).map(tuple)


@pytest.mark.parametrize("number", ["", "1 ", "12. ", "3) ", "4:", "  [5] ", "6\t"])
def test_pasted_line_numbers_are_dropped(number):
    assert split_story(f"{number}Zoé left.") == [(1, "Zoé left.")]


def test_sentences_keep_the_number_of_their_line():
    story = "Ana left. Dr. Wu came\r\n\r\n3 Where is Ana? \tpark\t1\nWho came?\n---\nLéo sat!"
    assert split_story(story) == [(1, "Ana left."), (1, "Dr. Wu came"), (6, "Léo sat!")]


def test_accents_typed_either_way_are_one_spelling():
    assert split_story(unicodedata.normalize("NFD", "Éloïse")) == [(1, "Éloïse")]


@pytest.mark.parametrize(
    ("question", "sentence", "expected"),
    [
        ("Where is Zoé", "Zoé went to the living room", ["zoé", "living room"]),
        ("Where is Zoé", "Zoé ran to the park", ["zoé", "ran", "park"]),
        ("Where is Zoé now", "Zoé ran to the park", ["zoé", "ran", "park"]),
        ("Where is the cup", "The cup of tea went to the cup", ["cup of tea", "cup"]),
    ],
)
def test_unknown_words_are_grouped_into_names(question, sentence, expected):
    assert LEXICON.names(LEXICON.group(words_of(question), [words_of(sentence)])[1]) == expected


@settings(derandomize=True, deadline=None, max_examples=60)
@given(sentences, st.lists(sentences, max_size=4))
def test_grouping_loses_no_word(question, story):
    grouped = LEXICON.group(question, story)
    assert [" ".join(each) for each in grouped] == [" ".join(each) for each in (question, *story)]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.lists(st.tuples(sentences.map(" ".join), st.booleans()), min_size=1, max_size=6), min_size=1))
def test_a_file_gives_back_the_stories_written_in_it(stories):
    lines, expected = [], []
    for story in stories:
        told, number = [], 0
        for place, (sentence, is_asked) in enumerate(story, start=1):
            told.append(sentence)
            lines.append(f"{(number := number + 1)} {sentence}")
            if is_asked or place == len(story):
                lines.append(f"{(number := number + 1)} Why? \tso\t{number - 1} 1")
                expected.append((list(told), (len(told) - 1, 0)))
    assert [(problem.story, problem.facts) for problem in parse_problems("\r\n".join(lines), "f")] == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ana left.", "Line 1 of f is not in bAbI's format"),
        ("1 Ana left.\n2 Where is Ana?\tpark\t7", "Line 2 of f cites a fact"),
        ("1 Ana left.", "no question"),
    ],
)
def test_a_bad_file_is_explained(text, cause):
    with pytest.raises(DoleancesError, match=cause):
        parse_problems(text, "f")
