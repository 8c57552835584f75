from itertools import count
from zipfile import ZipFile

import openpyxl
import pytest

from abstractor.exchange.operations import OperationRow, Operations
from abstractor.exchange.registry.mapping import ColumnMapping
from abstractor.exchange.registry.opening import open_registry
from abstractor.exchange.registry.plan import plan_merge


@pytest.fixture
def operation(record):
    instances = count(1)

    def make(study_id, date="2024-03-05", side="left", mrn="", **values):
        cell = values.pop("side_cell", side)
        return OperationRow(study_id, mrn, date, 1, side, next(instances), {"pathology": record(side=cell, **values)})

    return make


@pytest.fixture
def workbook(tmp_path):
    """Saves rows as a registry, after `finish` has had the sheet."""

    def make(*rows, finish=lambda sheet: None, name="registry.xlsx"):
        book = openpyxl.Workbook()
        book.active.title = "Cases"
        for row in rows:
            book.active.append(row)
        finish(book.active)
        book.save(tmp_path / name)
        return tmp_path / name

    return make


@pytest.fixture
def opened(codebook):
    def open_(path, *rows, after=None):
        remembered = [ColumnMapping(sheet=after.grid.name, links=after.links)] if after else []
        made_up = frozenset(row.study_id for row in rows if row.study_id.startswith("P000"))
        return open_registry(path, Operations([codebook], list(rows), [], made_up), remembered)

    return open_


@pytest.fixture
def planned(opened):
    """With the proposed mapping, but for the `settings` given by heading."""

    def plan(path, *rows, settings=None, **options):
        registry = opened(path, *rows)
        registry.links[:] = [link.model_copy(update=(settings or {}).get(link.heading, {})) for link in registry.links]
        return plan_merge(registry, registry.links, **options)

    return plan


@pytest.fixture
def written(opened, tmp_path):
    """Writes a plan's copy, and checks that merging into that copy would add nothing."""

    def write(plan):
        registry = plan.registry
        copy = tmp_path / f"copy of {registry.grid.book.path.name}"
        plan.write(copy)
        assert registry.grid.book.path.read_bytes() == registry.grid.book.data
        again = opened(copy, *registry.operations.rows, after=registry)
        assert again.is_confirmed
        second = plan_merge(again, again.links)
        assert not second.entries()
        assert len(second.conflicts) <= len(plan.conflicts) - len(plan.replaced)
        return copy

    return write


@pytest.fixture
def rows_of():
    return lambda path: [list(row) for row in openpyxl.load_workbook(path)["Cases"].values]


@pytest.fixture
def parts_of():
    def read(path):
        with ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    return read


@pytest.fixture
def patch(parts_of):
    """Changes a workbook's XML, for what only Excel writes."""

    def change(path, part, *replacements, **added):
        parts = parts_of(path)
        for old, new in replacements:
            assert old.encode() in parts[part], old
            parts[part] = parts[part].replace(old.encode(), new.encode())
        with ZipFile(path, "w") as archive:
            for name, data in (parts | added).items():
                archive.writestr(name, data)

    return change
