"""A list of terms to link keywords to, from a spreadsheet, a CSV file or plain lines."""

import re
from collections.abc import Sequence
from pathlib import Path

from abstractor.codebook.loading import MOST_BYTES
from abstractor.codebook.model import Codebook
from abstractor.codebook.values import text_value
from abstractor.errors import AbstractorError
from abstractor.exchange.codebooks.source import codebook_of, settings_of
from abstractor.tables import Table, find_headings, load_tables, plain_heading

MOST_TERMS = 30_000
_HEADINGS = {
    "name": r"(preferred|concept|descriptor)?(name|term|label)s?|preflabel|display|description|title",
    "identifier": r"\w*(id|identifier|code|iri|uri|ui)",
    "synonyms": r"synonyms?|altlabel|entryterms?|aliases",
}


class VocabularyError(AbstractorError):
    pass


def read_vocabulary(path: Path) -> dict[str, str]:
    """From each identifier to its names, parted by bars. A term without an identifier is its own."""
    tables = load_tables(path)
    headed = [found for table in tables if (found := _headed_rows(table))]
    if headed:
        rows = max(headed, key=lambda found: found[0])[1]
    elif lists := [table for table in tables if _is_plain_list(table, tables)]:
        rows = [{"name": row[0]} for row in lists[0].rows if row]
    else:
        raise VocabularyError(
            f"{path.name} has no column headed Name or Term. Add that heading, and Code or ID over the identifiers."
        )
    terms: dict[str, list[str]] = {}
    for row in rows:
        if name := text_value(row.get("name", "")):
            synonyms = filter(None, map(text_value, re.split(r"[|;\n]", row.get("synonyms", ""))))
            terms.setdefault(text_value(row.get("identifier", "")) or name, []).extend((name, *synonyms))
    if not terms:
        raise VocabularyError(f"{path.name} holds no terms. Give each a row of its own.")
    if len(terms) > MOST_TERMS:
        raise VocabularyError(f"{path.name} has {len(terms):,} terms. Keep the {MOST_TERMS:,} or fewer that you need.")
    return {identifier: "|".join(dict.fromkeys(names)) for identifier, names in terms.items()}


def with_vocabulary(codebook: Codebook, terms: dict[str, str]) -> Codebook:
    """Its next version. The terms take the place of any earlier ones."""
    changed = codebook_of(settings_of(codebook) | {"version": str(codebook.version + 1), "keyword_vocabulary": terms})
    if len(changed.source.encode()) > MOST_BYTES:
        raise VocabularyError(f"A codebook may have {MOST_BYTES:,} bytes. Load fewer terms or synonyms.")
    return changed


def _headed_rows(table: Table) -> tuple[int, list[dict[str, str]]] | None:
    """How many columns were recognised, and the rows under them."""
    if (at := find_headings(table.rows, lambda row: "name" in _columns(row))) is None:
        return None
    headings = table.rows[at]
    columns, rows = _columns(headings), [row for row in table.rows[at + 1 :] if row != headings]
    is_cut = any(any(row[len(headings) :]) for row in rows)  # by a separator that belongs to the names
    named = [{role: row[column] for role, column in columns.items() if column < len(row)} for row in rows]
    return 2 * len(columns) - is_cut, named


def _columns(headings: Sequence[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, heading in enumerate(map(plain_heading, headings)):
        if role := next((role for role, form in _HEADINGS.items() if re.fullmatch(form, heading)), None):
            columns.setdefault(role, column)
    return columns


def _is_plain_list(table: Table, readings: Sequence[Table]) -> bool:
    """One term a line. Where another separator parts every line, they are columns without headings."""
    if any(table.name == other.name and all(len(row) > 1 for row in other.rows if any(row)) for other in readings):
        return False
    return all(not any(row[1:]) for row in table.rows)
