"""The route that asks a memory network."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from doleances import memnet

router = APIRouter(prefix="/api/babi", tags=["bAbI"])


class Question(BaseModel):
    story: str | list[str] = Field(examples=[["Zoé took the lamp.", "Zoé went to the attic."]])
    question: str = Field(examples=["Where is the lamp?"])
    model: Literal["default", "memnn", "memn2n"] = "default"
    narrowing: Literal["index", "clusters"] = "index"
    without: list[int] = Field([], description="Sentences to switch off, by their place from 0.")


@router.post("/ask")
def ask(asked: Question) -> memnet.Reply:
    """Answer a question about a story. `answer` is null when the model cannot tell."""
    return memnet.ask(asked.story, asked.question, model=asked.model, narrowing=asked.narrowing, without=asked.without)
