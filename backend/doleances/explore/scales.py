"""The order that some groups' values have of themselves: age bands, amounts, ratings, opinions, days and months."""

import math
import re
from collections.abc import Sequence

from doleances.reading.wording import plain

_BELOW = r"^(moins|less|fewer|under|below|up to|jusqu|avant|before|inferieur|aucun|none|[<≤-])"
_ABOVE = r"^(plus|more|over|above|apres|after|superieur|[>≥+])"
_QUANTITY = re.compile(r"(?P<name>\D*)(?P<number>\d+(?:[ ,.]\d{3}\b)*)(?P<decimals>[.,]\d+)?(?P<rest>.*)")
_NO_NAME = rf"{_BELOW}\w*|{_ABOVE}\w*|\b(de|d|a|entre|from|between|than|aged?)\b|\W"
_UNITS = {"k": 1000, "jour|day": 1 / 365, "semaine|week": 1 / 52, "mois|month": 1 / 12, "an|annee|year": 1}
_CODE = r"0\d+|2[ab]|\d+\.\.\."
"""A département, or the start of a postcode."""

_OPINION = r"accord|agree|satisf|importan|favou?r|content|likely|utile|useful|confian|confiden|^(oui|non|yes|no)\b"
_AGAINST = r"\b(pas|peu|non|not|no|(dis|un|in|des?|me)(accord|agree|satisf|important|favo|content|likely|utile)\w*)\b"
_STRENGTHS = {
    r"\b(ni|neither|neutre|neutral|moyennement)\b": 0,
    r"\b(not very|pas tres|pas vraiment|plutot|assez|peu|somewhat|fairly|quite|slightly|tend to)\b": 1,
    r"\b(tout a fait|du tout|tres|totalement|extremement|strongly|very|at all|completely|extremely)\b": 3,
}
_SERIES = (
    "jamais rarement parfois regulierement souvent toujours",
    "never rarely occasionally sometimes regularly often always",
    "lundi mardi mercredi jeudi vendredi samedi dimanche",
    "monday tuesday wednesday thursday friday saturday sunday",
    "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre",
    "january february march april may june july august september october november december",
)


def in_natural_order(values: Sequence[str]) -> list[str]:
    """If most of the values lie on one scale, those in its order and then the others. Otherwise as they are given."""
    texts = list(map(plain, values))
    scales = [_quantities(texts), list(map(_opinion, texts))]
    scales += ([names.index(text) if text in names else None for text in texts] for names in map(str.split, _SERIES))
    for places in scales:
        placed = {value: place for value, place in zip(values, places, strict=True) if place is not None}
        if 2 * len(placed) > len(values):
            return sorted(placed, key=placed.__getitem__) + [value for value in values if value not in placed]
    return list(values)


def _quantities(texts: list[str]) -> list[float | None]:
    """Numbers that follow different names, as in "Paris 11" and "Lyon 3", measure nothing."""
    found = [_QUANTITY.match(text) for text in texts]
    names = {re.sub(_NO_NAME, "", each["name"]) for each in found if each}
    if len(names) != 1 or any(re.fullmatch(_CODE, text) for text in texts):
        return [None] * len(texts)
    return list(map(_quantity, texts, found, strict=True))


def _quantity(text: str, found: re.Match[str] | None) -> float | None:
    side = -1 if re.match(_BELOW, text) else 1 if re.match(_ABOVE, text) else 0
    if not found:
        return side * math.inf if side else None
    number = float(re.sub(r"\D", "", found["number"]) + (found["decimals"] or "").replace(",", "."))
    if re.fullmatch(r"-[\d.,]+", text):
        return -number
    unit = re.search(rf"(?<![a-z])({'|'.join(_UNITS)})s?\b", found["rest"])
    size = next((size for names, size in _UNITS.items() if unit and unit[1] in names.split("|")), 1)
    # "Under 18" comes just before "18 to 24".
    return number * size + side * 1e-6


def _opinion(text: str) -> float | None:
    strength = next((strength for words, strength in _STRENGTHS.items() if re.search(words, text)), 2)
    if strength and not re.search(_OPINION, text):
        return None
    return strength if re.search(_AGAINST, text) else -strength
