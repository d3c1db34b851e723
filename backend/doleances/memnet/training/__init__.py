"""Training for the three networks. It needs JAX, which answering does not."""

from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from doleances.errors import DoleancesError
from doleances.memnet.models import check_model, weights_path
from doleances.memnet.network import save
from doleances.memnet.tasks import read_tasks
from doleances.memnet.training.vocabulary import learn_lexicon, words_in
from doleances.progress import Progress, silent

STEPS = {"default": 12_000, "memnn": 15_000, "memn2n": 60_000}


def train(
    folder: Path, out: Path, *, model: str, seed: int = 0, steps: int | None = None, progress: Progress = silent
) -> Path:
    """Train a model on the `qa*_train.txt` files of a folder, and give the file that it wrote in the folder `out`."""
    check_model(model)
    if not (find_spec("jax") and find_spec("optax")):
        raise DoleancesError("Training needs JAX and Optax: install doleances with its `train` extra.")
    from doleances.memnet.training import published, relational

    tasks, steps = read_tasks(folder, "train"), steps or STEPS[model]
    out.mkdir(parents=True, exist_ok=True)
    lexicon = learn_lexicon(tasks)
    about: dict[str, Any] = {"seed": seed, "steps": steps, "seen": words_in(tasks), "lexicon": asdict(lexicon)}
    if model == "default":
        course = relational.fit(tasks, lexicon, steps=steps, seed=seed)
    else:
        about["vocabulary"] = published.vocabulary_of(tasks, lists=model == "memn2n")
        fit = published.fit_memn2n if model == "memn2n" else published.fit_memnn
        course = fit(tasks, lexicon, about["vocabulary"], steps=steps, seed=seed)
    for step, descent in enumerate(course, start=1):
        progress(f"Training {model}", step / steps)
        if step == steps:
            save(weights_path(model, out), descent.weights, about)
    return weights_path(model, out)
