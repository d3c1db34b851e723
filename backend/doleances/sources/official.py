"""Download the Grand Débat National's contributions from data.gouv.fr, where they are under the Licence Ouverte."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

from doleances.errors import DoleancesError, NotFoundError
from doleances.files import checksum_of, replacing
from doleances.progress import Progress, silent

CATALOGUE = "https://www.data.gouv.fr/api/1/datasets/5c5c3236634f4155110aa4ea/"
PAGE = "https://www.data.gouv.fr/fr/datasets/donnees-ouvertes-du-grand-debat-national/"
TOPICS = {
    "ecologie": "la-transition-ecologique",
    "fiscalite": "la-fiscalite-et-les-depenses-publiques",
    "democratie": "democratie-et-citoyennete",
    "services": "organisation-de-letat-et-des-services-publics",
}
"""Each questionnaire, and how its files are named."""
SECONDS_OF_SILENCE = 60
_BY_HAND = f"download the file by hand from {PAGE}"


@dataclass(frozen=True, kw_only=True)
class Resource:
    url: str
    size: int
    """In bytes, or 0 when the catalogue does not say."""
    checksum: tuple[str, str] | None
    """The name of a hash function, and its value."""


def fetch(topic: str, out: Path | None = None, *, catalogue: str = CATALOGUE, progress: Progress = silent) -> Path:
    """Download the last CSV export of one of `TOPICS` to `out`, a new file or a folder. Returns the file."""
    if topic not in TOPICS:
        raise NotFoundError(f'There is no questionnaire "{topic}". Choose from {", ".join(TOPICS)}.')
    target = _target(out or Path(), f"{TOPICS[topic]}.csv")
    try:
        with httpx.Client(follow_redirects=True, timeout=SECONDS_OF_SILENCE) as client:
            progress("Reading the catalogue", 0)
            resource = _last_export(client.get(catalogue).raise_for_status(), TOPICS[topic])
            with replacing(target) as partial:
                _download(client, resource, partial, progress)
                _verify(resource, partial)
    except httpx.HTTPStatusError as error:
        answer = f"{error.request.url.host} answered {error.response.status_code} {error.response.reason_phrase}"
        raise DoleancesError(f"{answer}. Try again later, or {_BY_HAND}") from error
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise DoleancesError(f"The download failed ({error}). Check your connection, or {_BY_HAND}") from error
    return target


def _target(out: Path, name: str) -> Path:
    target = out / name if out.is_dir() else out
    if target.exists():
        raise DoleancesError(f"{target} already exists. Use it as it is, or delete it to download it again.")
    if not target.parent.is_dir():
        raise NotFoundError(f"There is no folder {target.parent}. Create it, or choose another place.")
    return target


def _last_export(listing: httpx.Response, name: str) -> Resource:
    try:
        exports = [_resource(entry) for entry in listing.json()["resources"] if _is_export(entry, name)]
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise DoleancesError(f"The catalogue is not in the expected form. Try again later, or {_BY_HAND}") from error
    if not exports:
        raise NotFoundError(f"The catalogue no longer lists {name}.csv. You may be able to {_BY_HAND}")
    # Each export holds all the contributions so far, so the largest is the last. The catalogue's own dates are those
    # of the upload. Only where it gives no size does the date in the address decide.
    return max(exports, key=lambda export: (export.size, export.url))


def _is_export(entry: dict[str, Any], name: str) -> bool:
    """The closed questionnaires' files have the same names after a prefix, so the match is from the start."""
    file_name = entry["url"].rpartition("/")[2].lower().replace("_", "-")
    return re.fullmatch(rf"{name}[-\d]*\.csv", file_name) is not None


def _resource(entry: dict[str, Any]) -> Resource:
    checksum = entry.get("checksum") or {}
    usable = checksum.get("type") in hashlib.algorithms_guaranteed and checksum.get("value")
    return Resource(
        url=entry["url"],
        size=int(entry.get("filesize") or 0),
        checksum=(checksum["type"], checksum["value"].lower()) if usable else None,
    )


def _download(client: httpx.Client, resource: Resource, path: Path, progress: Progress) -> None:
    with client.stream("GET", resource.url) as response, path.open("wb") as file:
        response.raise_for_status()
        size = resource.size or int(response.headers.get("Content-Length", 0))
        step = f"Downloading {size / 1e6:.0f} MB" if size else "Downloading"
        for chunk in response.iter_bytes():
            file.write(chunk)
            progress(step, min(file.tell() / size, 1) if size else 0)


def _verify(resource: Resource, path: Path) -> None:
    whole = resource.size in {0, path.stat().st_size}
    if whole and resource.checksum:
        function, expected = resource.checksum
        whole = checksum_of(path, function) == expected
    if not whole:
        raise DoleancesError(f"The file received is not the one that the catalogue describes. Try again, or {_BY_HAND}")
