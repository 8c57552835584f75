import ast
import re
from pathlib import Path

import abstractor

SOURCE = Path(abstractor.__file__).parent
STATEMENT = re.compile(r"\b(SELECT|INSERT|DELETE FROM|UPDATE \w+ SET|REPLACE INTO|PRAGMA)\b")


def holds_sql(path):
    return any(
        (isinstance(node, ast.Attribute) and node.attr in ("execute", "executemany", "executescript"))
        or (isinstance(node, ast.Constant) and isinstance(node.value, str) and STATEMENT.search(node.value))
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
    )


def test_sql_stays_in_the_storage_layer():
    folders = {path.relative_to(SOURCE).parts[:2] for path in SOURCE.rglob("*.py") if holds_sql(path)}
    assert folders == {("study", "storage"), ("study", "tables")}
