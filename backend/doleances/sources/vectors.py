"""Download fastText's own word vectors for a language."""

from pathlib import Path

from doleances.errors import DoleancesError

CREDIT = "Vectors: fastText's, by Grave, Bojanowski, Gupta, Joulin and Mikolov (CC BY-SA 3.0)."


def download_vectors(language: str, folder: Path) -> Path:
    """About 7 GB. A download that was cut short goes on where it stopped."""
    import huggingface_hub

    repository = f"facebook/fasttext-{language}-vectors"
    try:
        return Path(huggingface_hub.hf_hub_download(repository, "model.bin", local_dir=folder))
    except OSError as error:
        raise DoleancesError(
            f"{repository} could not be downloaded from huggingface.co: check the language code and your connection."
        ) from error
