"""Gradient descent, the same for the three networks."""

from collections.abc import Callable, Mapping
from typing import Any

import jax
import numpy as np
import optax
from numpy.typing import NDArray

from doleances.memnet.layers import Array, Weights

type Parameters = dict[str, NDArray[np.float32]]
type Tree = Any
"""Arrays, in tuples and dictionaries."""
type Loss = Callable[[Weights, Tree], Array]
"""One loss for each problem of a batch."""


def initial_weights(
    seed: int, *, layers: Mapping[str, tuple[int, int]], tables: Mapping[str, tuple[int, ...]], spread: float
) -> Parameters:
    """Affine layers as (inputs, outputs), and tables whose entries have the deviation `spread`."""
    random = np.random.default_rng(seed)
    weights = {name: random.normal(0, spread, shape) for name, shape in tables.items()}
    for name, (inputs, outputs) in layers.items():
        weights[name] = random.normal(0, inputs**-0.5, (inputs, outputs))
        weights[f"{name}.bias"] = np.zeros(outputs)
    return {name: values.astype(np.float32) for name, values in weights.items()}


class Descent:
    """Muon for the layers and AdamW for the rest, with a warm-up, a plateau and a linear decay.

    Directions and sizes are parity problems, on which Adam alone stays at chance for thousands of steps.
    """

    def __init__(self, weights: Parameters, loss: Loss, *, steps: int, rate: float, decay: float) -> None:
        def schedule(step: Array) -> Array:
            return rate * jax.numpy.minimum(jax.numpy.minimum((step + 1) / 150, 1), (1 - step / steps) / 0.6)

        rule = optax.adamw(schedule, b2=0.98, weight_decay=decay)
        if layers := {name for name in weights if f"{name}.bias" in weights and min(weights[name].shape) > 1}:
            muon = optax.contrib.muon(schedule, weight_decay=decay, consistent_rms=0.2, beta=0.9)
            kinds = {name: "layer" if name in layers else "other" for name in weights}
            rule = optax.partition({"layer": muon, "other": rule}, kinds)
        optimiser = optax.chain(optax.clip_by_global_norm(1.0), rule)

        @jax.jit
        def step(weights: Weights, state: Tree, batch: Tree) -> tuple[Weights, Tree, Array]:
            def mean_loss(weights: Weights) -> tuple[Array, Array]:
                losses = loss(weights, batch)
                return losses.mean(), losses

            gradients, losses = jax.grad(mean_loss, has_aux=True)(weights)
            updates, state = optimiser.update(gradients, state, weights)
            return optax.apply_updates(weights, updates), state, losses

        self._step, self._weights, self._state = step, weights, optimiser.init(weights)

    def step(self, batch: Tree) -> NDArray[np.float32]:
        """Learn from a batch, and give its losses."""
        self._weights, self._state, losses = self._step(self._weights, self._state, batch)
        return np.asarray(losses)

    @property
    def weights(self) -> Parameters:
        return {name: np.asarray(values) for name, values in self._weights.items()}
