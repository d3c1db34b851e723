"""Where data sets, their maps and the analyst's edits are kept."""

from doleances.workspace.edit_log import EditLog
from doleances.workspace.records import DataSet, MapInfo
from doleances.workspace.store import Workspace

__all__ = ["DataSet", "EditLog", "MapInfo", "Workspace"]
