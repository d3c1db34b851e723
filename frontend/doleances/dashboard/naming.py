"""What `explore` returns, in words. Like `wording`, it imports no Dash."""

from datetime import date

from doleances.dashboard.wording import counted, day, number, quoted, say
from doleances.explore import NOT_GIVEN, OPENING, POOLED, Change, Dimension, Explorer


def share_base(said: int) -> str:
    return say(
        f"Shares of the answers that say something ({number(said)})",
        f"Parts des réponses qui disent quelque chose ({number(said)})",
    )


def dimension_name(dimension: Dimension) -> str:
    return say("Yes or no", "Oui ou non") if dimension.key == OPENING else dimension.label


def value_name(explorer: Explorer, key: str, value: str) -> str:
    """A group's value, or the first day of a period."""
    names = {POOLED: say("Small groups, pooled", "Petits groupes réunis"), NOT_GIVEN: say("Not given", "Non précisé")}
    if key == OPENING:
        names |= {"yes": say("Yes", "Oui"), "no": say("No", "Non"), NOT_GIVEN: say("Neither", "Ni oui ni non")}
    if value not in names and any(column.key == key for column in explorer.dates):
        return day(date.fromisoformat(value))
    return names.get(value, value)


def change_in_words(change: Change) -> str:
    themes, name = ", ".join(map(quoted, change.themes)), quoted(change.name)
    texts = counted(change.texts, "distinct answer", "texte")
    words = {
        "rename": say(f"Renamed {themes} to {name}", f"{themes} renommé en {name}"),
        "merge": say(f"Merged {themes} into {name}", f"{themes} fusionnés en {name}"),
        "hide": say(f"Hid {themes}", f"Thème {themes} masqué"),
        "show": say(f"Showed {themes} again", f"Thème {themes} rétabli"),
        "create": say(f"Made the theme {name} from {texts}", f"Thème {name} créé à partir de {texts}"),
        "split": say(f"Split {name} off {themes}: {texts}", f"{name} détaché de {themes} : {texts}")
        if change.name
        else say(f"Split {themes} into its sub-themes", f"{themes} scindé en ses sous-thèmes"),
        "add": say(f"Added {texts} to {themes}", f"Ajout de {texts} à {themes}"),
        "remove": say(f"Removed {texts} from {themes}", f"Retrait de {texts} de {themes}"),
        "star": say("Starred a quote", "Citation retenue"),
        "unstar": say("Unstarred a quote", "Citation écartée"),
        "overrule": say("Ruled that a campaign is none", "Campagne écartée"),
        "restore": say("Restored a campaign", "Campagne rétablie"),
        "judge": say(f"Judged an answer for {themes}", f"Réponse jugée pour {themes}"),
    }[change.kind]
    return words if change.applied else f"{words} ({say('no longer applies', 'ne s’applique plus')})"
