"""What a user can choose about a build. Light to import: the command line reads it for its help."""

from dataclasses import dataclass

ENCODERS = ("opu", "borep", "esn", "transformer")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Everything but the answers that decides a map."""

    language: str | None = None
    """An ISO 639-1 code. Detected from the answers when absent."""
    encoder: str = "opu"
    """One of `ENCODERS`."""
    model: str | None = None
    """Word vectors to use in place of the built-in ones: a model folder, or a fastText `.vec` or `.bin` file."""
    transformer: str | None = None
    """The sentence-transformers model, by name or folder, for the `transformer` encoder."""
    literal: bool = False
    """Compute every step in full, with nothing precomputed or reduced."""
    seed: int = 0
