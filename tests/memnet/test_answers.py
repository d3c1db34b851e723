"""The shipped models, on stories that are in no training set."""

import subprocess
import sys
import tarfile
from itertools import cycle
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from doleances.dashboard.babi.examples import EXAMPLES
from doleances.errors import DoleancesError
from doleances.memnet import ask
from doleances.memnet.evaluation import score
from doleances.memnet.models import SHIPPED, load_model
from doleances.memnet.relational import pick_chances
from doleances.memnet.story import MAX_SENTENCES, MAX_WORDS, WORD
from doleances.memnet.tasks import read_tasks

LAMP = ["Zoé took the lamp.", "Karim went to the yard.", "Zoé went to the attic.", "Zoé went to the cellar."]


@pytest.mark.parametrize("example", EXAMPLES.values(), ids=list(EXAMPLES))
def test_each_example_of_the_page(example):
    assert ask(example.story, example.question).answer == example.answer


@pytest.mark.parametrize("example", EXAMPLES.values(), ids=list(EXAMPLES))
def test_other_names_places_and_things_change_nothing(example):
    def disguise(text):
        return WORD.sub(lambda word: word[0] if word[0].lower() in load_model("default").plain else f"{word[0]}ë", text)

    usual, disguised = ask(example.story, example.question), ask(disguise(example.story), disguise(example.question))
    assert disguised.unknown_words
    assert disguised.supporting_facts == usual.supporting_facts
    assert (disguised.answer or "").replace("ë", "") == (usual.answer or "")


@pytest.mark.parametrize(
    ("story", "question", "answer"),
    [
        ("1 ÉLOÏSE WENT TO THE CAFÉ\n2 noé went to the quay", "where is éloïse", "CAFÉ"),
        ("Ana Wu went to the living room. Léo Wu went to the dining room.", "Where is Ana Wu?", "living room"),
        ("Ana hurried to the quay. Léo strolled to the gym. Ana hurried to Paris.", "Where is Ana now?", "Paris"),
        ("Will went to the quay. Ana went to the gym.", "Where is Will?", "quay"),
        ("The cat went to the shed. The dog went to the gym.", "Where is the cat?", "shed"),
        ("Ana went to the quay. Ana got the oar.", "Where is the oar?", "quay"),
        ("Ana went to the quay. Then Léo went to the gym.", "Where is Ana?", "quay"),
        ("Ana went to the quay. She moved to the gym. Then she went to the inn.", "Where is Ana?", "inn"),
        ("Ana got the oar. Ana took the net. Ana grabbed the map.", "How many objects is Ana carrying?", "three"),
        ("The crate is bigger than the jar.", "Does the jar fit in the crate?", "yes"),
        ("The barn is north of the mill. The pond is east of the barn.", "What is south of the barn?", "mill"),
        ("The barn is north of the mill. The pond is east of the barn.", "What is north of the barn?", None),
        ("Ana took the oar. Léo went to the gym.", "Where is Ana?", None),
        ("Ana took the oar. Léo went to the gym.", "Where is the oar?", None),
        ("Ana went to the gym. Ana is no longer in the gym.", "Where is Ana?", None),
        ("Ana went to the gym.", "Is Léo in the gym?", None),
        ("Ana went to the gym.", "Why is the sky blue?", None),
    ],
)
def test_stories_as_people_write_them(story, question, answer):
    reply = ask(story, question)
    assert reply.answer == answer
    assert bool(reply.supporting_facts) == (answer is not None)


def test_facts_are_line_numbers_in_the_order_picked():
    reply = ask("Zoé went to the attic.\n\nZoé took the lamp.\nZoé dropped the lamp.", "Where is the lamp?")
    assert (reply.answer, reply.supporting_facts) == ("attic", [4, 1])
    assert reply.unknown_words == ["lamp", "zoé", "attic"]


def test_a_sentence_switched_off_is_not_used():
    assert ask(LAMP, "Where is the lamp?").supporting_facts == [1, 4]
    assert ask(LAMP, "Where is the lamp?", without=[3]).supporting_facts == [1, 3]
    assert ask(LAMP, "Where is the lamp?", without=range(4)).answer is None


@pytest.mark.parametrize("example", [EXAMPLES[key] for key in ("3", "7", "19", "mixed")])
def test_the_response_depends_on_the_picked_facts_alone(example):
    whole = ask(example.story, example.question)
    unused = set(whole.considered) - {line - 1 for line in whole.supporting_facts}
    bare = ask(example.story, example.question, without=unused)
    assert unused
    assert bare.other_answers == pytest.approx(whole.other_answers, rel=1e-3, abs=0)


@pytest.mark.parametrize("model", ["memnn", "memn2n"])
def test_the_published_models_answer_in_the_words_of_babi(model):
    story = ["John went to the office.", "John picked up the milk there.", "John moved to the garden."]
    reply = ask([*story, "Mary went to the hallway."], "Where is the milk?", model=model)
    assert reply.answer == "garden"
    assert 3 in reply.supporting_facts


@pytest.mark.parametrize("narrowing", ["index", "clusters"])
def test_a_story_among_ten_thousand_sentences(narrowing):
    rooms = cycle(["attic", "cellar", "yard"])
    story = [
        f"Guest{n % 700} went to the {next(rooms)}." if n % 3 else f"Guest{n % 700} took the parcel{n}."
        for n in range(10_000)
    ]
    for line, sentence in zip((40, 2_000, 3_000, 5_000), LAMP, strict=True):
        story[line - 1] = sentence
    reply = ask(story, "Where is the lamp?", narrowing=narrowing)
    assert (reply.answer, reply.supporting_facts) == ("cellar", [40, 5_000])
    assert len(reply.considered) <= 128
    assert ask(story, "Where is Margot?", narrowing=narrowing).answer is None


def test_a_thing_put_down_long_ago_by_someone_who_kept_moving():
    story = [*LAMP, "Zoé dropped the lamp.", *(f"Zoé went to the room{n % 9}." for n in range(500))]
    assert ask(story, "Where is the lamp?").supporting_facts == [5, 4]


@pytest.mark.parametrize(
    ("story", "question", "options", "cause"),
    [
        ("\n", "Where?", {}, "story is empty"),
        ("Ana left.", " ? ", {}, "question is empty"),
        ("a\n" * (MAX_SENTENCES + 1), "Where?", {}, "100,001 sentences"),
        ("Ana left.\n" + "on " * (MAX_WORDS + 1), "Where?", {}, "Line 2"),
        ("Ana left.", "Where?", {"model": "gpt"}, "default, memnn, memn2n"),
    ],
    ids=["no story", "no question", "long story", "long sentence", "no model"],
)
def test_bad_input_is_refused_with_its_cause(story, question, options, cause):
    with pytest.raises(DoleancesError, match=cause):
        ask(story, question, **options)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.text(max_size=60), st.text(max_size=20), st.sampled_from(["default", "memnn", "memn2n"]))
def test_any_text_gets_a_reply(story, question, model):
    reply = ask(f"Ana left.\n{story}", f"Where {question}", model=model)
    assert 0 <= reply.confidence <= 1


@settings(derandomize=True, deadline=None, max_examples=40)
@given(arrays(np.float64, st.integers(1, 30), elements=st.floats(-20, 20)))
def test_the_scan_picks_one_sentence_or_stops(scores):
    assert np.exp(pick_chances(scores)).sum() == pytest.approx(1)


def test_answering_needs_no_training_library():
    code = "import sys; from doleances import api; api.ask('A left', 'Who?'); sys.exit('jax' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) < 10e6


@pytest.fixture(scope="module")
def tasks(real_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("babi")
    with tarfile.open(real_data / "babi" / "tasks_1-20_v1-2.tar.xz") as archive:
        archive.extractall(folder, (member for member in archive if "/en/" in member.name))
    return read_tasks(folder / "tasks_1-20_v1-2" / "en", "test")


@pytest.mark.parametrize(
    ("model", "answers", "facts"), [("default", 0.995, 0.98), ("memnn", 0.67, 0.8), ("memn2n", 0.83, 0.5)]
)
def test_a_sample_of_the_test_set(tasks, model, answers, facts):
    scores = [score(problems[::13], model=model) for problems in tasks.values()]
    assert len(scores) == 20
    assert fmean(each.answers for each in scores) >= answers
    assert fmean(each.facts for each in scores) >= facts
