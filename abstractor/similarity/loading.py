"""The vectors that this machine has."""

from abstractor.errors import AbstractorError
from abstractor.similarity.entities import EntityFinder, has_scispacy
from abstractor.similarity.store import StoredVectors, entities_folder, installed_files
from abstractor.similarity.vectors import Vectors


class DamagedModelError(AbstractorError):
    pass


def load_vectors() -> Vectors:
    """The installed model's vectors, or character n-grams where there is none."""
    files = installed_files()
    if not files:
        return Vectors()
    folder = entities_folder(files[0].stem)
    entities = EntityFinder(folder) if folder.is_dir() and has_scispacy() else None
    try:
        return Vectors(files[0].stem + (", with entities" if entities else ""), StoredVectors(files[0]), entities)
    except (OSError, EOFError, ValueError, IndexError) as error:
        raise DamagedModelError(
            f"The vectors in {files[0]} cannot be read. Run `abstractor models install` again, or delete that file."
        ) from error
