"""Find the columns that identify people, by their title or by their content."""

import re
from functools import cache
from importlib.resources import files

from doleances.reading.columns import vocabulary as known
from doleances.reading.columns.profile import Profile
from doleances.reading.phones import PHONE_MASK, mask_phones
from doleances.reading.wording import vocabulary, words

EMAIL = r"(?:[^@<>]{0,40}<)?[^@\s]+@[^@\s]+\.[^@\s]+"
_IP = r"(?:\d{1,3}\.){3}[\dx*]{1,3}|(?=.*::|(?:.*:){7})[0-9a-fA-F:.]{3,45}"
_DEGREES = r"-?1?\d?\d[.,]\d{4,}"
_POSITION = rf"(?:POINT ?)?[\[(]?{_DEGREES}[,; ]+{_DEGREES}[\])]?"
_ACCOUNT = r"@\w{2,30}|[A-Z]{2}\d\d(?: ?[A-Z0-9]){11,30}|VXNlcj[\w=+/]+"
"""A handle, an IBAN, or the Grand Débat's "User:…" in base 64."""
_STREET = (
    r"(?i)\d{1,4} ?(?:bis|ter|[a-d])?,? (?:rue|avenue|av|bd|boulevard|chemin|all[ée]e|impasse|place|route|quai)\b.*"
    r"|\d{1,5} (?:\w+ ){1,3}(?:street|st|road|rd|avenue|ave|lane|drive|way)\b.*"
    r"|(?:\S+(?:stra(?:ß|ss)e|str\.|weg|platz|straat|laan)|(?:calle|via|rua|avenida) \D{3,30}),? \d.*"
)
_YOUR_NAME = (
    r"(?:your|votre|vos|ton|ihre?n?|deine?n?|su|tu|tuo|suo|seu|uw|jouw) (?:full |first |last |home |postal )?"
    r"(?:names?|namen|surname|noms?|prenoms?|vornamen?|nachnamen?|nombre(?! d)|apellidos?|nome|naam|identite"
    r"|address|adresse|anschrift|coordonnees|contact details|kontaktdaten)"
    r"|vous appelez vous|heissen sie|se llama|date of birth|birth date|date de naissance|fecha de nacimiento"
    r"|data di nascita|data de nascimento|code d acces|access code|securite sociale numero|numero de securite sociale"
)
_PARTICLES = vocabulary("de du des la le van von der den di da dos del el al ben m mme mr mrs ms dr et and")
_PROSE_WORDS = 9


def is_identity(profile: Profile) -> bool:
    return _title_identifies(profile) or (profile.filled > 0 and _content_identifies(profile))


def names_person(profile: Profile) -> bool:
    """Whether the title stands for a person's id or account, as "author-id" and "Username" do."""
    return profile.title.is_only(known.PEOPLE | {"username", "pseudo", "xid", "token"}, known.IDS)


def _title_identifies(profile: Profile) -> bool:
    title = profile.title
    if title.is_only(known.CONTACTS, known.PEOPLE | known.CONTACT_DETAILS):
        return True
    if title.is_only(known.PEOPLE, known.CONTACT_DETAILS):
        # Ids and texts are sometimes swapped under their titles.
        return profile.words < 6 or not title.has(known.IDS)
    if title.says(_YOUR_NAME):
        has_details = profile.share(r"(?s).*(?:@|\d{5}|\d\d \d\d).*") >= 0.5
        return has_details or (profile.words < _PROSE_WORDS and not _is_closed(profile))
    if title.asks or not title.has(known.PEOPLE):
        return False
    return title.has(known.NAMES | known.EMAILS | {"ip", "id"})


def _is_closed(profile: Profile) -> bool:
    return profile.filled >= 10 and profile.variety < 0.3 and profile.distinct < 8


def _content_identifies(profile: Profile) -> bool:
    if not profile.title.is_only(known.ANSWERS) and _holds_names(profile):
        return True
    if profile.words >= _PROSE_WORDS:
        return False
    # Answers with a few addresses among them are kept, and masked.
    if profile.share(f"{EMAIL}|{_IP}|{_POSITION}|{_ACCOUNT}") + _phone_share(profile) >= 0.5:
        return True
    if profile.share(_DEGREES) >= 0.8 and not profile.title.has(known.TECHNICAL | known.TIMES):
        return True
    return not profile.title.is_only(known.ANSWERS) and profile.share(_STREET) >= 0.5


def _phone_share(profile: Profile) -> float:
    # A bare run of digits is more often an id or a time, unless it starts as phone numbers do.
    numbers = [text for text in profile.examples if re.fullmatch(r"(?![1-9]\d*$)[\d\s+()./-]{9,24}", text)]
    return sum(mask_phones(text) == PHONE_MASK for text in numbers) / len(profile.examples)


def _holds_names(profile: Profile) -> bool:
    # A list of names is judged by its first, but "Dupont, Marie" is one name.
    texts = list(dict.fromkeys(re.sub(r"(?s)^([^,]* [^,]*), .* .*|[|;].*", r"\1", text) for text in profile.examples))
    names = [parts for text in texts if (parts := _name_parts(text))]
    if len(names) < 0.7 * len(texts) or profile.title.is_only(known.GROUPS, known.GROUP_DETAILS):
        return False
    # Many people who name the same few are answering about public figures.
    if profile.title.asks and len(profile.title.words) > 3 and profile.variety < 0.5:
        return False
    # "Saint-Denis" and "Le Puy" are places.
    common = sum(not _common_names().isdisjoint(words(" ".join(parts))[:3]) for parts in names if not _is_place(parts))
    if common >= 0.3 * len(texts) and (common > 2 or all(len(parts) > 1 for parts in names)):
        return True
    full = sum(len(parts) > 1 and all(part[0].isupper() for part in parts) for parts in names)
    return full >= max(5, 0.9 * len(texts)) and profile.variety > 0.7 and len(profile.title.words) <= 3


def _name_parts(text: str) -> list[str]:
    """The words of a text that could be a person's name, or none."""
    if not re.fullmatch(r"[^\W\d_](?:[^\W\d_]|[\s.,'’\u0300-\u036f-]){1,50}", text):
        return []
    parts = [part for part in text.replace(",", " ").split() if part.lower().rstrip(".") not in _PARTICLES]
    return parts if len(parts) <= 4 else []


def _is_place(parts: list[str]) -> bool:
    return bool(re.match(r"(?i)(?:saint|sainte|st|san|santa|sankt)\b", parts[0]))


@cache
def _common_names() -> frozenset[str]:
    return vocabulary(files(__package__).joinpath("names.txt").read_text("utf-8"))
