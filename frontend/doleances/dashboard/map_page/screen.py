"""What is on the screen. The address holds all of it, so a view can be shared and Back works."""

from copy import replace
from dataclasses import dataclass, fields
from typing import Any, Self
from unicodedata import normalize
from urllib.parse import parse_qsl, urlencode

from doleances.explore import Explorer, Explorers, Selection, Theme, View


@dataclass(frozen=True, kw_only=True)
class Display:
    """How the selection is shown. Each field is a key of the address, beside the selection's own."""

    map: str = ""
    stage: str = ""
    """What takes the middle of the page, in place of the map."""
    colour: str = ""
    facet: str = ""
    """The group, date or other filter that shows as bars."""
    every_bar: int = 0
    """1 to show all of a group's values, not only the largest."""
    by: str = ""
    """The group, date or other question that themes are compared by."""
    check: str = ""
    """The theme being checked."""
    read: str = ""
    """What the reading pane shows, in place of the list of answers."""
    order: str = ""
    columns: int = 0
    """The page of the comparison's columns."""
    answer: int = 0
    like: int = 0
    page: int = 0

    @classmethod
    def from_query(cls, query: str) -> Self:
        given = dict(parse_qsl(query))
        values: dict[str, Any] = {
            field.name: field.type(text)  # type: ignore[operator]
            for field in fields(cls)
            if (text := given.get(field.name)) and (field.type is str or (text.isdecimal() and len(text) < 10))
        }
        return cls(**values)


KEPT = ("stage", "colour", "facet", "every_bar", "by", "read", "order", "columns")
"""What stays as it is when a link changes the selection."""


@dataclass(frozen=True)
class Screen:
    explorers: Explorers
    view: View
    display: Display

    @classmethod
    def from_query(cls, explorers: Explorers, query: str) -> Self:
        display = Display.from_query(query)
        explorer = explorers.get(display.map)
        selection = Selection.from_query(query)
        # An address that was typed may give a theme by its name.
        themes = tuple(explorer.theme(theme).id for theme in selection.themes)
        return cls(explorers, explorer.select(replace(selection, themes=themes)), display)

    @property
    def explorer(self) -> Explorer:
        return self.view.explorer

    @property
    def selection(self) -> Selection:
        return self.view.selection

    @property
    def editable(self) -> bool:
        return not self.explorer.public

    @property
    def theme(self) -> Theme | None:
        """The selected theme, when there is just one."""
        return self.explorer.theme(self.selection.themes[0]) if len(self.selection.themes) == 1 else None

    @property
    def theme_names(self) -> dict[str, str]:
        """By id, for a list to pick from: in alphabetical order, each sub-theme after its parent."""
        names = {
            theme.id: f"{self.explorer.theme(theme.parent).name} › {theme.name}" if theme.parent else theme.name
            for theme in self.explorer.themes
            if not theme.hidden
        }
        return dict(sorted(names.items(), key=lambda pair: normalize("NFD", pair[1].casefold())))

    @property
    def across_themes(self) -> View:
        """The selection without its themes, to count each of them in."""
        return self.explorer.select(self.selection.without("themes", "statuses"))

    def link(self, selection: Selection | None = None, /, **changes: Any) -> str:  # noqa: ANN401
        """The address of a selection on this map: by default the present one, with some fields changed."""
        return address(self.explorer.id, replace(self.selection if selection is None else selection, **changes))

    def download(self, name: str, view: View) -> str:
        return f"/api/maps/{self.explorer.id}/export/{name}?{view.selection.to_query()}"


def address(map_id: str, selection: Selection | None = None) -> str:
    return "?" + "&".join(filter(None, [urlencode({"map": map_id}), selection.to_query() if selection else ""]))
