"""What `explore` returns, in words. Like `wording`, it imports no Dash."""

from datetime import date

from doleances.dashboard.wording import counted, day, number, percent, quoted, say, status_name
from doleances.explore import (
    NOT_GIVEN,
    OPENING,
    POOLED,
    Campaign,
    Change,
    Dimension,
    Explorer,
    Repeats,
    Status,
    ThemeCount,
    Totals,
)

SET_ASIDE = (Status.NOTHING_TO_SAY, Status.NOT_CONCERNED, Status.SEE_ABOVE)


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


def ledger(totals: Totals) -> dict[str, int]:
    """From the file's rows down to the base of each share. What is taken off starts with a minus sign."""
    return {
        say("Rows in the file", "Lignes du fichier"): totals.rejected + totals.blank + totals.answers,
        say("− Rejected by moderators", "− Rejetées en modération"): totals.rejected,
        say("− Left blank", "− Laissées vides"): totals.blank,
        say("Answers on the map", "Réponses sur la carte"): totals.answers,
        **{f"− {status_name(status)}": totals.statuses.get(status, 0) for status in SET_ASIDE},
        say(
            "Answers that say something: the base of each share",
            "Réponses qui disent quelque chose : la base des parts",
        ): totals.said,
    }


def theme_remarks(theme: ThemeCount, *, counted_once: bool = False) -> list[str]:
    """What must be said beside a theme's count."""
    remarks = []
    if theme.yes or theme.no:
        yes, no = number(theme.yes or 0), number(theme.no or 0)
        remarks.append(say(f"Yes {yes} · No {no}", f"Oui {yes} · Non {no}"))
    if theme.ticked:
        remarks.append(say("Ticked choice", "Choix coché"))
    if theme.campaign_heavy and not counted_once:
        once = f"{number(theme.once)} ({percent(theme.once_share)})"
        remarks.append(say(f"{once} with campaigns counted once", f"{once} en comptant les campagnes une fois"))
    if theme.check and theme.check.enough and not theme.check.stale:
        interval = f"{percent(theme.check.low)} – {percent(theme.check.high)}"
        remarks.append(say(f"✓ Checked: {interval} of all", f"✓ Vérifié : {interval} de l’ensemble"))
    return remarks


def campaign_facts(campaign: Campaign) -> str:
    facts = [f"{say('Campaign', 'Campagne')} {campaign.id}", counted(campaign.variants, "wording", "version")]
    if campaign.first and campaign.last:
        facts.append(" – ".join(dict.fromkeys([day(campaign.first), day(campaign.last)])))
    return " · ".join(facts)


def repeats_in_words(repeats: Repeats) -> str:
    authors, answers, same = number(repeats.authors), number(repeats.answers), number(repeats.identical)
    return say(
        f"Authors who answered more than once: {authors}. "
        f"They sent {answers} answers, {same} of them repeats word for word.",
        f"Auteurs ayant répondu plusieurs fois : {authors}. "
        f"Ils ont envoyé {answers} réponses, dont {same} redites mot pour mot.",
    )
