"""Principal components."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from doleances.vectors import Matrix

_EXACT_UP_TO = 1_200


@dataclass(frozen=True)
class Space:
    mean: Matrix
    axes: Matrix
    """Dimensions × components, the main one first. Components that the sample has no room for are zero."""

    @classmethod
    def fit(cls, sample: Matrix, components: int) -> Self:
        mean = sample.mean(axis=0)
        centred = sample - mean
        if sample.shape[1] <= _EXACT_UP_TO:
            found = np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :components]
        else:
            from sklearn.utils.extmath import randomized_svd

            found = randomized_svd(centred, components, n_iter=3, random_state=0)[2].T
        axes = np.zeros((sample.shape[1], components), np.float32)
        # An axis has no sign of its own. Fixing one keeps a map from flipping between machines.
        axes[:, : found.shape[1]] = found * np.sign(found[np.abs(found).argmax(axis=0), np.arange(found.shape[1])])
        return cls(mean, axes)

    def place(self, lines: Matrix) -> Matrix:
        return np.asarray(lines @ self.axes - self.mean @ self.axes)
