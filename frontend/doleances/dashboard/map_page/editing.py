"""The forms that correct themes. Which ones show depends on what is selected."""

from dash import html
from dash.development.base_component import Component

from doleances.dashboard.map_page.controls import Children, choose, commands, field, menu, note, sets
from doleances.dashboard.map_page.screen import Screen
from doleances.dashboard.wording import say
from doleances.explore import Theme


def editing_tools(screen: Screen) -> Children:
    if not screen.editable:
        return []
    selection, theme = screen.selection.without("once"), screen.theme
    tools: Children = []
    if theme:
        check = html.Button(say("Check this theme", "Vérifier ce thème"), **sets(stage="check", check=theme.id))
        tools += [check, menu(say("Edit", "Modifier"), _theme_forms(screen, theme))]
    if len(selection.themes) > 1:
        tools.append(menu(say("Merge these themes", "Fusionner ces thèmes"), [_merge_form()]))
    if selection.without("themes"):
        label = say("Move", "Classer") if theme else say("Put in a theme", "Mettre dans un thème")
        tools.append(menu(label, _selection_forms(screen)))
    return tools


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
    theme, hint = screen.theme, say("An existing theme…", "Un thème existant…")
    name = field(say("A new theme", "Un nouveau thème"), "name", required=True)
    assigning = [
        choose("theme", screen.theme_names, theme.id if theme else "", label=hint, hint=hint),
        html.Button(say("Add", "Ajouter"), name="member", value="yes"),
        html.Button(say("Remove", "Retirer"), name="member", value=""),
    ]
    forms = [
        _form("create", name, say("Create", "Créer")),
        html.Form(assigning, className="inline", **commands("assign")),
    ]
    if theme:
        part = field(say("Split off, as a new theme", "Détacher en un nouveau thème"), "name", required=True)
        forms.append(_form("split", part, say("Split", "Détacher"), theme=theme.id))
    copies = say(
        "All the copies of a text go together, even those outside the selection.",
        "Toutes les copies d’un texte le suivent, même hors de la sélection.",
    )
    return [*forms, note(copies)]
