"""Find the table in a grid of cells: titles above it, one to three header rows, then the data."""

import re
from collections.abc import Sequence
from itertools import groupby

import polars as pl

from doleances.errors import DoleancesError
from doleances.reading.columns.titles import names_answers
from doleances.reading.table import Heading, Table, blanks_to_null
from doleances.reading.wording import counted, plain, vocabulary

type _Line = Sequence[str | None]

_HEAD_ROWS = 60
_TYPED = re.compile(r"\s*([-+]?\d[\d\s.,:/TZ+-]*([AP]M)?|\S{1,64}@\S{1,64}\.\w+|R_\w{15})\s*")
"""What no title looks like: a number, a date, an e-mail address, a Qualtrics id."""
_IMPORT_ID = re.compile(r"""\{["']ImportId["']""")
_OPEN_ENDED = {"open-ended response", "reponse ouverte", "respuesta abierta", "offene antwort", "resposta aberta"}
_FILLER = re.compile(r"(open-ended |offene )?(response|reponse|respuesta|antwort|resposta|risposta|reactie)\b(?! \d).*")
"""What SurveyMonkey writes under a question that takes a single column."""
_TOTALS = vocabulary("total totals totaux sum somme summe gesamt totale totaal")
_HINT = re.compile(
    r"\(.+\)|\[.+]|(e\.g\.|(par )?ex(emple|ample)?\.?) ?:.*|(jj|dd|tt|mm|aaaa|yyyy|jjjj)([-/.: ][jdtmayhs]{2,4})+"
    r"|(free |open )?text|texte( libre)?|reponse libre|freitext|optional|required|facultatif|obligatoire"
)
"""What people write under a title to say how its column is filled in."""
_LONGEST_UNIT = 24


def find_table(grid: pl.DataFrame, *, untitled: bool = False) -> Table:
    """`untitled` says that the grid is plain text, which need not have a header."""
    grid, filled = _trim(grid)
    lines = grid.head(_HEAD_ROWS).rows()
    if not untitled and _is_unsplit(lines):
        raise DoleancesError(
            "Each row lies whole in the first column, as when a spreadsheet opens a CSV file with the wrong separator. "
            "Give the original export, without opening it."
        )
    top = _find_top(lines, filled.head(_HEAD_ROWS).to_list(), untitled)
    notices = []
    if titles := filled.head(top).sum():
        notices.append(f"Skipped {counted(int(titles), 'line')} above the header.")
    grid = grid.slice(top).filter(filled.slice(top))
    headings, depth = _read_header(grid.head(_HEAD_ROWS).rows(), untitled)
    if depth > 1:
        notices.append(f"The first {depth} rows were read as the header.")
    elif not depth and not untitled:
        notices.append("The file has no header, so its first row was read as data.")
    elif depth and grid.width == 1 and _reads_as_answer(headings[0].title):
        notices.append("The first line was read as the column's title. If it is an answer, add a title above it.")
    cells = _drop_non_data(grid.slice(depth), grid.head(depth).rows(), notices)
    if depth == 2:
        headings, cells = _gather_choices(headings, cells)
    return Table(headings, cells, tuple(notices))


def _trim(grid: pl.DataFrame) -> tuple[pl.DataFrame, pl.Series]:
    """The grid without its empty columns, and which of its lines are not blank."""
    cells = blanks_to_null(grid) if grid.width else grid
    cells = pl.DataFrame([column for column in cells if column.count()])
    if cells.is_empty():
        raise DoleancesError("The file is empty. Check that the export finished.")
    filled = cells.select(pl.any_horizontal(pl.all().is_not_null())).to_series()
    first = filled.arg_max() or 0
    if grid.width == 1:
        # With one column, "" is how programs tell an empty answer from a blank line.
        filled |= grid.to_series().eq_missing("")
    return cells.slice(first), filled.slice(first)


def _is_unsplit(lines: Sequence[_Line]) -> bool:
    """Such rows would pass for answers, with their authors' names in them. People type a space after a comma."""
    header, *rows = (len(re.findall(r"[,;]\S", line[0] or "")) for line in lines)
    return header > 0 and not any(lines[0][1:]) and sum(marks >= header / 2 for marks in rows) > len(rows) / 4


def _find_top(lines: Sequence[_Line], filled: Sequence[bool], untitled: bool) -> int:
    """Where the header starts, below any title and export details."""
    places = [[place for place, cell in enumerate(line) if cell] for line in lines]
    sizes = sorted(len(used) for used in places if used)
    usual = sizes[len(sizes) * 3 // 4]
    if len(lines[0]) == 1:
        return 0 if untitled else _below_lone_title(lines)
    for row, used in enumerate(places[:-1]):
        set_apart = not filled[row + 1] and len(used) <= usual / 2
        # A lone title in the second of two columns is a header over an unnamed index.
        title = len(used) == 1 < usual and (used == [0] or usual > 2)
        # "Exported on: Monday" stands above a blank line or more words, and a header above a gap or data.
        below = lines[row + 1][0]
        detail = used == [0, 1] and usual > 2 and (not _is_typed(below) if below else not filled[row + 1])
        if used and not (set_apart or title or detail):
            return row
    return len(lines) - 1


def _below_lone_title(lines: Sequence[_Line]) -> int:
    texts = [line[0] or "" for line in lines[:5]]
    if names_answers(texts[0]) or "?" in texts[0]:
        return 0
    headers = (row for row in range(1, len(texts)) if texts[row - 1][:2] in ("", "# ") and _is_title(texts[row]))
    return next(headers, 0)


def _is_title(text: str) -> bool:
    return names_answers(text) or text.rstrip().endswith("?")


def _reads_as_answer(title: str) -> bool:
    return "?" not in title and len(title.split()) > 3 and not names_answers(title)


def _read_header(lines: Sequence[_Line], untitled: bool) -> tuple[list[Heading], int]:
    """The headings, and how many rows they take."""
    first = [cell or "" for cell in lines[0]]
    if untitled and not names_answers(first[0]):
        return [Heading("answer")], 0
    if len(first) == 1:
        return [Heading(first[0])], 1
    for row, line in enumerate(lines[1:3], 1):
        if any(_IMPORT_ID.match(cell or "") for cell in line):
            return _qualtrics(first, lines[row - 1], line), row + 1
    if _is_data(lines[0], lines[1:]):
        return [Heading("") for _ in first], 0
    if len(lines) > 1 and _is_second_header(lines[0], lines[1], lines[2:]):
        return _two_rows(first, [cell or "" for cell in lines[1]]), 2
    return [Heading(title) for title in first], 1


def _qualtrics(codes: Sequence[str], titles: _Line, ids: _Line) -> list[Heading]:
    return [
        Heading(title or code, code, free_text=bool(re.search(r"""[_-]TEXT["']""", import_id or "")))
        for code, title, import_id in zip(codes, titles, ids, strict=True)
    ]


def _is_typed(cell: str | None) -> bool:
    return cell is not None and len(cell) < 100 and bool(_TYPED.fullmatch(cell))


def _keys(body: Sequence[_Line]) -> list[int]:
    """The columns that hold an id, a date or an address on nearly every row: a header stands out against them."""
    keys = []
    for place, cells in enumerate(zip(*body, strict=True)):
        typed = [cell for cell in cells if cell and _is_typed(cell)]
        if len(typed) >= 0.9 * len(cells) and (len(set(typed)) >= 0.7 * len(typed) or min(map(len, typed)) > 7):
            keys.append(place)
    return keys


def _is_data(line: _Line, body: Sequence[_Line]) -> bool:
    if list(line) == [str(place) for place in range(len(line))]:
        return False
    cells = [line[place] or "" for place in _keys(body)]
    years = all(re.fullmatch(r"(19|20)\d\d", cell) for cell in cells)
    return not years and all(map(_is_typed, cells))


def _is_second_header(first: _Line, second: _Line, body: Sequence[_Line]) -> bool:
    said = {plain(cell[:30]) for cell in second if cell}
    keys = [second[place] for place in _keys(body)]
    if any(map(_is_typed, keys)):
        return False
    if said & _OPEN_ENDED or ("response" in said and not second[0]):
        return True
    gaps = [second[place] for place in range(1, len(first)) if not first[place]]
    if gaps and all(gaps):
        return bool(keys) or len(gaps) > 1
    if _holds_hints(second, body):
        return False
    # Under an id and a date, SurveyMonkey leaves blanks, and a Qualtrics workbook has their titles.
    return len(keys) > 1 and (all(keys) or not any(keys))


def _holds_hints(line: _Line, body: Sequence[_Line]) -> bool:
    """Whether a row holds only units above numbers, such as "ans", and hints, such as "(free text)"."""
    units = hints = 0
    for cell, *column in zip(line, *body, strict=True):
        below = [text for text in column if text]
        if not cell:
            continue
        if cell in below or (_is_typed(cell) and not re.fullmatch(r"[01] ?- ?\d+", cell)):
            return False
        if len(cell) <= _LONGEST_UNIT and len(below) >= 3 and all(map(_is_typed, below)):
            units += 1
        elif _HINT.fullmatch(plain(cell)):
            hints += 1
        elif cell.strip(" -–—"):
            return False
    # One hint alone may be an answer.
    return units > 0 or hints > 1


def _two_rows(first: Sequence[str], second: Sequence[str]) -> list[Heading]:
    if all(first) and all(second) and not any(" " in code for code in first[:2]):
        return [Heading(title, code) for code, title in zip(first, second, strict=True)]
    headings, question = [], ""
    for above, below in zip(first, second, strict=True):
        question = above.strip() or question
        if not below or (above and _FILLER.fullmatch(plain(below))):
            headings.append(Heading(question, free_text=plain(below) in _OPEN_ENDED))
        else:
            headings.append(Heading(f"{question}: {below}" if question else below, below))
    return headings


def _gather_choices(headings: list[Heading], cells: pl.DataFrame) -> tuple[list[Heading], pl.DataFrame]:
    """Make one column of a question that SurveyMonkey spreads over a column for each choice."""

    def question(pair: tuple[Heading, pl.Series]) -> str | None:
        heading, values = pair
        above = heading.title.removesuffix(f": {heading.code}")
        ticks = (plain(text).rstrip(".") == plain(heading.code).rstrip(".") for text in values.drop_nulls().unique())
        return above if above != heading.title and all(ticks) else None

    gathered: list[tuple[Heading, pl.Series]] = []
    for title, group in groupby(zip(headings, cells, strict=True), question):
        members = list(group)
        if title is None or len(members) == 1 or not any(values.count() for _, values in members):
            gathered += members
            continue
        choices = tuple(heading.code.strip() for heading, _ in members)
        ticked = [pl.when(values.is_not_null()).then(pl.lit(heading.code.strip())) for heading, values in members]
        joined = pl.select(pl.concat_str(ticked, separator="|", ignore_nulls=True).replace("", None)).to_series()
        joined = joined.alias(members[0][1].name)
        gathered.append((Heading(title, choices=choices), joined))
    return [heading for heading, _ in gathered], pl.DataFrame([values for _, values in gathered])


def _drop_non_data(cells: pl.DataFrame, header: Sequence[_Line], notices: list[str]) -> pl.DataFrame:
    """Leave out a first row of hints, the headers of files pasted below the first, and a footer."""
    if cells.width == 1 or cells.is_empty():
        return cells
    first, *body = cells.head(_HEAD_ROWS).rows()
    if body and _holds_hints(first, body):
        notices.append("Skipped the row under the header, which holds units or hints.")
        cells = cells.slice(1)
    for line in header:
        same = pl.all_horizontal(pl.nth(place).eq_missing(cell) for place, cell in enumerate(line[:20]))
        if repeats := cells.select(same.sum()).item():
            cells = cells.filter(~same)
            notices.append(f"Skipped {counted(repeats, 'row')} repeating the header.")
    if cells.height and _is_footer(cells.row(-1), cells.head(-1).tail(_HEAD_ROWS).rows()):
        notices.append("Skipped the last row, which holds totals or a note.")
        return cells.head(-1)
    return cells


def _is_footer(line: _Line, body: Sequence[_Line]) -> bool:
    label, *rest = [cell for cell in line if cell] or [""]
    if rest:
        return plain(label).strip(" :") in _TOTALS and all(map(_is_typed, rest))
    return label == line[0] and not _is_typed(label) and 0 in _keys(body)
