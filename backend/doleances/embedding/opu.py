"""An optical processing unit (OPU), simulated: light through a scattering medium gives |Rb|²."""

from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

DIMENSIONS = 15_000
_BATCH = 1_000


class Opu(Protocol):
    """The part of `lightonml.OPU` that is used, so that one can be passed in."""

    def fit1d(self, *, n_features: int) -> object: ...

    def transform(self, bits: NDArray[np.uint8], /) -> ArrayLike: ...


class SimulatedOpu:
    """Gives what `lightonml.OPU(simulated=True)` gives, in float32 and with half the memory."""

    def __init__(self, n_components: int = DIMENSIONS) -> None:
        self.n_components = n_components
        self.n_features = 0

    def fit1d(self, *, n_features: int) -> None:
        if n_features != self.n_features:
            self.n_features = n_features
            vars(self).pop("medium", None)

    @cached_property
    def medium(self) -> NDArray[np.float32]:
        """R's real and imaginary parts, (2, features, components), drawn in lightonml's order."""
        random = np.random.RandomState(0)
        medium = np.empty((2, self.n_features, self.n_components), np.float32)
        for line in medium.reshape(-1, self.n_components):
            line[:] = random.normal(scale=self.n_features**-0.5, size=self.n_components)
        return medium

    def transform(self, bits: NDArray[np.uint8], /) -> NDArray[np.float32]:
        return intensity(bits.astype(np.float32), self.medium)


def intensity(inputs: NDArray[np.float32], medium: NDArray[np.float32]) -> NDArray[np.float32]:
    """|Rx|² for each line x, with R given as its real and imaginary parts."""
    real, imaginary = inputs @ medium[0], inputs @ medium[1]
    return np.asarray(real * real + imaginary * imaginary)


def project(bits: NDArray[np.uint8], opu: Opu) -> NDArray[np.float32]:
    """Each line's speckle, divided by its mean intensity: that only says how many bits were lit."""
    opu.fit1d(n_features=bits.shape[1])
    speckles = np.concatenate(
        [np.asarray(opu.transform(bits[at : at + _BATCH]), np.float32) for at in range(0, len(bits), _BATCH)]
    )
    speckles /= np.maximum(speckles.mean(axis=1, keepdims=True), np.finfo(np.float32).tiny)
    return speckles
