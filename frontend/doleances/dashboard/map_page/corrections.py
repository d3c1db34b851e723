"""From what a control sent to a correction, and what the page does next."""

from collections.abc import Callable, Mapping
from copy import replace
from dataclasses import dataclass
from typing import Any

from doleances import explore
from doleances.dashboard.map_page.screen import Screen
from doleances.dashboard.naming import change_in_words
from doleances.dashboard.wording import say
from doleances.errors import DoleancesError
from doleances.explore import Selection

type Command = Mapping[str, Any]


@dataclass(frozen=True)
class Outcome:
    message: str = ""
    go: str = ""
    """The address to open, when the selection must change."""
    failed: bool = False


def apply(screen: Screen, command: Command) -> Outcome:
    if command["kind"] == "lasso":
        return Outcome(go=screen.link(lasso=tuple((x, y) for x, y in command["corners"])))
    before = explore.history(screen.explorer)
    after = screen.explorers.correct(screen.explorer.id, _correction(screen, command))
    if command["kind"] == "judge":
        return Outcome()
    selection = _following(screen, command, after)
    go = screen.link(selection) if selection != screen.selection else ""
    if command["kind"] == "undo":
        return Outcome(f"{say('Undone:', 'Annulé :')} {change_in_words(before[-1])}", go)
    return Outcome(change_in_words(explore.history(after)[-1]), go)


def _correction(screen: Screen, command: Command) -> explore.Correction:
    # Counting campaigns once is a way to count: a correction is for every copy.
    selection = screen.selection.without("once")
    narrowed = selection if selection.without("themes") else None
    theme, name, row = command.get("theme", ""), command.get("name", ""), command.get("row")
    into = (command["into"],) if "into" in command else ()
    makers: dict[str, Callable[[], explore.Correction]] = {
        "rename": lambda: explore.Rename(theme, name),
        "merge": lambda: explore.Merge((*into, *selection.themes), name),
        "hide": lambda: explore.Hide(theme, command["hidden"]),
        "create": lambda: explore.Create(name, selection),
        "split": lambda: explore.Split(theme, name, narrowed if name else None),
        "assign": lambda: explore.Assign(theme, row, None if row else selection, bool(command["member"])),
        "star": lambda: explore.Star(command["row"], command["starred"]),
        "overrule": lambda: explore.Overrule(command["campaign"], command["is_campaign"]),
        "judge": lambda: explore.Judge(theme, command["row"], command["fits"]),
        "undo": explore.Undo,
    }
    if command["kind"] not in makers:
        raise DoleancesError(say("Unknown correction. Reload the page.", "Correction inconnue. Rechargez la page."))
    return makers[command["kind"]]()


def _following(screen: Screen, command: Command, after: explore.Explorer) -> Selection:
    """Select the theme that the correction made, and let go of those that are gone."""
    known = {theme.id for theme in screen.explorer.themes}
    made = tuple(theme.id for theme in after.themes if theme.id not in known)
    if made and command["kind"] != "undo":
        return Selection(themes=made, once=screen.selection.once)
    visible = {theme.id for theme in after.themes if not theme.hidden}
    wanted = [*screen.selection.themes, *([command["into"]] if "into" in command else [])]
    return replace(screen.selection, themes=tuple(theme for theme in wanted if theme in visible))
