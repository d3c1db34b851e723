"""Tell phone numbers from amounts, dates and years. This needs look-around, so it is done in Python, on few texts."""

import re

PHONE_MASK = "[phone]"

_SPACE = " \u00a0\u202f\u2009"
_GAP = rf"[{_SPACE}.\u2010-\u2013-]"
DIGIT_RUN = rf"[0-9](?:[{_SPACE}./()\u2010-\u2013-]{{0,3}}[0-9]){{6}}"
"""Every phone number holds this, and few other texts do."""

_NEXT = rf"(?:(?:{_GAP}| - )?\d)"
_DATE = r"\d\d?[./ -](?:[01]?\d[./ -])?(?:19|20)\d\d(?!\d)|\d\d[./]\d\d[./]\d\d(?![./\d])"
_SHAPES = (
    # +33 (0)6 39 98 12 34, 0044 20 7946 0123, (+32) 470/12.34.56
    rf"(?:\(\+\d{{1,3}}\)|(?:\+ ?|00 ?)[1-9]\d{{0,2}}){_GAP}?(?:\(\d{{1,4}}\)|\d{{1,4}} ?/ ?)?{_NEXT}{{6,11}}",
    # France: 06 39 98 12 34. Its length is fixed, so a number that follows is left alone.
    rf"0[1-9](?P<gap>{_GAP}|/|)\d\d(?:(?P=gap)\d\d){{3}}",
    # Most national numbers start with 0: 020 7946 0123, (030) 1234567, 0470/12.34.56
    rf"(?<!\d\.)(?!{_DATE})(?=(?:\D{{0,3}}\d){{9}})(?:\(0[1-9]\d{{0,3}}\)|0[1-9]\d{{0,3}}(?: ?/ ?)?){_NEXT}{{5,9}}",
    # North America and Italy: (202) 555-0143, 1-800-555-0143, 347 123 4567
    rf"(?:1{_GAP})?(?:\([2-9]\d\d\){_GAP}?|[2-9]\d\d{_GAP})\d{{3}}{_GAP}(?!\d000)\d{{4}}",
    # Spain: 612 34 56 78, 91 234 56 78
    rf"(?:[6-9]\d\d{_GAP}\d\d|[89]\d{_GAP}\d{{3}}){_GAP}\d\d{_GAP}\d\d",
    # In one piece, where it is neither round nor part of a code or a link.
    r"(?<![\w/=#-])(?<!\d[.,])(?:[2-9]\d{8,9}|1[3-9]\d{9}|33[1-9]\d{8})(?<!000)(?![\w/-]|[.,]\d)",
)
_UNIT = r"\s?(?:[€$£%]|euros?\b|eur\b|dollars?\b|francs\b|millions?\b|milliards?\b|km\b|tonnes\b|habitants\b)"
_PHONE = rf"(?<![\d€$£])(?:{'|'.join(_SHAPES)})(?!\d|{_UNIT})"
_CUE = r"\b(?:t[eé]l|t[eé]l[eé](?:ph|f)on\w*|phone|call|portable|mobile?|m[oó]vil|handy|cell\w*|fax|gsm|whatsapp|tlf)\b"
_ANNOUNCED = rf"(?i)({_CUE}[^\d\n.]{{0,12}}\.? ?:? ?)(?!{_DATE})(\d{_NEXT}{{6,11}})(?<!000)(?!\d|{_UNIT})"
"""Any other shape, after a word that announces a phone number."""
_THOUSANDS = rf"\+? ?[1-9]\d{{0,2}}(?:[{_SPACE}.]\d{{3}})+"


def mask_phones(text: str) -> str:
    return re.sub(_ANNOUNCED, rf"\1{PHONE_MASK}", re.sub(_PHONE, _mask, text))


def _mask(match: re.Match[str]) -> str:
    found, before = match[0], match.string[max(0, match.start() - 4) : match.start()]
    # "+ 10 000 000" is a rise, and "050 000 000" may be the end of a longer amount.
    lead = re.search(rf"(?<!\d)\d{{1,3}}[{_SPACE}.]$", before)
    amount = re.fullmatch(_THOUSANDS, f"1 {found}" if lead else found) and (lead or "000" in found)
    too_short = sum(map(str.isdigit, found)) < 9
    return found if amount or too_short else PHONE_MASK
