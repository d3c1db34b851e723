"""The bAbI page, in a browser."""

import pytest
from playwright.sync_api import expect

FILE = "1 Ana went to the quay.\n2 Where is Ana?\tquay\t1\n3 Ana went to the gym.\n4 Where is Ana?\tinn\t3\n"


@pytest.fixture
def babi(page, serve, workspace):
    page.goto(f"{serve(workspace)}/babi")
    expect(page.locator("#babi-word")).to_have_text("garden")
    return page


def load(page, text):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load a bAbI file").click()
    chooser.value.set_files({"name": "qa1_own.txt", "mimeType": "text/plain", "buffer": text.encode()})


def test_editing_a_story_changes_the_answer_and_the_highlights(babi):
    answer, highlights = babi.locator("#babi-word"), babi.locator("#babi-memory mark")
    expect(highlights).to_have_text(["Sandra travelled to the garden.", "Sandra put down the apple."])
    expect(babi.locator("#babi-memory .babi-number")).to_have_text(["hop 2", "hop 1"])

    babi.get_by_label("Story, a sentence").fill("Noé took the apple\nNoé went to the inn\nNoé went to the mill")
    expect(answer).to_have_text("mill")
    expect(highlights).to_have_text(["Noé took the apple", "Noé went to the mill"])
    expect(highlights.last.locator(".babi-unknown")).to_have_text(["Noé", "mill"])

    switch = babi.get_by_role("checkbox", name="Noé went to the mill")
    switch.press("Space")
    expect(answer).to_have_text("inn")
    expect(highlights).to_have_text(["Noé took the apple", "Noé went to the inn"])
    babi.keyboard.press("Space")
    expect(answer).to_have_text("mill")

    babi.get_by_label("Question").fill("Where is <b>Margot</b>?")
    expect(answer).to_have_text("I can’t tell")
    expect(babi.locator("#babi-answer")).to_contain_text("<b>Margot</b>")
    expect(highlights).to_have_count(0)


def test_examples_and_models(babi):
    babi.get_by_label("Example").select_option(label="7. Counting")
    expect(babi.locator("#babi-word")).to_have_text("two")
    babi.get_by_label("Model").select_option("memn2n")
    expect(babi.get_by_role("columnheader", name="Attention")).to_be_visible()
    expect(babi.locator("#babi-hops tbody")).to_have_count(3)


def test_stepping_through_a_file(babi):
    load(babi, "Not bAbI at all")
    expect(babi.locator("#babi-file-error")).to_contain_text("Line 1 of qa1_own.txt")
    load(babi, FILE)
    expect(babi.locator("#babi-labelled")).to_contain_text("Right answer")
    babi.get_by_role("button", name="Next").click()
    expect(babi.locator("#babi-position")).to_contain_text("2 / 2")
    expect(babi.locator("#babi-labelled")).to_contain_text("Wrong answer")
    babi.get_by_label("Question").fill("Is Ana in the gym?")
    expect(babi.locator("#babi-word")).to_have_text("yes")
    expect(babi.locator("#babi-labelled")).to_have_count(0)
