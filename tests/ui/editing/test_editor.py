import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLabel, QPushButton, QWidget

from abstractor.codebook.loading import load_codebook, parse_codebook
from abstractor.errors import AbstractorError
from abstractor.exchange.codebooks.source import add_field, mean_the_same
from abstractor.exchange.codebooks.wording import differences
from abstractor.learning.reports import Report
from abstractor.similarity.vectors import Vectors
from abstractor.ui.editing.conditions import ValueTestForm
from abstractor.ui.editing.dialog import CodebookEditor, Library
from abstractor.ui.widgets.dialogs import LongMessage, Question

KIDNEY = parse_codebook("""
name: kidney
title: Kidney
recognition: {needs: [kidney], suggests: capsule}
fields:
  - {key: size, label: Size, kind: length, unit: mm, signposts: "[tumor] size"}
  - key: bulk
    label: Bulk
    choices: [{key: small, label: Small, code: 1}, {key: large, label: Large, code: 2}]
derivations:
  - {field: bulk, when: {size: 40..}, value: large}
""")
REPORTS = [Report("one", "Size: 5 mm\nSpan: 5 mm\nNecrosis: Present"), Report("two", "Span: 50 mm\nNecrosis: Absent")]


class Bench:
    def __init__(self, qtbot):
        self.qtbot, self.saved, self.refusal = qtbot, [], ""
        qtbot.addWidget(parent := QWidget())
        self.parent = parent

    def open(self, codebook=KIDNEY):
        known = [KIDNEY, *filter(None, [codebook])]
        library = Library(
            lambda: known, lambda name: [v for v in [KIDNEY, *self.saved] if v.name == name], list, self.keep
        )
        self.editor = CodebookEditor(self.parent, codebook, library, lambda name: REPORTS, Vectors())
        self.editor.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self.editor.show()
        self.form = self.editor.fields.form
        return self.editor

    def keep(self, codebook):
        if self.refusal:
            raise AbstractorError(self.refusal)
        self.saved.append(codebook)

    def type(self, edit, text):
        edit.selectAll()
        self.qtbot.keyClick(edit, Qt.Key.Key_Delete)
        self.qtbot.keyClicks(edit, text)
        self.qtbot.keyClick(edit, Qt.Key.Key_Return)

    def pick(self, picker, key):
        picker.show_key(key)
        picker.activated.emit(picker.currentIndex())

    def wait(self):
        self.qtbot.waitUntil(lambda: not self.editor.is_busy, timeout=30_000)

    def save(self):
        self.editor.save_button.click()
        return self.saved[-1]


@pytest.fixture
def bench(qtbot, theme):
    bench = Bench(qtbot)
    yield bench
    for editor in bench.parent.findChildren(CodebookEditor):
        editor.done(0)


def test_a_codebook_is_made_from_nothing(bench):
    editor = bench.open(None)
    bench.type(editor.title, "Kidney")
    bench.type(editor.fields.adder.edit, "Necrosis")
    for name in ("Present", "Absent"):
        bench.type(bench.form.choices.adder.edit, name)
    bench.type(bench.form.choices.code, "0")
    bench.type(bench.form.choices.synonyms.adder.edit, "viable (all)")
    bench.wait()
    assert [row[:2] for row in editor.preview.table.texts()] == [["one", "Present"], ["two", "Absent"]]
    assert not bench.saved
    saved = bench.save()
    assert (saved.name, saved.version) == ("kidney-2", 1)
    absent = saved.field("necrosis").choices[1]
    assert (absent.code, absent.polarity, absent.answers) == (0, "no", ("viable all",))


def test_new_choices_are_coded_by_their_numbers_and_saved_codes_stay(bench):
    editor = bench.open()
    editor.fields.go_to(1)
    bench.type(bench.form.choices.name, "7")
    bench.type(editor.fields.adder.edit, "Pattern")
    for name in ("Unknown", "1", "4", "6"):
        bench.type(bench.form.choices.adder.edit, name)
    bench.type(bench.form.choices.name, "5")
    saved = bench.save()
    assert [choice.code for choice in saved.field("pattern").choices] == [6, 1, 4, 5]
    assert [choice.code for choice in saved.field("bulk").choices] == [1, 2]


def test_an_export_unit_and_a_repeating_instrument_are_set(bench):
    fields = (f"{{key: {key}, label: Size, kind: length, redcap: {{name: {key}, form: tumour}}}}" for key in "ab")
    bench.open(parse_codebook(f"name: own\ntitle: Own\nredcap_record_id: id\nfields: [{', '.join(fields)}]"))
    bench.pick(bench.form.export_unit, "cm")
    bench.qtbot.keyClick(bench.form.repeats, Qt.Key.Key_Space)
    assert [(each.export_unit, each.redcap.repeats) for each in bench.save().fields] == [("cm", True), ("mm", True)]


def test_the_preview_shows_what_a_signpost_changes(bench):
    editor = bench.open()
    bench.type(bench.form.signposts.adder.edit, "Span")
    bench.wait()
    assert editor.preview.table.texts()[0][:2] == ["two", "50 mm, was empty"]
    assert editor.preview.summary.text() == "2 values in 2 reports; 1 changed; 1 changed in other fields."


def test_looking_through_everything_changes_nothing_and_an_edit_only_itself(bench):
    original = load_codebook("breast-pathology")
    editor = bench.open(original)
    for index in range(len(original.checks)):
        editor.checks.go_to(index)
    for index in range(len(original.fields)):
        editor.fields.go_to(index)
    editor.fields.go_to([field.key for field in original.fields].index("nuclear_score"), 0)
    bench.type(bench.form.choices.name, "Low")
    saved = bench.save()
    assert list(differences(original, saved)) == ["Nuclear score: for Low, changed the name from “Score 1” to “Low”."]
    assert (saved.version, saved.clues) == (original.version + 1, original.clues)


def test_a_problem_is_shown_in_place_and_blocks_saving(bench):
    editor = bench.open()
    editor.fields.go_to(1, 1)
    bench.type(bench.form.choices.code, "1")
    editor.fields.go_to(0)
    editor.save_button.click()
    assert not bench.saved
    assert editor.fields.list.currentItem().text() == "⚠  Bulk"
    assert editor.fields.problem.text().startswith("Large: The code '1' is defined twice.")


def test_what_a_hidden_rule_needs_is_not_lost(bench):
    editor = bench.open()
    bench.pick(bench.form.kind, "date")
    assert bench.form.kind.key == "length"
    editor.fields.remove_button.click()
    editor.fields.go_to(0, 1)
    bench.form.choices.remove_button.click()
    assert "uses this choice" in bench.form.choices.refusal.text()
    saved = bench.save()
    assert (saved.fields, saved.clues) == (KIDNEY.fields[1:], KIDNEY.fields[:1])


def test_a_check_is_built_from_menus(bench):
    checks = bench.open().checks
    bench.type(checks.adder.edit, "Too big for small.")
    assert "Say what the check expects" in checks.problem.text()
    checks.expect.add_button.click()
    bench.type(checks.expect.rows[0].findChild(ValueTestForm).high, "39,5")
    checks.when.add_button.click()
    bench.pick(checks.when.rows[0].layout().itemAt(0).widget(), "bulk")
    checks.when.rows[0].findChild(ValueTestForm).menu.actions()[0].trigger()
    check = bench.save().checks[0]
    assert (check.when["bulk"].options, check.expect["size"].options) == (("small",), ("..39.5",))


def test_an_unused_label_becomes_a_signpost_or_a_field(bench):
    editor = bench.open()
    for labels, step in (
        (["Span", "Necrosis"], lambda: editor.labels.fields_menu.actions()[0].trigger()),
        (["Necrosis"], editor.labels.new_button.click),
    ):
        editor.pages.setCurrentWidget(editor.labels)
        bench.wait()
        assert [row[0] for row in editor.labels.table.texts()] == labels
        step()
    saved = bench.save()
    assert saved.field("size").signposts == ("[tumor] size", "Span")
    assert [choice.polarity for choice in saved.field("necrosis").choices] == ["yes", "no"]


def test_an_earlier_version_is_seen_and_brought_back(bench):
    bench.open()
    bench.type(bench.form.signposts.adder.edit, "Span")
    editor = bench.open(bench.save())
    editor.pages.setCurrentWidget(editor.versions)
    editor.versions.list.setCurrentRow(1)
    assert "Size: added “Span” to the signposts." in editor.versions.changes.toPlainText()
    editor.versions.list.setCurrentRow(2)
    editor.versions.restore_button.click()
    assert mean_the_same(bench.save(), KIDNEY.model_copy(update={"version": 3}))


def test_a_copy_leaves_the_original_its_reports(bench):
    editor = bench.open()
    next(action for action in editor.open_menu.actions() if "copy" in action.text()).trigger()
    saved = bench.save()
    assert (saved.name, saved.fields, saved.recognition.needs) == ("kidney-copy", KIDNEY.fields, ())


def test_work_survives_a_refusal_and_the_escape_key(bench, qtbot):
    editor = bench.open()
    bench.type(bench.form.texts["label"], "<b>Width</b>")
    bench.refusal = "No place for <i>that</i>."
    editor.save_button.click()
    assert editor.problem.text() == bench.refusal
    assert all(
        each.textFormat() == Qt.TextFormat.PlainText for each in editor.findChildren(QLabel) if "<" in each.text()
    )
    qtbot.keyClick(editor, Qt.Key.Key_Escape)
    editor.findChild(Question).reject()
    assert editor.isVisible()
    bench.refusal = ""
    assert bench.save().fields[0].label == "<b>Width</b>"


def test_export_and_import_and_a_bad_file(bench, tmp_path, monkeypatch):
    editor = bench.open()
    bench.type(bench.form.texts["help"], "In one plane.")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "a"), "Excel workbook (*.xlsx)"))
    next(each for each in editor.findChildren(QPushButton) if each.text() == "&Export…").click()
    bench.wait()
    editor = bench.open(None)
    editor.files.import_from([tmp_path / "a.xlsx"])
    bench.wait()
    (tmp_path / "b.csv").write_text("col,num,value\nAccess,one,open")
    editor.files.import_from([tmp_path / "b.csv"])
    bench.wait()
    assert "b.csv, row 2" in editor.findChild(LongMessage).text.toPlainText()
    saved = bench.save()
    assert (saved.name, saved.version, saved.fields[0].help) == ("kidney", 2, "In one plane.")


def test_the_kind_of_report_is_a_setting_and_the_usual_sections_follow_it(bench, qtbot):
    editor = bench.open(None)
    add_field(editor.draft.settings, "Drain size", "length")
    editor.draft.replace(editor.draft.settings)
    qtbot.keyClick(editor.recognition.kind, Qt.Key.Key_End)
    saved = bench.save()
    assert saved.is_operative
    assert [section.key for section in saved.sections if section.historical] == ["indications"]
