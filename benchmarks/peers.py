"""From a CSV file to a map with another tool, at its defaults for French. It runs in that tool's environment.

python peers.py "Embedding Atlas" | BERTopic  FILE  COLUMN
"""

import sys
import tempfile

import pandas as pd

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def embedding_atlas(answers: pd.DataFrame, column: str) -> None:
    """Its clusters and labels are computed later, in the browser, and are not timed."""
    from embedding_atlas.projection import compute_projection

    with tempfile.TemporaryDirectory() as cache:
        compute_projection(answers, inputs=column, modality="text", model=MODEL, cache_root=cache)


def bertopic(answers: pd.DataFrame, column: str) -> None:
    """Topics, then the two-dimensional layout that its document map needs."""
    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer

    texts = answers[column].tolist()
    vectors = SentenceTransformer(MODEL).encode(texts)
    model = BERTopic(language="multilingual")
    model.fit(texts, vectors)
    model.visualize_documents(texts, embeddings=vectors)


if __name__ == "__main__":
    peer, file, column = sys.argv[1:]
    tools = {"Embedding Atlas": embedding_atlas, "BERTopic": bertopic}
    tools[peer](pd.read_csv(file, usecols=[column], keep_default_na=False), column)
