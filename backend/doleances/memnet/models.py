"""The trained models, by name."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from doleances.errors import NotFoundError
from doleances.memnet.lexicon import Lexicon
from doleances.memnet.memn2n import MemN2N
from doleances.memnet.memnn import MemNN
from doleances.memnet.network import Network, load
from doleances.memnet.reasoner import Reasoner

MODELS = ("default", "memnn", "memn2n")
SHIPPED = Path(__file__).parent / "weights"


@dataclass(frozen=True)
class Model:
    network: Network
    seen: frozenset[str]
    """The words of the training set. They serve to mark the others for the reader, never to answer."""
    plain: frozenset[str]
    """Those of them that are not names."""
    reserved: frozenset[str] = frozenset()
    """The words that the network would never take for a name."""


def check_model(name: str) -> None:
    if name not in MODELS:
        raise NotFoundError(f"There is no model named {name!r}. Choose among {', '.join(MODELS)}.")


def weights_path(name: str, folder: Path | None) -> Path:
    return (folder or SHIPPED) / f"{name}.npz"


def load_model(name: str, folder: Path | None = None) -> Model:
    """A shipped model, or one that `train` wrote in `folder`."""
    check_model(name)
    path = weights_path(name, folder)
    if not path.is_file():
        raise NotFoundError(
            f"There is no {path}. Train it with: doleances babi train DIR --model {name} --out {path.parent}"
        )
    return _load(name, path, path.stat().st_mtime_ns)


@lru_cache(maxsize=len(MODELS))
def _load(name: str, path: Path, _modified: int) -> Model:
    weights, about = load(path)
    seen, lexicon = frozenset(about["seen"]), Lexicon(**about["lexicon"])
    if name == "default":
        return Model(Reasoner(weights, lexicon), seen, frozenset(lexicon.words), reserved=lexicon.grammar)
    return Model((MemNN if name == "memnn" else MemN2N)(weights, about["vocabulary"]), seen, frozenset(lexicon.words))
