"""The binarising autoencoder of Tissier, Gravier and Habrard (2019)."""

import numpy as np
from numpy.typing import NDArray

BITS = 3_000
STEPS = 400
BATCH = 256
LEARNING_RATE = 1e-3
ORTHOGONALITY = 0.2
"""The weight of the penalty on WᵀW − I, which keeps the bits from repeating each other."""

type Matrix = NDArray[np.float32]


def binarise(vectors: Matrix, weights: Matrix) -> NDArray[np.uint8]:
    """step(Wx), for each line x."""
    return np.asarray(vectors @ weights.T > 0, np.uint8)


def loss_and_gradients(inputs: Matrix, weights: Matrix, bias: Matrix) -> tuple[float, Matrix, Matrix]:
    """The decoder is tanh(Wᵀb + c). No gradient passes through the step."""
    bits = binarise(inputs, weights).astype(inputs.dtype)
    decoded = np.tanh(bits @ weights + bias)
    error = decoded - inputs
    overlap = weights.T @ weights - np.eye(weights.shape[1], dtype=weights.dtype)
    loss = np.square(error).sum() / len(inputs) + ORTHOGONALITY / 2 * np.square(overlap).sum()
    slope = 2 / len(inputs) * error * (1 - decoded * decoded)
    return float(loss), bits.T @ slope + 2 * ORTHOGONALITY * weights @ overlap, slope.sum(axis=0)


def train_autoencoder(vectors: Matrix, *, bits: int = BITS, steps: int = STEPS, seed: int = 0) -> tuple[Matrix, Matrix]:
    """Return W (bits × dimensions) and c, by Adam. Only W is needed to binarise."""
    random = np.random.default_rng(seed)
    inputs = vectors / np.abs(vectors).max()
    weights = random.standard_normal((bits, inputs.shape[1]), np.float32) / np.float32(bits)
    parameters = weights, np.zeros(inputs.shape[1], np.float32)
    moments = [np.zeros((2, *parameter.shape), np.float32) for parameter in parameters]
    for step in range(1, steps + 1):
        _, *gradients = loss_and_gradients(inputs[random.integers(len(inputs), size=BATCH)], *parameters)
        rate = LEARNING_RATE * (1 - step / (steps + 1)) * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
        for parameter, gradient, (mean, spread) in zip(parameters, gradients, moments, strict=True):
            mean += 0.1 * (gradient - mean)
            spread += 0.001 * (gradient * gradient - spread)
            parameter -= rate * mean / (np.sqrt(spread) + 1e-8)
    return parameters
