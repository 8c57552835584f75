"""The newer bundled versions of a study's codebooks. Taking one is `Study.set_codebook`, so undo takes it back."""

from abstractor.codebook.loading import bundled_names, load_codebook
from abstractor.exchange.codebooks.updating import Update, update_of
from abstractor.study.storage.settings import keep_setting, setting
from abstractor.study.study import Study
from abstractor.study.tables import codebooks


def codebook_updates(study: Study) -> list[Update]:
    """Those that were declined too."""
    updates = []
    for in_use in study.codebooks():
        if in_use.name in bundled_names() and (versions := study.codebook_versions(in_use.name)):
            earlier = [*versions, *study.database.run(codebooks.edited_from, in_use)]
            version = max(each.version for each in versions) + 1
            updates.append(update_of(in_use, load_codebook(in_use.name), earlier, version))
    return [update for update in updates if update]


def decline(study: Study, update: Update) -> None:
    """Only this one: the next bundled version is offered again."""
    study.database.run(keep_setting, _declined(update), update.plain.bundled)


def is_declined(study: Study, update: Update) -> bool:
    return study.database.run(setting, _declined(update)) == update.plain.bundled


def _declined(update: Update) -> str:
    return f"declined codebook {update.in_use.name}"
