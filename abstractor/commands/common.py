"""What the commands on a study share."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from getpass import getuser
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from abstractor.study.batches import Watcher
    from abstractor.study.study import Study


@contextmanager
def opened_study(path: Path, create: bool = False) -> Iterator["Study"]:
    """With `create`, a missing study is made."""
    from abstractor.similarity.loading import load_vectors
    from abstractor.study.study import Study

    with closing((Study.create if create and not path.exists() else Study)(path, getuser(), load_vectors())) as study:
        yield study


@contextmanager
def watching(doing: str) -> Iterator["Watcher"]:
    """Shows a batch's progress on standard error."""
    from tqdm import tqdm

    from abstractor.study.batches import Watcher

    with tqdm(desc=doing, delay=0.2) as bar:

        def show(done: int, total: int, fraction: float) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield Watcher(on_progress=show)
