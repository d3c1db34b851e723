"""The list of themes with their counts, and of the answers that are counted apart."""

from dash import html
from dash.development.base_component import Component

from doleances import explore
from doleances.dashboard.map_page.controls import Children, attributes, bar, current, note
from doleances.dashboard.map_page.screen import Screen
from doleances.dashboard.naming import SET_ASIDE, theme_remarks
from doleances.dashboard.palette import NEUTRAL, category_colour
from doleances.dashboard.wording import number, say, status_name
from doleances.explore import Status, ThemeCount, Totals, share_of


def themes(screen: Screen) -> Children:
    view = screen.across_themes
    totals, counts = explore.totals(view), explore.theme_counts(view)
    chosen = set(screen.selection.themes)
    opened = chosen | {screen.explorer.theme(theme).parent for theme in chosen}
    longest = max((theme.share for theme in counts), default=0)
    lines = [
        _theme(screen, theme, longest)
        for theme in counts
        if theme.id in chosen or (theme.count and (theme.parent is None or theme.parent in opened))
    ]
    if unthemed := totals.statuses.get(Status.NO_THEME):
        link, name = _status_link(screen, Status.NO_THEME), status_name(Status.NO_THEME)
        is_chosen = Status.NO_THEME in screen.selection.statuses
        share = share_of(unthemed, totals.said)
        lines.append(bar(name, unthemed, share, longest=longest, href=link, chosen=is_chosen, colour=NEUTRAL))
    several = note(say("an answer can have several", "plusieurs par réponse"))
    said = number(totals.said)
    base = note(say(f"% of the {said} that say something", f"% des {said} qui disent quelque chose"))
    head = html.Div([html.H2(say("Themes", "Thèmes")), several, base], className="head")
    return [head, html.Div(lines, className="bars scroll"), _set_aside(screen, totals)]


def _theme(screen: Screen, theme: ThemeCount, longest: float) -> Component:
    selection = screen.selection.without("statuses")
    alone = () if selection.themes == (theme.id,) else (theme.id,)
    remarks = [html.Small(remark) for remark in theme_remarks(theme, counted_once=screen.selection.once)]
    line = bar(
        [theme.name, *remarks] if remarks else theme.name,
        theme.count,
        theme.share,
        longest=longest,
        href=screen.link(selection, themes=alone),
        chosen=theme.id in selection.themes,
        colour=category_colour(theme.colour),
        classes="subtheme" if theme.parent else "theme",
    )
    setattr(line, "data-theme", theme.id)
    return line


def _set_aside(screen: Screen, totals: Totals) -> Component | None:
    links = [
        html.A(
            [status_name(status), html.B(number(count))],
            href=_status_link(screen, status),
            **current(status in screen.selection.statuses),
            **attributes(data_status=status.value),
        )
        for status in SET_ASIDE
        if (count := totals.statuses.get(status))
    ]
    title = html.Span(say("Counted apart", "Comptées à part"), className="eyebrow")
    return html.Div([title, *links], className="aside") if links else None


def _status_link(screen: Screen, status: Status) -> str:
    return screen.link(themes=(), statuses=() if status in screen.selection.statuses else (status,))
