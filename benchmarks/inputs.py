"""Survey exports to time, drawn from real answers."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import polars as pl

QUESTION = "Que faudrait-il changer ?"
SECOND_QUESTION = "Autre chose à ajouter ?"
JOINED = {"short": 1, "long": 4}
"""How many real answers make one answer."""

_POSTCODES = pl.Series([f"{departement:02}000" for departement in range(1, 96)])
_TYPES = pl.Series(["Citoyen", "Élu", "Association", "Entreprise"])


@dataclass(frozen=True)
class Inputs:
    real: pl.DataFrame
    """`question` and `answer`."""
    seed: int
    folder: Path

    def survey(self, rows: int, length: str) -> Path:
        """Distinct answers to one question, a thousand to a second one, a date and two groups."""
        rng, pool = np.random.default_rng(self.seed), self.real["answer"].unique(maintain_order=True)
        # There are too few real answers for the largest size, so its short answers are pairs.
        joined = max(JOINED[length], 1 if rows <= len(pool) else 2)
        parts = [pl.lit(pool.gather(rng.choice(len(pool), rows, replace=joined > 1))) for _ in range(joined)]
        second = pl.when(pl.int_range(rows) < 1000).then(pool.gather(rng.choice(len(pool), rows)))
        columns = {QUESTION: pl.concat_str(parts, separator=" "), SECOND_QUESTION: second}
        return self._write(f"{length}-{rows}.csv", rows, columns)

    def consultation(self, rows: int, questions: int) -> Path:
        """Several questions, each with its own real answers, drawn with replacement."""
        rng = np.random.default_rng(self.seed)
        pools = self.real.group_by("question", maintain_order=True).agg("answer")
        pools = pools.filter(pl.col("answer").list.n_unique() > 1000).sample(questions, seed=self.seed)
        columns = {title: pl.Series(pool).gather(rng.choice(len(pool), rows)) for title, pool in pools.iter_rows()}
        return self._write(f"consultation-{rows}.csv", rows, columns)

    def words(self) -> list[str]:
        """Things to search for: common words, in an order of their own."""
        words = self.real["answer"].head(50_000).str.to_lowercase().str.extract_all(r"\w{6,}").explode().drop_nulls()
        counts = words.value_counts().sort("count", "answer", descending=True)
        return counts["answer"].head(2000).shuffle(self.seed).to_list()

    def _write(self, name: str, rows: int, answers: dict[str, pl.Expr | pl.Series]) -> Path:
        rng, start = np.random.default_rng(self.seed + 1), datetime(2019, 1, 22)
        groups = {
            "createdAt": pl.datetime_range(start, start + timedelta(seconds=5 * rows), "5s", eager=True)[:rows],
            "authorType": _TYPES.gather(rng.integers(len(_TYPES), size=rows)),
            "authorZipCode": _POSTCODES.gather(rng.integers(len(_POSTCODES), size=rows)),
        }
        pl.DataFrame(groups).with_columns(**answers).write_csv(self.folder / name, datetime_format="%F %T")
        return self.folder / name
