"""The tables of a study, which `docs/study-format.md` describes. `formats/N-*.sql` lead from format N - 1 to N."""

from importlib.resources import files

APPLICATION_ID = int.from_bytes(b"ABSR")
FORMAT_VERSION = 3
# By report. The next look at one makes its rows again.
CACHES = ("analyses", "row_values", "search_texts", "report_headers", "disputed_values")


def upgrade_script(version: int, target: int = FORMAT_VERSION) -> str:
    """Brings a study of that format up to date, all or nothing. An empty file has format 0."""
    scripts = sorted((files("abstractor.study.storage") / "formats").iterdir(), key=lambda script: script.name)
    steps = [
        script.read_text(encoding="utf-8")
        for later in range(version + 1, target + 1)
        for script in scripts
        if script.name.startswith(f"{later}-")
    ]
    stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {target};"
    return "\n".join(["BEGIN;", stamp, *steps, "COMMIT;"])
