"""Put findings, maps, styles, fonts and script into one file."""

import hashlib
import os
import re
from base64 import b64encode
from collections.abc import Sequence
from datetime import date
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from doleances import api, dashboard
from doleances.dashboard import naming, palette, wording
from doleances.errors import DoleancesError, NotFoundError
from doleances.explore import OPENING, Explorers, Status, share_of
from doleances.files import replacing
from doleances.progress import Progress, silent
from doleances.reading.french import in_french
from doleances.report import chart
from doleances.report.findings import excerpt, gather
from doleances.version import VERSION

ROOM = 13_000_000
"""The bytes that all the maps share. With styles and fonts, the file stays under 15 MB, which e-mail can carry."""
_ROOM_FOR_FINDINGS = 70_000
_LEAST_WEIGHT = 3000
_SHARP_MAPS = 8
"""Up to this many maps are drawn at twice their size, for print."""
_HERE = Path(__file__).parent
_SHARED = Path(dashboard.__file__).parent / "assets"


def report_html(
    explorers: Explorers, map_ids: Sequence[str], language: str | None = None, *, progress: Progress = silent
) -> str:
    """The report on these maps, in "en" or "fr". By default it is in French if the first map's answers are."""
    if not map_ids:
        raise NotFoundError("There is no map to report on: build one first.")
    if language not in (None, *wording.LANGUAGES):
        raise DoleancesError(f"A report cannot be written in “{language}”: choose {' or '.join(wording.LANGUAGES)}.")
    # A report is handed on, so it is made from what the public may see.
    public = explorers if explorers.public else api.open_maps(explorers.workspace, public=True)
    infos = [public.workspace.map(map_id) for map_id in map_ids]
    language = language or ("fr" if public.get(map_ids[0]).map.settings.language == "fr" else "en")
    weights = [max(info.answers, _LEAST_WEIGHT) for info in infos]
    room, questions = ROOM - _ROOM_FOR_FINDINGS * len(infos), []
    with wording.speaking(language):
        for place, info in enumerate(infos):
            progress(info.column.label, place / len(infos))
            explorer = public.get(info.id)
            share = room * weights[place] // sum(weights[place:])
            drawn = chart.make_chart(explorer, room=share, scale=2 if len(infos) <= _SHARP_MAPS else 1)
            room -= len(drawn.picture) + len(drawn.data)
            questions.append((gather(explorer, public.workspace.dataset(info.dataset)), drawn))
        datasets = {found.dataset.id: found.dataset for found, _ in questions}
        template = _environment().get_template("report.html")
        return template.render(questions=questions, datasets=datasets.values(), language=language, today=date.today())


def write_report(
    out: str | os.PathLike[str],
    *,
    workspace: api.Folder = None,
    question: str | None = None,
    dataset: str | None = None,
    language: str | None = None,
    progress: Progress = silent,
) -> int:
    """Write the report on every map of a workspace, or on those picked. Give how many it covers."""
    path = Path(out)
    if path.suffix.lower() not in (".html", ".htm"):
        raise DoleancesError(f"A report is a web page: give {path.name} the ending .html. Print it to get a PDF.")
    if not path.parent.is_dir():
        raise NotFoundError(f"There is no folder {path.parent}: create it, or choose another place.")
    explorers = api.open_maps(workspace, public=True)
    map_ids = [info.id for info in explorers.workspace.select_maps(question, dataset)]
    html = report_html(explorers, map_ids, language, progress=progress)
    with replacing(path) as partial:
        partial.write_text(html, "utf-8")
    return len(map_ids)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    script = _read(_SHARED / "labels.js", _HERE / "assets" / "report.js")
    styles = _read(_SHARED / "base.css", _SHARED / "labels.css", _HERE / "assets" / "report.css")
    environment.filters |= {"number": wording.number, "percent": wording.percent, "colour": palette.category_colour}
    environment.globals |= {
        "say": wording.say,
        "in_french": in_french,
        "wording": wording,
        "naming": naming,
        "excerpt": excerpt,
        "share_of": share_of,
        "Status": Status,
        "OPENING": OPENING,
        "NEUTRAL": palette.NEUTRAL,
        "WIDTH": chart.WIDTH,
        "HEIGHT": chart.HEIGHT,
        "VERSION": VERSION,
        "icon": _base64(_SHARED / "icon.svg"),
        "styles": re.sub(r"fonts/[\w-]+\.woff2", lambda font: f"data:;base64,{_base64(_SHARED / font[0])}", styles),
        "script": script,
        "script_hash": b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    }
    return environment


def _read(*paths: Path) -> str:
    return "\n".join(path.read_text("utf-8") for path in paths)


def _base64(path: Path) -> str:
    return b64encode(path.read_bytes()).decode()
