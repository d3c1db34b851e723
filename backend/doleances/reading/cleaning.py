"""Read HTML as its text, and mask e-mail addresses and phone numbers. Everything else stays as written."""

import html.entities

import polars as pl

from doleances.reading.phones import DIGIT_RUN, mask_phones

EMAIL_MASK = "[e-mail]"

_AT = r"[\[({] ?(?:at|arobase|arroba|@) ?[\])}]"
_DOT = r"(?:\.| ?[\[({] ?(?:dot|point|punkt|punto|\.) ?[\])}] ?)"
_ENDINGS = "fr|com|org|net|eu|de|be|ch|ca|es|it|nl|pt|uk|edu|gov|info"
_MAILBOX = r"[\p{Latin}0-9_][\p{Latin}\p{M}0-9_.%+-]*"
_HOST = r"[\p{Latin}\p{M}0-9-]+"
_EMAIL = (
    rf"(?i)(?:\b[od]')?{_MAILBOX}(?:"
    rf"(?:[@＠]| ?{_AT} ?){_HOST}(?:{_DOT}{_HOST})*{_DOT}[a-z]{{2,}}"
    # With spaces or slips, only a common ending or provider tells an address from a sentence.
    rf"|(?: ?@ ?| arobase | arroba ){_HOST}(?:\.{_HOST})*(?: ?[.,] ?| point | dot )(?:{_ENDINGS})\b"
    rf"| at {_HOST} dot (?:{_ENDINGS})\b"
    r"|@(?:gmail|hotmail|yahoo|outlook|wanadoo|orange|laposte)\b)"
)

# People write <this> for emphasis, so only the names of real tags count, and attributes must look like attributes.
_BLOCKS = "p|div|br|hr|li|ul|ol|dl|dt|dd|h[1-6]|tr|table|tbody|thead|blockquote|pre|section|article|figure|figcaption"
_INLINE = (
    "a|b|i|u|s|em|strong|span|font|sub|sup|small|big|mark|del|ins|strike|code|abbr|cite|center|img|svg|iframe|video"
    "|audio|source|input|button|form|label|html|head|body|meta|link|script|style|wbr|o:p"
)
_ATTRIBUTES = r"""(?:[\s/]+(?:[a-z:-]+\s+)?[a-z:-]+=(?:"[^"<]*"|'[^'<]*'|[^<>])*)?\s*/?>"""
_HIDDEN = rf"(?is)<!--.*?-->|<script{_ATTRIBUTES}.*?</script>|<style{_ATTRIBUTES}.*?</style>"
_BLOCK_RUN = rf"(?i)(?:\s*</?(?:{_BLOCKS}){_ATTRIBUTES})+\s*"
_CELL_TAG = rf"(?i)</?t[dh]{_ATTRIBUTES}"
_INLINE_TAG = rf"(?i)</?(?:{_INLINE}){_ATTRIBUTES}"
_ENTITY = r"&(?:[A-Za-z][A-Za-z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});"

_MAY_HOLD_EMAIL = r"[@＠]|[\[({] ?(?i-u:at) ?[\])}]|(?i-u:arobase|arroba| dot )"
_MAY_NEED_CLEANING = rf"[<\x00]|{_ENTITY}|_x000[9AD]_|{DIGIT_RUN}|{_MAY_HOLD_EMAIL}"


def clean(texts: pl.Series) -> pl.Series:
    """Texts that are safe to keep. One that holds nothing but tags becomes null."""
    # One scan finds the few texts that need work.
    places = texts.str.contains(_MAY_NEED_CLEANING).arg_true()
    if places.is_empty():
        return texts
    # Excel writes some control characters as codes.
    changed = texts.gather(places).str.replace_many({"\0": "", "_x000D_": "", "_x000A_": "\n", "_x0009_": "\t"})
    changed = _mask_phones(_mask_emails(_read_entities(_read_tags(changed))))
    return texts.clone().scatter(places, changed.set(~changed.str.contains(r"\S"), None))


def _read_tags(texts: pl.Series) -> pl.Series:
    if not texts.str.contains("<[A-Za-z/!]").any():
        return texts
    read = texts.str.replace_all(_HIDDEN, "").str.replace_all(_INLINE_TAG, "").str.replace_all(_CELL_TAG, " ")
    read = read.str.replace_all(_BLOCK_RUN, "\n")
    return texts.zip_with(read == texts, read.str.strip_chars())


def _read_entities(texts: pl.Series) -> pl.Series:
    entities = texts.str.extract_all(_ENTITY).explode().drop_nulls().unique().to_list()
    # `html.unescape` alone would also read the "&copy" of an address such as "?a=1&copy=2".
    known = {name: html.unescape(name) for name in entities if name[1] == "#" or name[1:] in html.entities.html5}
    return texts.str.replace_many(known) if known else texts


def _mask_emails(texts: pl.Series) -> pl.Series:
    return texts.str.replace_all(_EMAIL, EMAIL_MASK) if texts.str.contains(_MAY_HOLD_EMAIL).any() else texts


def _mask_phones(texts: pl.Series) -> pl.Series:
    numbered = texts.filter(texts.str.contains(DIGIT_RUN)).unique().to_list()
    return texts.replace(numbered, [mask_phones(text) for text in numbered]) if numbered else texts
