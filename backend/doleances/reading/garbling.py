"""Mend the "Ã©" that a spreadsheet leaves for "é" when it opens a UTF-8 export as Windows-1252, and saves it."""

from dataclasses import replace

import polars as pl

from doleances.reading.table import Table

_SIGNS = r"[ÂÃÅÐâð√‚][^\x00-\x7f]"
"""One fast scan for these, from Windows and from macOS, spares the other texts a slow look."""


def mend_accents(table: Table) -> Table:
    """Titles are mended before they are understood, or "PrÃ©nom" would be kept as a group."""
    titles = _mended(pl.Series([heading.title for heading in table.headings], dtype=pl.String))
    headings = [replace(heading, title=title) for heading, title in zip(table.headings, titles, strict=True)]
    return replace(table, headings=headings, cells=pl.DataFrame([_mended(values) for values in table.cells]))


def _mended(texts: pl.Series) -> pl.Series:
    garbled = texts.filter(texts.str.contains(_SIGNS)).unique().to_list()
    if not garbled:
        return texts
    import ftfy

    return texts.replace(garbled, [ftfy.fix_encoding(text) for text in garbled])
