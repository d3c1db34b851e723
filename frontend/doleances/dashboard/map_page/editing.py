"""The forms that correct themes. Which ones show depends on what is selected."""

from dash import html
from dash.development.base_component import Component

from doleances.dashboard.map_page.controls import Children, choose, commands, field, menu, note, sets
from doleances.dashboard.map_page.screen import Screen
from doleances.dashboard.wording import say
from doleances.explore import Theme


def editing_tools(screen: Screen) -> Component | None:
    selection, theme = screen.selection.without("once"), screen.theme
    tools: Children = []
    if theme:
        check = html.Button(say("Check this theme", "Vérifier ce thème"), **sets(stage="check", check=theme.id))
        tools += [check, menu(say("Edit", "Modifier"), _theme_forms(screen, theme))]
    if len(selection.themes) > 1:
        tools.append(menu(say("Merge these themes", "Fusionner ces thèmes"), [_merge_form()]))
    if selection.without("themes"):
        label = say("Sort these", "Classer") if theme else say("Put in a theme", "Mettre dans un thème")
        tools.append(menu(label, _selection_forms(screen)))
    return html.Div(tools, className="row editing") if tools else None


def _form(kind: str, entry: Component, action: str, **fields: object) -> Component:
    return html.Form([entry, html.Button(action)], className="inline", **commands(kind, **fields))


def _theme_forms(screen: Screen, theme: Theme) -> Children:
    name = field(say("Name", "Nom"), "name", theme.name, required=True)
    others = {key: name for key, name in screen.theme_names.items() if key != theme.id}
    hint = say("Merge into…", "Fusionner dans…")
    split = html.Button(
        say("Split into its sub-themes", "Scinder en ses sous-thèmes"), **commands("split", theme=theme.id)
    )
    hide = html.Button(
        say("Show", "Afficher") if theme.hidden else say("Hide", "Masquer"),
        **commands("hide", theme=theme.id, hidden=not theme.hidden),
    )
    has_parts = any(other.parent == theme.id for other in screen.explorer.themes)
    advice = say(
        "To split off part of it, narrow the selection with a search or the lasso.",
        "Pour en détacher une partie, affinez la sélection par une recherche ou au lasso.",
    )
    return [
        _form("rename", name, say("Rename", "Renommer"), theme=theme.id),
        _form("merge", choose("into", others, label=hint, hint=hint), say("Merge", "Fusionner")),
        html.Div([split if has_parts else None, hide], className="row"),
        note(advice),
    ]


def _merge_form() -> Component:
    name = field(say("Name (optional)", "Nom (facultatif)"), "name")
    return _form("merge", name, say("Merge", "Fusionner"))


def _selection_forms(screen: Screen) -> Children:
    options, theme = screen.theme_names, screen.theme
    suggestion = screen.selection.q.strip('"').capitalize()
    name = field(say("A new theme", "Un nouveau thème"), "name", suggestion, required=True)
    add, remove = say("Add to…", "Ajouter à…"), say("Remove from…", "Retirer de…")
    forms = [
        _form("create", name, say("Create", "Créer")),
        _form("assign", choose("theme", options, label=add, hint=add), say("Add", "Ajouter"), member="yes"),
        _form(
            "assign",
            choose("theme", options, theme.id if theme else "", label=remove, hint=remove),
            say("Remove", "Retirer"),
            member="",
        ),
    ]
    if theme:
        part = field(
            say("Move out of this theme, into a new one", "Sortir de ce thème, vers un nouveau"), "name", required=True
        )
        forms.append(_form("split", part, say("Split off", "Détacher"), theme=theme.id))
    return forms
