"""Find the data set or the maps that a user means."""

from collections.abc import Sequence

from doleances.errors import DoleancesError, NotFoundError
from doleances.reading import pick_column
from doleances.reading.wording import listed, quoted
from doleances.workspace.records import DataSet, MapInfo


def choose_dataset(datasets: Sequence[DataSet], wanted: str) -> DataSet:
    found = [each for each in datasets if each.id == wanted] or [each for each in datasets if each.name == wanted]
    if len(found) > 1:
        raise DoleancesError(f"Several data sets are named “{wanted}”: give one of {', '.join(d.id for d in found)}.")
    if not found:
        raise NotFoundError(f"There is no data set “{wanted}”: `doleances list` shows them.")
    return found[0]


def choose_maps(datasets: Sequence[DataSet], question: str | None) -> list[MapInfo]:
    """The question's map in each data set that has one. Invented answers are never mixed with real ones."""
    mapped = [dataset for dataset in datasets if dataset.maps]
    mapped = [dataset for dataset in mapped if not dataset.invented] or mapped
    if question is None:
        return [info for dataset in mapped for info in dataset.maps]
    maps = [info for dataset in mapped for info in dataset.maps]
    columns = {(info.column.number, info.column.title): info.column for info in maps}
    if question.strip().isdecimal() and len({title for number, title in columns if str(number) == question}) > 1:
        raise DoleancesError(f"Several data sets have a question {question}: give its title, or add --dataset.")
    titled = {column.title: column for column in columns.values()}
    try:
        title = pick_column(list((columns if question.strip().isdecimal() else titled).values()), question).title
    except NotFoundError as error:
        known = listed([f"{column.number} {quoted(column.label)}" for column in columns.values()])
        raise NotFoundError(f"No mapped question matches {quoted(question)}. Give one of these: {known}.") from error
    return [info for info in maps if info.column.title == title]
