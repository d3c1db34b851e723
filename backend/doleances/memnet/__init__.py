"""Memory networks that answer questions about short stories, and show the facts that they used."""

from doleances.memnet.answering import Reply, ask
from doleances.memnet.evaluation import Score, evaluate
from doleances.memnet.models import MODELS

__all__ = ["MODELS", "Reply", "Score", "ask", "evaluate"]
