"""A reply, as the page shows it."""

from collections.abc import Collection, Sequence
from typing import Any

from dash import html
from dash.development.base_component import Component

from doleances.dashboard.wording import number, percent, say
from doleances.memnet.answering import Candidate, Hop, Reply
from doleances.memnet.evaluation import judge
from doleances.memnet.story import WORD
from doleances.memnet.tasks import Problem

_WORTH_SHOWING = 0.01
_WHOLE_STORY = 130
"""Of a longer story, only what narrowing kept is listed."""


def answer(reply: Reply, question: str, problem: Problem | None) -> list[Component]:
    text = reply.answer.replace(",", ", ") if reply.answer else say("I can’t tell", "Je ne peux pas le dire")
    confidence: list[str | Component] = [say("Confidence ", "Confiance "), html.Strong(percent(reply.confidence))]
    parts: list[Component] = [
        html.P(_marked(question, reply.unknown_words), className="prose muted", lang="en"),
        html.Div([html.H2(text, id="babi-word"), html.P(confidence, id="babi-confidence")], className="babi-verdict"),
    ]
    if reply.answer is None:
        parts.append(html.P(_why_not(reply), className="muted small"))
    others = [f"{word} {percent(chance)}" for word, chance in reply.other_answers.items() if chance >= _WORTH_SHOWING]
    if others:
        parts.append(html.P(say("Also possible: ", "Aussi possible : ") + " · ".join(others), className="muted small"))
    return [*parts, _against_label(reply, problem)] if problem else parts


def _why_not(reply: Reply) -> str:
    if any(hop.picked for hop in reply.hops):
        return say("The facts that it found do not settle the question.", "Les faits trouvés ne suffisent pas.")
    return say("No sentence of the story fits the question.", "Aucune phrase du récit ne répond à la question.")


def _against_label(reply: Reply, problem: Problem) -> Component:
    def badge(is_right: bool, right: str, wrong: str) -> Component:
        return html.Span(right if is_right else wrong, className=f"badge {'good' if is_right else 'warning'}")

    same_answer, same_facts = judge(problem, reply)
    lines = ", ".join(str(fact + 1) for fact in problem.facts) or "–"
    return html.P(
        [
            say(f"Label: {problem.answer}. Lines: {lines}.", f"Étiquette : {problem.answer}. Lignes : {lines}."),
            badge(same_answer, say("Right answer", "Bonne réponse"), say("Wrong answer", "Mauvaise réponse")),
            badge(same_facts, say("Same facts", "Mêmes faits"), say("Other facts", "Autres faits")),
        ],
        id="babi-labelled",
        className="row small",
    )


def _marked(text: str, unknown: Collection[str]) -> list[str | Component]:
    parts: list[str | Component] = []
    end = 0
    for word in WORD.finditer(text):
        if word[0].lower() in unknown:
            parts += [text[end : word.start()], html.Span(word[0], className="babi-unknown")]
            end = word.end()
    return [*parts, text[end:]]


def _hop_number(rank: int) -> Component:
    return html.Span([html.Span(say("hop ", "saut "), className="visually-hidden"), rank], className="babi-number")


def memory(reply: Reply, sentences: Sequence[tuple[int, str]], off: Collection[int]) -> list[Component]:
    """The story's sentences, each a switch."""
    places = range(len(sentences)) if len(sentences) <= _WHOLE_STORY else sorted({*reply.considered, *off})
    unknown = set(reply.unknown_words)
    switches: list[Component] = []
    for place in places:
        line, text = sentences[place]
        hops = [rank for rank, hop in enumerate(reply.hops, start=1) if hop.picked and hop.picked.sentence == place]
        words = (html.Mark if hops else html.S if place in off else html.Span)(_marked(text, unknown), lang="en")
        label = [html.Span(line, className="babi-line"), html.Span(words, className="prose"), *map(_hop_number, hops)]
        state: dict[str, Any] = {"role": "checkbox", "aria-checked": "false" if place in off else "true"}
        switches.append(
            html.Button(label, id=f"babi-sentence-{place}", value=str(place), className="babi-sentence", **state)
        )
    return switches


def notes(reply: Reply, model: str, off: int) -> list[Component]:
    found: list[Component] = []
    if reply.unknown_words:
        marked = html.Span(say("Underlined words", "Les mots soulignés"), className="babi-unknown")
        use = say("This model takes them for names.", "Ce modèle les prend pour des noms.")
        if model != "default":
            use = say(
                "This model ignores them: it only knows bAbI’s own people, places and objects, such as Mary, the "
                "kitchen and the milk.",
                "Ce modèle les ignore : il ne connaît que les personnes, lieux et objets de bAbI, comme Mary, kitchen "
                "et milk.",
            )
        never = say(" were never seen in training. ", " n’ont jamais été vus à l’entraînement. ")
        found.append(html.P([marked, never, use], className="muted small" if model == "default" else "notice warning"))
    if len(reply.considered) + off < reply.sentences:
        kept, total = number(len(reply.considered)), number(reply.sentences)
        narrowed = say(
            f"Narrowed to {kept} of {total} sentences, by following the question’s words.",
            f"Mémoire réduite à {kept} phrases sur {total}, en suivant les mots de la question.",
        )
        found.append(html.P(narrowed, className="notice"))
    return found


def hops(reply: Reply, model: str) -> list[Component]:
    method = {
        "default": say(
            "Each hop scans back from the newest sentence and takes the first that fits, with a score above 0. The "
            "hops stop when none does.",
            "Chaque saut remonte le récit et prend la première phrase qui convient, avec un score positif. Les sauts "
            "s’arrêtent quand aucune ne convient.",
        ),
        "memnn": say(
            "Each hop takes the sentence that scores highest. Scores are margins, so their shares are only a guide.",
            "Chaque saut prend la phrase au meilleur score. Ces scores sont des marges : leurs parts sont indicatives.",
        ),
        "memn2n": say(
            "Each hop reads a blend of all the sentences, weighted by attention. This model always guesses.",
            "Chaque saut lit un mélange de toutes les phrases, pondéré par l’attention. Ce modèle répond toujours.",
        ),
    }[model]
    titles = [say("Sentence", "Phrase"), "Score", "Attention" if model == "memn2n" else say("Chance", "Probabilité")]
    head = html.Thead(html.Tr([html.Th(say("Hop", "Saut")), *map(html.Th, titles)]))
    table = html.Table([head, *(_hop(rank, hop) for rank, hop in enumerate(reply.hops, start=1))])
    title = html.H2(
        say("Hop by hop, with the runners-up", "Saut par saut, avec les autres candidates"), className="eyebrow"
    )
    return [html.Div([title, html.P(method, className="muted small"), table], className="card babi-field")]


def _hop(rank: int, hop: Hop) -> Component:
    def cells(candidate: Candidate | None) -> list[Component]:
        if candidate is None:
            return [html.Td(say("No sentence", "Aucune phrase")), html.Td(), _share(hop.chance)]
        text = html.Td([html.Span(candidate.line, className="babi-line"), html.Span(candidate.text, lang="en")])
        score = f"{candidate.score:+.1f}".replace("-", "−").replace(".", say(".", ","))
        return [text, html.Td(score, className="number"), _share(candidate.chance)]

    heading = html.Th(_hop_number(rank), rowSpan=1 + len(hop.runners_up), scope="rowgroup")
    first = html.Tr([heading, *cells(hop.picked)], className="babi-picked")
    return html.Tbody([first, *(html.Tr(cells(other), className="muted") for other in hop.runners_up)])


def _share(chance: float) -> Component:
    return html.Td(percent(chance), className="number babi-share", style={"--share": f"{chance:.1%}"})
