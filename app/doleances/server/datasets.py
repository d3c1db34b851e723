"""The routes that bring files in: uploads, the jobs that map them, and the data sets that result."""

from copy import replace
from functools import partial
from typing import Annotated, Self

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, ConfigDict, Field, model_validator
from starlette.requests import ClientDisconnect

from doleances.errors import DoleancesError
from doleances.pipeline.adding import Reading
from doleances.pipeline.order import Order
from doleances.reading import Column, Kind, Outline
from doleances.reading.limits import FILE_BYTES
from doleances.server.jobs import Job, Jobs, State
from doleances.server.uploads import Uploads
from doleances.server.worker import Worker
from doleances.settings import ENCODERS
from doleances.workspace import DataSet, Workspace

_RAW_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


class UploadOut(BaseModel):
    id: str
    name: str
    size: int


class JobIn(BaseModel):
    """What to map: an upload, or more questions of a stored data set. The options are those of `doleances build`."""

    model_config = ConfigDict(extra="forbid")

    upload: str | None = None
    dataset: str | None = None
    questions: list[str] = []
    kinds: dict[str, Kind] = {}
    sheet: str | None = None
    keep_rejected: bool = False
    replace: str | None = None
    language: Annotated[str, Field(pattern="^[a-z]{2,3}$")] | None = None
    encoder: Annotated[str, Field(pattern=f"^({'|'.join(ENCODERS)})$")] | None = None
    seed: Annotated[int, Field(ge=0, lt=2**31)] | None = None

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.upload is None) == (self.dataset is None):
            raise ValueError("give either `upload` or `dataset`")
        return self


class JobOut(BaseModel):
    id: str
    name: str
    state: State
    step: str
    done: float
    error: str | None
    dataset: str | None
    maps: list[str]

    @classmethod
    def of(cls, job: Job) -> Self:
        return cls.model_validate(vars(job) | {"maps": [info.id for info in job.maps]})


class DataSetOut(BaseModel):
    id: str
    name: str
    added: str
    rows: int
    rejected: int
    invented: bool
    notices: tuple[str, ...]
    columns: tuple[Column, ...]
    maps: dict[int, str] = Field(description="Each mapped column's number, and its map's id.")

    @classmethod
    def of(cls, dataset: DataSet) -> Self:
        maps = {info.column.number: info.id for info in dataset.maps}
        return cls(**vars(dataset), invented=dataset.invented, maps=maps)


def uploads_router(uploads: Uploads) -> APIRouter:
    router = APIRouter(prefix="/api/uploads", tags=["Files"])

    @router.post("", status_code=201, openapi_extra=_RAW_BODY, max_body_size=FILE_BYTES)
    async def upload_file(request: Request, name: Annotated[str, Query(min_length=1, max_length=255)]) -> UploadOut:
        """Send a file as the request's body. It is kept until it is mapped, and for an hour at most."""
        if request.headers.get("content-type", "").startswith("multipart/"):
            raise DoleancesError("Send the file itself as the request's body, and not as a form.")
        try:
            upload = await uploads.receive(name, request.stream())
        except ClientDisconnect as error:
            raise DoleancesError("The upload was interrupted: send the file again.") from error
        return UploadOut(id=upload.id, name=upload.name, size=upload.path.stat().st_size)

    @router.get("/{upload_id}")
    def inspect_upload(upload_id: str, sheet: str | None = None) -> Outline:
        """How its columns are understood."""
        [outline] = Worker(partial(uploads.get(upload_id).outline, sheet)).results()
        return outline

    @router.delete("/{upload_id}", status_code=204)
    def remove_upload(upload_id: str) -> None:
        uploads.take(upload_id).remove()

    return router


def jobs_router(jobs: Jobs, uploads: Uploads, *, public: bool) -> APIRouter:
    router = APIRouter(prefix="/api/jobs", tags=["Files"])

    def shown(job: Job) -> JobOut:
        # An error can quote the file, or a path on the server.
        return JobOut.of(replace(job, error=None, name="") if public else job)

    @router.get("")
    def list_jobs() -> list[JobOut]:
        """The builds under way, and the last few that ended."""
        return [shown(job) for job in jobs.all()]

    @router.post("", status_code=202)
    def start_job(asked: JobIn) -> JobOut:
        """Start a build. Follow it by its id."""
        chosen = asked.model_dump(include={"language", "encoder", "seed"}, exclude_none=True)
        upload = uploads.take(asked.upload) if asked.upload is not None else None
        reading = Reading(
            questions=asked.questions,
            kinds=asked.kinds,
            sheet=asked.sheet,
            keep_rejected=asked.keep_rejected,
            replace=asked.replace,
            upload_name=upload.name if upload else None,
        )
        order = Order(
            source=upload.path if upload else str(asked.dataset),
            reading=reading,
            settings=replace(jobs.settings, **chosen),
            scheduler=jobs.scheduler,
        )
        if upload is None:
            return shown(jobs.start(order))
        return shown(jobs.start(order, announce=lambda _: upload.remove(), after=upload.remove))

    @router.get("/{job_id}")
    def get_job(job_id: str) -> JobOut:
        return shown(jobs.get(job_id))

    @router.delete("/{job_id}")
    def cancel_job(job_id: str) -> JobOut:
        """Stop a build. The maps that it has finished stay."""
        return shown(jobs.cancel(job_id))

    return router


def datasets_router(workspace: Workspace, jobs: Jobs) -> APIRouter:
    router = APIRouter(prefix="/api/datasets", tags=["Files"])

    @router.get("")
    def list_datasets() -> list[DataSetOut]:
        """Newest first."""
        return [DataSetOut.of(dataset) for dataset in workspace.datasets()]

    @router.delete("/{dataset_id}", status_code=204)
    def delete_dataset(dataset_id: str) -> None:
        """Remove its rows, maps and edits from the disk."""
        for job in jobs.all():
            if job.dataset == dataset_id:
                jobs.cancel(job.id)
        workspace.delete(dataset_id)

    return router
