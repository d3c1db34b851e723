"""What to know before quoting a count: the source, what was left out, and the corrections."""

from dash import html

from doleances import explore
from doleances.dashboard.map_page.controls import Children, commands, note
from doleances.dashboard.map_page.screen import Screen
from doleances.dashboard.naming import change_in_words, ledger
from doleances.dashboard.wording import number, say
from doleances.reading.french import in_french

_LATEST = 50


def method(screen: Screen) -> Children:
    explorer = screen.explorer
    dataset = screen.explorers.workspace.dataset(explorer.info.dataset)
    totals = explore.totals(explorer.select())
    lines = [
        html.Tr(
            [html.Th(name, scope="row"), html.Td(number(count), className="number")],
            className="less" * name.startswith("−"),
        )
        for name, count in ledger(totals).items()
    ]
    settings = explorer.map.settings
    source = {
        say("File", "Fichier"): dataset.name,
        "SHA-256": dataset.checksum,
        say("Language", "Langue"): settings.language,
        say("Encoder", "Encodeur"): settings.encoder,
        say("Seed", "Graine"): settings.seed,
    }
    notices = [*(say(notice, in_french(notice)) for notice in dataset.notices), *explorer.info.notices]
    return [
        html.H2(say("What is counted", "Ce qui est compté")),
        *(html.P(notice, className="notice warning") for notice in notices),
        html.Table(html.Tbody(lines), className="ledger"),
        html.H2("Source"),
        html.Dl(
            [part for name, value in source.items() for part in (html.Dt(name), html.Dd(value))], className="facts"
        ),
        *_corrections(screen),
    ]


def _corrections(screen: Screen) -> Children:
    changes = [change for change in explore.history(screen.explorer) if change.kind != "judge"][::-1][:_LATEST]
    listed = html.Ul([html.Li(change_in_words(change)) for change in changes], className="history")
    none = note(say("None: the themes are as they were built.", "Aucune : les thèmes sont tels que calculés."))
    hidden = [
        html.Button(f"{say('Show', 'Afficher')} {theme.name}", **commands("hide", theme=theme.id, hidden=False))
        for theme in screen.explorer.themes
        if theme.hidden and screen.editable and not (theme.parent and screen.explorer.theme(theme.parent).hidden)
    ]
    return [html.H2("Corrections"), listed if changes else none, html.Div(hidden, className="row")]
