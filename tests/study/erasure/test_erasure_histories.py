"""Whatever was done to a study before, an erasure leaves nothing of the patient and takes nothing from the others."""

import csv
import random
import re
import unicodedata
import zlib
from contextlib import suppress
from pathlib import PurePath

import pytest

from abstractor.errors import AbstractorError
from abstractor.learning.lesson import Lesson
from abstractor.linking.cohort import Member
from abstractor.linking.model import Decide, Join, Patient, SetAside, Setting
from abstractor.reading.page import Page
from abstractor.study.batches import Watcher, bring_up_to_date
from abstractor.study.erasure.erase import erase
from abstractor.study.erasure.plan import people, plan_erasure
from abstractor.study.importing.unattended import import_reports
from abstractor.study.made_backups import back_up
from abstractor.study.patients.answers import accept_splits, apply_changes
from abstractor.study.patients.links import keep_cohort, link_study
from abstractor.study.patients.operation_rows import gather_operations
from abstractor.study.storage import compacting
from abstractor.study.storage.backups import automatic_backups, backups_left, keep_automatic_backup

NAME, NUMBER = "Quillfeather, Zénobia", "7001111"
TRACES = re.compile(r"quillf|nobia|wickersham|700.?1111|9330777|S24-55012|1951.?03.?02|xylophone", re.IGNORECASE)
SPELLINGS = (
    "Quillfeather", "QUILLFEATHER_ZENOBIA", "ZenobiaQuillfeather", "zquillfeather", "QuillfeatherZ 700-1111",
    "MRN0007001111", unicodedata.normalize("NFD", "Zénobia Q"), "S24-55012",
)  # fmt: skip


def report(name, number, more=""):
    return (
        f"SURGICAL PATHOLOGY REPORT\nPatient: {name}\nMRN: {number}\n{more}Date of surgery: 2024-03-14\n"
        "FINAL DIAGNOSIS\nLeft breast, lumpectomy: invasive ductal carcinoma.\nTumour size: 22 mm\n"
    )


HERS = report(NAME, NUMBER, "DOB: 1951-03-02\nAccession: S24-55012\n") + "A xylophone.\n"


def erase_number(study, number=NUMBER, **options):
    bring_up_to_date(study, Watcher())
    linking = link_study(study)
    person = next(each for each in people(linking) if each.record_number == number)
    plan = plan_erasure(study, linking, person)
    return erase(study, plan, plan.theirs, **options)


def traces(study, wanted=TRACES):
    """In the bytes of every file beside the study, and in every stored value, unpacked."""
    found = [file.read_bytes() for file in study.path.parent.rglob("*") if file.is_file()]
    with study.database.transaction() as db:
        assert not db.execute("PRAGMA foreign_key_check").fetchall()
        for (table,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall():
            for value in (value for row in db.execute(f"SELECT * FROM {table}") for value in row):
                with suppress(zlib.error, TypeError):
                    value = zlib.decompress(value)
                found.append(f"{table} {value}".encode())
    texts = [each.decode(errors="replace") for each in found]
    return [(text[:20], text[max(at.start() - 20, 0) : at.end() + 20]) for text in texts if (at := wanted.search(text))]


class History:
    """Each public method is something that may have happened."""

    def __init__(self, study, codebook, outside, seed):
        self._study, self._codebook, self._outside, self._random = study, codebook, outside, random.Random(seed)
        self._hers, self._his = self._add("a.txt", HERS), self._add("b.txt", report("Oakhollow, Bram", 8552364))

    def _add(self, path, *texts):
        content = f"{self._random.random()}{texts}".encode()
        return self._study.add_report(PurePath(path), content, list(map(Page, texts)), self._codebook).report_id

    def _her(self):
        return self._random.choice(SPELLINGS)

    def _link(self):
        gather_operations(self._study, Watcher())

    def _his_row(self):
        review = self._study.review(self._his)
        return review, review.rows[0].id

    def removed_report_with_her_other_number(self):
        removed = self._add("old.txt", f"Wickersham\n{report(NAME, 9330777)}")
        apply_changes(self._study, [Setting("date order WICKERSHAM", "day first")])
        self._link()
        self._study.remove([removed])

    def relinked_report_under_her_former_name(self):
        former = self._add("former.txt", report("Wickersham, Zénobia", 9330777))
        self._add("Wickersham/c.txt", report("Fernside, Ada", 9120457))
        self._link()
        patient = link_study(self._study).patients[self._hers]
        apply_changes(self._study, [Decide(former, patient)])

    def others_in_her_folder(self):
        for folder in (self._her(), "elsewhere", f"{self._her()} 1951-03-02/2024/scans/op"):
            self._add(f"/scans/{folder}/b.txt", report("Marsh, Ivo", 6240031))

    def another_named_for_her(self):
        self._add(f"after {self._her()}.txt", report("Tern, Una", 5118820))

    def failed_imports(self):
        self._study.note_failure(PurePath(f"/{self._her()}/2024/scans/op/1.pdf"), "it is empty")
        self._study.note_failure(PurePath("/mail.pdf"), f"its attachment {self._her()}.pdf is damaged")
        self._study.note_import([PurePath(f"/scans/{self._her()}")], is_over=False)

    def note_on_his(self):
        self._study.leave_note(*self._his_row(), "er", f"Not the slide of\n{self._her()}")

    def typed_into_his(self):
        self._study.decide(*self._his_row(), "tumour_size_mm", NUMBER, why=f"as for {self._her()}")
        review, _ = self._his_row()
        self._study.edit_text(review, f"{review.text.text}See {self._her()}")
        if self._random.random() < 0.5:
            self._study.undo()

    def his_was_hers_for_a_while(self):
        before = link_study(self._study).patients[self._his]
        for patient in (Patient("Quillfeather-1", "0007001111"), before):
            apply_changes(self._study, [Decide(self._his, patient)])
            self._link()

    def split_file(self):
        self._add(f"{self._her()} and Lark.txt", *self._random.sample([HERS + "Two.", report("Lark, Odo", 4407719)], 2))
        accept_splits(self._study)

    def split_page(self):
        self._add("sheet.txt", "\n".join(self._random.sample([HERS + "Three.", report("Wren, Isa", 2290635)], 2)))
        accept_splits(self._study)

    def joined_and_set_aside(self):
        apply_changes(self._study, [Join(self._add("more.txt", "ADDENDUM\nA xylophone."), self._hers)])
        apply_changes(self._study, [SetAside(self._add("copy.txt", HERS))])

    def spreadsheet_row_with_her_number(self):
        with (self._outside / f"{self._her()}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([["MRN", "Report text"], [NUMBER, report("Pike, Eda", 3318204)]])
        (row,) = import_reports(self._study, [self._outside / PurePath(file.name).name], Watcher()).report_ids
        apply_changes(self._study, [Decide(row, Patient("", "3318204"))])

    def taught_her_name(self):
        words = f"Size for {self._her()}"
        self._study.keep_lessons([Lesson(kind="signpost", codebook=self._codebook.name, field="er", words=words)])

    def backups(self):
        keep_automatic_backup(self._study.path, "before restoring")
        back_up(self._study, self._outside / f"before erasing {self._her()}.abstractor-backup")


EVENTS = [name for name in vars(History) if not name.startswith("_")]


@pytest.mark.parametrize("seed", range(6))
def test_nothing_is_left_after_any_history(study, pathology, tmp_path_factory, seed):
    history = History(study, pathology, tmp_path_factory.mktemp("outside"), seed)
    if seed % 2:
        keep_cohort(study, [Member("S-041", NUMBER, ()), Member("S-042", "8552364", ())])
    for event in random.Random(seed).sample(EVENTS, len(EVENTS) if seed < 2 else 7):
        getattr(history, event)()
    bring_up_to_date(study, Watcher())
    others = {each: patient for each, patient in link_study(study).patients.items() if patient.record_number != NUMBER}

    assert erase_number(study) == []

    assert traces(study) == []
    bring_up_to_date(study, Watcher())
    assert link_study(study).patients == others
    assert traces(study) == []


def test_a_removed_report_leaves_no_number_and_one_that_is_set_aside_keeps_its_id(study, add, reopen):
    hers, his = add(HERS, "a.txt").report_id, add(report("Oakhollow, Bram", 8552364), "b.txt").report_id
    gather_operations(study, Watcher())
    apply_changes(study, [SetAside(his)])
    study.remove([hers])
    study.undo()
    bring_up_to_date(study, Watcher())
    assert link_study(study).patients == {his: Patient("P0002", "8552364")}
    assert traces(reopen(study)) == []


@pytest.mark.parametrize("name", ["Link, Grace", "Left, Ductal", "Brown, Daniel", "Paget, Accept", "Li, Na"])
def test_a_name_that_is_also_a_word_takes_nothing_from_the_others(study, add, name):
    add(report(name, NUMBER), "a.txt")
    his = add(report("Oakhollow, Daniela", f"A{NUMBER}5") + "Tan-brown tissue.", "Daniela.txt")
    his = study.leave_note(his, his.rows[0].id, "er", "Brown tissue, no Paget; left by the link")
    his = study.accept_in_bulk(his, his.rows[0].id, with_critical=True)
    erase_number(study)
    after = study.review(his.report_id)
    assert (after.name, after.rows) == (his.name, his.rows)


def test_a_name_goes_from_paths_though_other_patients_share_each_word(study, add):
    add(report("Smith, John", NUMBER), "a.txt")
    add(report("Smith, Mary", 8552364), "Smith_John/Smith Mary.txt")
    add(report("Doe, John", 9120457), "JohnSmith/John Doe.txt")
    erase_number(study)
    with study.database.transaction() as db:
        paths = [PurePath(path).parts for (path,) in db.execute("SELECT path FROM files")]
    assert paths == [("erased", "Smith Mary.txt"), ("erased", "John Doe.txt")]


def test_a_report_that_was_set_aside_is_named_if_it_mentions_them(study, add):
    add(HERS, "a.txt")
    his = add(report("Oakhollow, Bram", 8552364) + "Sister: Zenobia Quillfeather", "his.txt")
    apply_changes(study, [SetAside(his.report_id)])
    assert erase_number(study) == ["his"]


def test_a_namesake_under_another_number_is_named_and_keeps_their_folder(study, add):
    add(HERS, "a.txt")
    add(report(NAME, 9330777) + "Another.", "Quillfeather/namesake.txt")
    assert erase_number(study) == ["namesake"]
    assert traces(study, re.compile("Quillfeather.{1,2}namesake"))


@pytest.mark.parametrize(
    ("name", "folder"),
    [
        ("Müller, Jörg", "MUELLER_JOERG"),
        ("MULLER, JORG", "Müller Jörg"),
        ("Weiß, Anke", "Weiss, Anke"),
        ("O'Brannigan, Mary-Lou", "OBrannigan_MaryLou"),
        ("Wu, Li", "WuLi"),
        ("Baker, Rose", "baker"),
    ],
)
def test_a_folder_is_known_however_it_spells_the_name(study, add, name, folder):
    add(report(name, NUMBER), "a.txt")
    add(report("Oakhollow, Bram", 8552364), f"{folder}/his.txt")
    erase_number(study)
    with study.database.transaction() as db:
        ((path,),) = db.execute("SELECT path FROM files")
    assert re.fullmatch(r"(erased[\W_]*)+his.txt", path)


def test_automatic_backups_stay_only_if_asked(study, add):
    add(HERS)
    backup = keep_automatic_backup(study.path, "before upgrading")
    erase_number(study, keep_backups=True)
    assert backups_left(study.path) == [backup]


def test_backups_under_a_former_name_of_the_study_are_pointed_out(study):
    folder = keep_automatic_backup(study.path, "before upgrading").parent
    former = folder.rename(folder.with_name("Old.abstractor-backups"))
    assert backups_left(study.path) == [former]


def test_automatic_backups_go_at_the_next_opening_after_a_crash(study, add, reopen, monkeypatch):
    def crash(_):
        raise AbstractorError("killed")

    add(HERS)
    keep_automatic_backup(study.path, "before upgrading")
    with monkeypatch.context() as patch, pytest.raises(AbstractorError, match="killed"):
        patch.setattr(compacting, "delete_automatic_backups", crash)
        erase_number(study)
    assert automatic_backups(study.path)
    assert traces(reopen(study)) == []
