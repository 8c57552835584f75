"""Times each export format on a made-up table of 50 fields.

python benchmarks/export.py [ROWS]
"""

import random
import sys
import time
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from abstractor.codebook.model import Choice, Codebook, Field
from abstractor.exchange.export import SUFFIXES, export, export_sheet
from abstractor.exchange.operations import OperationRow, Operations
from abstractor.exchange.records import Cell, ExportOptions, Record, Status, Table
from abstractor.exchange.redcap.forms import make_project
from abstractor.exchange.redcap.records import Records
from abstractor.exchange.redcap_export import write_redcap
from abstractor.exchange.sharing import shared_sheet
from abstractor.exchange.sheets.operations_sheet import operations_sheet, row_keys

CHOICES = tuple(Choice(key=f"c{code}", label=f"Choice {code}", code=code) for code in range(5))
FIELDS = (
    *(Field(key=f"choice_{n}", label="Choice", kind="choice", choices=CHOICES, several=n < 6) for n in range(34)),
    *(Field(key=f"length_{n}", label="Length", kind="length", signed=True, unit="mm") for n in range(6)),
    *(Field(key=f"count_{n}", label="Count", kind="number") for n in range(10)),
)


def made_up_cell(field: Field, decided_at: datetime | None) -> Cell:
    if random.random() < 0.4:  # about as many as real reports leave empty
        return Cell("", Status.ACCEPTED if decided_at else Status.SUGGESTED, decided_at=decided_at)
    value = random.choice(CHOICES).key if field.choices else str(random.randrange(60))
    return Cell(
        value,
        Status.ACCEPTED if decided_at else Status.SUGGESTED,
        suggested=value,
        raw_text=f"Words from the report, variant {random.randrange(50_000)}",
        page=1,
        rule=f"Follows the label {field.key}",
        reviewer="reviewer" if decided_at else "",
        decided_at=decided_at,
    )


def made_up_table(rows: int) -> Table:
    """Half of its rows are reviewed, which gives the most columns."""
    random.seed(1)
    start = datetime(2024, 1, 1, tzinfo=UTC)
    times = (start + timedelta(minutes=row) if row % 2 else None for row in range(rows))
    records = [
        Record(f"{row:05}-path", {field.key: made_up_cell(field, decided_at) for field in FIELDS})
        for row, decided_at in enumerate(times)
    ]
    return Table(Codebook(name="benchmark", title="Benchmark", fields=FIELDS), records)


if __name__ == "__main__":
    table = made_up_table(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
    rows = [
        OperationRow(f"{at:05}", f"9{at:06}", "2024-03-14", 1, "left", 1, {table.codebook.name: record})
        for at, record in enumerate(table.records)
    ]
    joined, options = Operations([table.codebook], rows, []), ExportOptions()
    writers = {f"reports{suffix}": partial(export, [table]) for suffix in SUFFIXES} | {
        "operations.csv": lambda path: export_sheet(
            *operations_sheet(joined, row_keys(rows), "o", options), path, options
        ),
        "redcap.csv": lambda path: write_redcap(
            Records(make_project(joined.codebooks, {}), rows, False, {}), path, options
        ),
        "sharing.csv": lambda path: export_sheet(*shared_sheet(joined, options), path, options),
    }
    with TemporaryDirectory() as folder:
        for name, write in writers.items():
            started, cpu = time.perf_counter(), time.process_time()
            path = write(Path(folder, name))[0]
            seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
            print(f"{name:15}{seconds:6.1f} s ({cpu:.1f} s of CPU) {path.stat().st_size / 1e6:6.1f} MB")
