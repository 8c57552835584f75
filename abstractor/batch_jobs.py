"""`extract` and `read`: files in, files out, with no study."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from abstractor.codebook.loading import bundled_codebooks
from abstractor.codebook.model import Codebook
from abstractor.errors import AbstractorError
from abstractor.exchange.concept_export import CONCEPT_EXPORTS, check_name, concept_paths, kind_by_name
from abstractor.exchange.destination import ExportError, check_writable
from abstractor.exchange.export import check_destination, export
from abstractor.exchange.graph_file import with_concepts
from abstractor.exchange.records import ExportOptions, Record, Table
from abstractor.exchange.replacing import check_not_inputs, check_replaceable, refusal
from abstractor.exchange.stamps import stamp
from abstractor.exchange.text_files import is_changed, may_replace
from abstractor.extraction.extract import Extractor
from abstractor.extraction.judging.weights import STANDARD, Marking
from abstractor.extraction.recognition import recognise
from abstractor.linking.headers.header import Header
from abstractor.linking.headers.mixed_files import doubt_of_file
from abstractor.linking.headers.regions import read_regions
from abstractor.pipeline import has_lost_page, suggest, suggested_cell
from abstractor.reading.batch import FailedFile, Progress, read_files
from abstractor.reading.correction import Corrector
from abstractor.reading.finding import find_files
from abstractor.reading.layers import CorrectedText
from abstractor.reasons import Reason, Why
from abstractor.similarity.store import load_vectors
from abstractor.system.files import replacing, storable


@dataclass
class Job:
    """A bad file or page is passed to `on_problem`, and the others go on."""

    paths: Sequence[Path]
    on_progress: Callable[[Progress], object]
    on_problem: Callable[[str], object]
    failed: bool = field(default=False, init=False)

    def extract(
        self,
        codebook: Codebook,
        output: Path,
        options: ExportOptions,
        kind: str | None = None,
        marking: Marking = STANDARD,
    ) -> None:
        """Without a `kind`, the output's name says what to write."""
        if (kind := kind or kind_by_name(output)) in CONCEPT_EXPORTS:
            check_name(kind, output)
            with_concepts([Table(codebook, [])])  # refuses now what would be refused after the long run
            outputs = concept_paths(kind, [codebook], output)
        else:
            check_destination(output)
            outputs = [output]
        places = {path.parent.resolve() / path.name for path in outputs}  # an earlier run's may lie among the reports
        files = [file for file in self._files() if file.parent.resolve() / file.name not in places]
        options = replace(options, inputs=(*options.inputs, *self.paths, *files))
        check_replaceable(outputs, options)
        names = report_names(files)
        extractor = Extractor(codebook, load_vectors(), marking)
        records: dict[Path, list[Record]] = {}
        for path, text in self._texts(list(names), Corrector(codebook.words())):
            if mixed := doubt_of_file(headers := read_regions(text)):
                self.on_problem(f"{path}: {mixed}")
            records[path] = [
                Record(names[path], {key: suggested_cell(found, text) for key, found in row.suggestions.items()})
                for row in suggest(
                    extractor, text, mixed or _doubt_of_type(text, headers[0], codebook), headers=headers
                )
            ]
        if not records:
            raise AbstractorError(f"No file could be read, so {output.name} was not written.")
        table = Table(codebook, [record for path in names for record in records.get(path, [])])
        CONCEPT_EXPORTS.get(kind, export)([table], output, options)

    def read(self, folder: Path, overwrite: bool = False) -> None:
        files = self._files()
        given = {path.resolve() for path in self.paths}
        if not any(path.is_relative_to(folder.resolve()) for path in given):
            files = [file for file in files if not file.resolve().is_relative_to(folder.resolve())]  # an earlier run's
        targets = {path: folder / f"{name}.txt" for path, name in report_names(files).items()}
        check_not_inputs(targets.values(), files)
        for target in filter(Path.exists, targets.values()):
            check_writable(target)
            if not overwrite and is_changed(target):
                raise ExportError(refusal([target]))
        english = [codebook for codebook in bundled_codebooks() if not codebook.language.also]
        corrector = Corrector(word for codebook in english for word in codebook.words())
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for path, text in self._texts(files, corrector):
                if overwrite or may_replace(targets[path], text.text):
                    targets[path].parent.mkdir(parents=True, exist_ok=True)
                    with replacing(targets[path]) as file:
                        file.write(text.text.encode())
                    stamp(targets[path])
                else:
                    self.failed = True
                    self.on_problem(refusal([targets[path]]))
        except OSError as error:
            raise AbstractorError(f"Cannot write to {folder}: {error.strerror}. Choose another folder.") from error

    def _files(self) -> list[Path]:
        if files := find_files(self.paths):
            return files
        raise AbstractorError(f"There are no files in {', '.join(map(str, self.paths))}.")

    def _texts(self, files: Sequence[Path], corrector: Corrector) -> Iterator[tuple[Path, CorrectedText]]:
        for result in read_files(files, on_progress=self.on_progress):
            if isinstance(result, FailedFile):
                self.failed = True
                self.on_problem(f"{result.path}: {result.error.cause}")
                continue
            text = CorrectedText(result.pages, corrector.correct(result.pages))
            self.failed |= has_lost_page(text)
            for problem in text.problems:
                self.on_problem(f"{result.path}: {problem}")
            yield result.path, text


def _doubt_of_type(text: CorrectedText, header: Header, codebook: Codebook) -> Reason | None:
    """One codebook reads every file here, so a report of another type would give values that look sure."""
    if header.kind == "other" and codebook.report_kind:
        return Why.NO_REPORT()
    fits = not codebook.recognition.needs or recognise(text.text, [codebook])
    other = None if fits else recognise(text.text, bundled_codebooks())
    return Why.OTHER_TYPE(other.title) if other else None


def report_names(files: Sequence[Path]) -> dict[Path, str]:
    """Each file's stem, with as many of its folders as tell it from the others, and last of all its suffix."""
    parts = {file: (*file.resolve().parent.parts[1:], file.stem) for file in files}
    depths = dict.fromkeys(files, 1)
    same_names = Counter(tuple(part.casefold() for part in own) for own in parts.values())
    for file, own in parts.items():
        if same_names[tuple(part.casefold() for part in own)] > 1:
            parts[file] = (*own[:-1], file.name)
    while True:
        names = {file: "/".join(parts[file][-depths[file] :]) for file in files}
        uses = Counter(name.casefold() for name in names.values())
        clashing = [file for file in files if uses[names[file].casefold()] > 1 and depths[file] < len(parts[file])]
        if not clashing:
            return {file: storable(name) for file, name in names.items()}
        for file in clashing:
            depths[file] += 1
