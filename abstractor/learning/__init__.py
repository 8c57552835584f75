"""What corrections teach. Nothing here knows of a study or of Qt.

A study keeps its codebooks as they were written, and beside them a list of `lesson.Lesson`s (`model_dump_json`
and `model_validate_json` store one; `lesson.with_lessons` adds to a list). Wherever it extracts, it uses
`applying.apply_lessons(codebook, lessons)`: a codebook with a source of its own, so that caches keyed by source
follow. When the list changes, that codebook's reports are out of date. The editor is given the codebook as written.

Whatever looks over the study takes a `reports.Reports`: a function, called off the main thread, that is given a
codebook's name and yields a `reports.Report` (name, corrected text, decided values by side) for each of its reports.
Given an empty name, it yields the reports that have no type.

    implying.implied_lessons   a correction -> the lessons that would have given its value
    preview.changes            the values that differ between two codebooks, report by report
    thresholds.tuned           decided values -> lessons that move similarity thresholds
    unused_labels              the frequent labels that no field reads
    lesson_file                lessons and OCR fixes, to and from a file for the next study
"""
