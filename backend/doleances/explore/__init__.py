"""The one place where answers are counted. The page, HTTP, the command line and the report all come here.

    explorer = Explorers(workspace, query_reader).get(map_id)
    view = explorer.select(Selection(q="hôpital"))
    theme_counts(view), typical_quotes(view), compare(view, "c11")

`docs/counting.md` says what each figure means. To read the code, go down these layers:

1. `corpus` holds a map as built. It draws on `search` (with `query` and `concordance`), `groups` (with `scales`) and
   `islands` (with `wordings`).
2. `coding` replays the stored `records` on it, and `editing` says what each does to the `themes`.
3. `filters` turns a `selection` into the answers that it keeps, within what `privacy` allows.
4. `explorer` joins the three in a `View`. `explorers` keeps one for each map, and `warming` prepares it.
5. Functions of a view give every result: `counts`, `answers`, `places`, `quotes`, `phrases`, `finding`, `comparisons`,
   `minorities`, `organised`, `checks` and `tables` (with `writing`). `corrections` makes new records.
"""

from doleances.explore.answers import (
    Answer,
    Clause,
    Detail,
    Fact,
    Order,
    Page,
    answer_detail,
    list_answers,
    one_answer,
    texts_at_rows,
)
from doleances.explore.checks import ENOUGH, Check, check, judged, next_to_judge
from doleances.explore.coding import Change
from doleances.explore.comparisons import Cell, Difference, Heading, Line, Table, compare, cross, differences
from doleances.explore.corrections import (
    Assign,
    Correction,
    Create,
    Hide,
    Judge,
    Merge,
    Overrule,
    Rename,
    Split,
    Star,
    Undo,
    history,
)
from doleances.explore.counts import (
    PeriodCount,
    ThemeCount,
    Totals,
    ValueCount,
    choice_counts,
    date_counts,
    group_counts,
    theme_counts,
    totals,
)
from doleances.explore.explorer import Explorer, View
from doleances.explore.explorers import Explorers
from doleances.explore.finding import (
    Everywhere,
    Hits,
    Match,
    OtherForm,
    by_meaning,
    like_answer,
    other_forms,
    search_everywhere,
)
from doleances.explore.groups import NOT_GIVEN, OPENING, POOLED, Dimension
from doleances.explore.minorities import Minority, minority_views
from doleances.explore.organised import Campaign, Repeats, list_campaigns, repeat_submissions
from doleances.explore.phrases import Phrase, distinctive_phrases
from doleances.explore.places import Anchor, Box, Legend, Points, label_anchors, nearest, points
from doleances.explore.privacy import PrivateError
from doleances.explore.quotes import typical_quotes
from doleances.explore.selection import Selection
from doleances.explore.statistics import share_of
from doleances.explore.tables import answers_table, cross_table, themes_table
from doleances.explore.themes import Theme
from doleances.explore.writing import Format, table_bytes, write_table
from doleances.workspace.answer_map import Status

__all__ = [
    "ENOUGH",
    "NOT_GIVEN",
    "OPENING",
    "POOLED",
    "Anchor",
    "Answer",
    "Assign",
    "Box",
    "Campaign",
    "Cell",
    "Change",
    "Check",
    "Clause",
    "Correction",
    "Create",
    "Detail",
    "Difference",
    "Dimension",
    "Everywhere",
    "Explorer",
    "Explorers",
    "Fact",
    "Format",
    "Heading",
    "Hide",
    "Hits",
    "Judge",
    "Legend",
    "Line",
    "Match",
    "Merge",
    "Minority",
    "Order",
    "OtherForm",
    "Overrule",
    "Page",
    "PeriodCount",
    "Phrase",
    "Points",
    "PrivateError",
    "Rename",
    "Repeats",
    "Selection",
    "Split",
    "Star",
    "Status",
    "Table",
    "Theme",
    "ThemeCount",
    "Totals",
    "Undo",
    "ValueCount",
    "View",
    "answer_detail",
    "answers_table",
    "by_meaning",
    "check",
    "choice_counts",
    "compare",
    "cross",
    "cross_table",
    "date_counts",
    "differences",
    "distinctive_phrases",
    "group_counts",
    "history",
    "judged",
    "label_anchors",
    "like_answer",
    "list_answers",
    "list_campaigns",
    "minority_views",
    "nearest",
    "next_to_judge",
    "one_answer",
    "other_forms",
    "points",
    "repeat_submissions",
    "search_everywhere",
    "share_of",
    "table_bytes",
    "texts_at_rows",
    "theme_counts",
    "themes_table",
    "totals",
    "typical_quotes",
    "write_table",
]
