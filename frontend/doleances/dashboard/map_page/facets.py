"""Who answered and when, as bars that filter: groups, ticked choices, dates and length."""

from dash import html
from dash.development.base_component import Component

from doleances import explore
from doleances.dashboard.map_page.controls import Children, attributes, bar, choose, field, note, sets, tabs
from doleances.dashboard.map_page.screen import Screen
from doleances.dashboard.naming import dimension_name, value_name
from doleances.dashboard.wording import counted, day, number, say
from doleances.explore import Dimension, ValueCount, View

_FOLDED = "folded"
_FIRST_BARS = 12


def facets(screen: Screen) -> Children:
    explorer = screen.explorer
    kinds = {
        "choices": (say("Choices", "Choix"), explorer.info.column.choices, _choices),
        "groups": (say("Groups", "Groupes"), explorer.groups, _groups),
        "dates": (say("Dates", "Dates"), explorer.dates, _dates),
        "length": (say("Length", "Longueur"), True, _length),
    }
    names = {kind: name for kind, (name, exists, _) in kinds.items() if exists}
    wanted = "groups" if any(group.key == screen.display.facet for group in explorer.groups) else screen.display.facet
    # Length alone is not worth the room that it takes from the themes.
    usual = next(iter(names)) if len(names) > 1 else _FOLDED
    kind = wanted if wanted in (*names, _FOLDED) else usual
    switcher = tabs("facet", names, kind, say("Other filters", "Autres filtres"))
    if kind == _FOLDED:
        return [switcher]
    label = say("Fold these filters", "Replier ces filtres")
    fold = html.Button(title=label, className="fold quiet", **sets(facet=_FOLDED), **attributes(aria_label=label))
    return [switcher, fold, *kinds[kind][2](screen)]


def only_in_whole() -> Component:
    return note(
        say(
            "To protect respondents, groups and dates show here only when nothing is selected.",
            "Pour protéger les répondants, groupes et dates ne s’affichent ici qu’en l’absence de sélection.",
        )
    )


def _choices(screen: Screen) -> Children:
    selection = screen.selection
    counts = explore.choice_counts(screen.explorer.select(selection.without("choices")))
    longest = max((count.share for count in counts), default=0)
    bars = [
        bar(
            choice.value,
            choice.count,
            choice.share,
            longest=longest,
            href=screen.link(selection.toggle("choices", choice.value)),
            chosen=choice.value in selection.choices,
        )
        for choice in counts
    ]
    return [html.Div(bars, className="bars scroll"), _base(counts)]


def _groups(screen: Screen) -> Children:
    groups = screen.explorer.groups
    group = next((group for group in groups if group.key == screen.display.facet), groups[0])
    names = {group.key: dimension_name(group) for group in groups}
    picker = choose("facet", names, group.key, label=say("Group", "Groupe"))
    view = screen.explorer.select(screen.selection.without_group(group.key))
    if not view.can_break_down:
        return [picker, only_in_whole()]
    counts = explore.group_counts(view, group.key)
    return [picker, html.Div(_group_bars(screen, group, counts), className="bars scroll", tabIndex=0), _base(counts)]


def _group_bars(screen: Screen, group: Dimension, counts: list[ValueCount]) -> Children:
    longest = max((count.share for count in counts), default=0)
    chosen = {value for key, value in screen.selection.groups if key == group.key}
    largest = sorted(counts, key=lambda each: -each.count)[:_FIRST_BARS]
    shown = [each for each in counts if screen.display.every_bar or each in largest or each.value in chosen]
    every = html.Button(
        say(f"Show all {len(counts)}", f"Afficher les {len(counts)}"), className="quiet", **sets(every_bar=1)
    )
    bars = [
        bar(
            value_name(screen.explorer, group.key, value.value),
            value.count,
            value.share,
            longest=longest,
            href=screen.link(screen.selection.toggle("groups", (group.key, value.value))) if group.filterable else None,
            chosen=value.value in chosen,
        )
        for value in shown
    ]
    return bars if len(shown) == len(counts) else [*bars, every]


def _base(counts: list[ValueCount]) -> Component | None:
    if not counts:
        return None
    answers = counted(counts[0].base, "answer", "réponse")
    return note(say(f"Shares of {answers}", f"Parts sur {answers}"))


def _dates(screen: Screen) -> Children:
    selection, dates = screen.selection, screen.explorer.dates
    names = {column.key: column.label for column in dates}
    picker = choose("date_column", names, selection.date_column, label="Date") if len(dates) > 1 else None
    view = screen.explorer.select(selection.without("since", "until"))
    if not view.can_break_down:
        return [only_in_whole()]
    limits = [
        field(say("From", "Du"), "since", selection.since, kind="date"),
        field(say("Until", "Au"), "until", selection.until, kind="date"),
    ]
    return [picker, *_histogram(screen, view), _range(limits) if screen.editable else None]


def _histogram(screen: Screen, view: View) -> Children:
    selection = screen.selection
    periods = explore.date_counts(view, selection.date_column)
    if not periods:
        return []
    tallest = max(period.count for period in periods) or 1
    columns = []
    for period in periods:
        span = day(period.start) if period.start == period.end else f"{day(period.start)} – {day(period.end)}"
        inside = (selection.since or period.end) <= period.end and period.start <= (selection.until or period.start)
        link = screen.link(since=period.start, until=period.end) if screen.editable else None
        columns.append(
            html.A(
                href=link,
                title=f"{span}: {number(period.count)}",
                className="" if inside else "outside",
                style={"--length": f"{period.count / tallest:.1%}"},
                tabIndex=-1,
            )
        )
    ends = html.Div([html.Span(day(periods[0].start)), html.Span(day(periods[-1].end))], className="ends note")
    return [html.Div(columns, className="histogram", **attributes(aria_hidden="true")), ends]


def _length(screen: Screen) -> Children:
    limits = [
        field(say("Words, at least", "Mots, au moins"), "min_words", screen.selection.min_words, kind="number"),
        field(say("At most", "Au plus"), "max_words", screen.selection.max_words, kind="number"),
    ]
    return [_range(limits)]


def _range(limits: Children) -> Component:
    return html.Form([*limits, html.Button("OK")], className="range")
