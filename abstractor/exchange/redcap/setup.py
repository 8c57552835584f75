"""The steps that a person takes in REDCap to import an export."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from abstractor.exchange.redcap.forms import OPERATION, PATIENT, SETUP_TITLE
from abstractor.exchange.redcap.records import Instance, Records


def setup_text(
    records: Records,
    name: str,
    dictionary: str,
    clearing: Sequence[str],
    gone: Collection[Instance],
    made_up: Collection[str],
) -> str:
    steps = [*_preparations(records, dictionary), *_imports(name, clearing)]
    if gone:
        steps.append(
            _step(
                "Delete by hand any of these instances that REDCap still has, for an import deletes nothing.",
                "Earlier exports had them, but their reports have since been relinked or are in no row.",
            )
            + _items(map(str, sorted(gone)))
        )
    if made_up and any(form.is_imported for form in records.project.forms):
        cause = "Abstractor made these study ids up, so the import would add new records to the project."
        remedy = "If it has these patients already, give the study a cohort list with its record ids, and export again."
        steps.insert(0, _step(cause, remedy) + _items(sorted(made_up)))
    return f"{SETUP_TITLE}\n\n" + "".join(f"{number}. {step}" for number, step in enumerate(steps, 1))


def _preparations(records: Records, dictionary: str) -> Iterator[str]:
    project = records.project
    new = [project.added[name] for name in (PATIENT, OPERATION) if project.added]
    new += [form.name for form in project.forms if not form.is_imported]
    if not any(form.is_imported for form in project.forms):
        yield _step(
            f"Project Setup, Data Dictionary: upload {dictionary}, the first time and whenever the codebooks change.",
            "It replaces all of a project's instruments. For a project that has others, add its rows to that "
            "project's dictionary.",
        )
    else:
        keep = f"Keep the project's own data dictionary. Do not upload {dictionary}, which only describes this export."
        add = "The project lacks these instruments, so copy their rows from it into the project's dictionary, once."
        yield _step(keep, add) + _items(new) if new else _step(keep)
    if records.repeating:
        yield _step("Project Setup, Repeating instruments: these must repeat.") + _items(records.repeating)
    yield _step(
        "Project Setup, Additional customizations, Missing Data Codes: add any of these that it lacks."
    ) + _items(f"{code}, {reason.capitalize()}" for reason, code in project.missing_codes.items())


def _imports(name: str, clearing: Sequence[str]) -> Iterator[str]:
    yield _step(
        f"Data Import Tool: upload {name}, and let it ignore blank values. Each row goes to the instance that it had.",
        "Do not open and save it in Excel first, which would strip leading zeros and change dates.",
    )
    if clearing:
        yield _step(
            "Data Import Tool: upload each of these too, and for them choose to overwrite data with blank values.",
            "They clear the values and missing-data codes that earlier exports had and this one lacks, and no others.",
        ) + _items(clearing)


def _step(first: str, *more: str) -> str:
    return "\n   ".join([first, *more]) + "\n"


def _items(items: Iterable[str]) -> str:
    return "".join(f"     {item}\n" for item in items)
