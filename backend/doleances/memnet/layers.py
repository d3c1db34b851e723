"""Building blocks that run on NumPy arrays to answer, and on JAX arrays to train."""

from collections.abc import Mapping
from typing import Any

type Array = Any
"""A NumPy or a JAX array."""
type Weights = Mapping[str, Array]

IMPOSSIBLE = -1e4
"""A score whose probability is zero, yet finite so that gradients are too."""


def namespace(array: Array) -> Any:  # noqa: ANN401
    """`numpy` or `jax.numpy`, whichever the array belongs to."""
    return array.__array_namespace__()


def dense(weights: Weights, name: str, *inputs: Array) -> Array:
    """An affine layer over its inputs, side by side."""
    joined = namespace(weights[name]).concat(inputs, axis=-1)
    flat = joined.reshape(-1, joined.shape[-1]) @ weights[name] + weights[f"{name}.bias"]
    return flat.reshape(*joined.shape[:-1], -1)


def relu(values: Array) -> Array:
    return namespace(values).maximum(values, 0)


def normalise(values: Array) -> Array:
    """Scale each vector to a root mean square of 1."""
    return values * ((values * values).mean(axis=-1, keepdims=True) + 1e-4) ** -0.5


def log_sigmoid(scores: Array) -> Array:
    return -namespace(scores).logaddexp(0, -scores)


def log_softmax(scores: Array) -> Array:
    xp = namespace(scores)
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return shifted - xp.log(xp.exp(shifted).sum(axis=-1, keepdims=True))


def softmax(scores: Array) -> Array:
    return namespace(scores).exp(log_softmax(scores))


def gru(weights: Weights, name: str, state: Array, given: Array) -> Array:
    """One step of a gated recurrent unit."""
    xp = namespace(state)
    keep, reset = xp.split(0.5 + 0.5 * xp.tanh(dense(weights, f"{name}.gates", state, given)), 2, axis=-1)
    return keep * state + (1 - keep) * xp.tanh(dense(weights, f"{name}.update", reset * state, given))
