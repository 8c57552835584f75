"""Knowing a folder that a service copies to its servers and to other computers."""

import os
import re
from contextlib import suppress
from pathlib import Path

_BY_NAME = {  # of the folder at the top of what each copies
    "OneDrive": r"OneDrive( ?-.*|\(.*\))?",
    "Dropbox": r"(.* )?Dropbox( \(.*\)|-.*)?",
    "Google Drive": r"Google ?Drive([- ].*)?|My Drive( \(.*\))?|Shared drives|google-drive:.*",
    "iCloud": r"iCloud ?Drive(-.*)?|Mobile Documents",
    "Box": r"Box( Sync| Drive|-Box)",
    "Nextcloud": r"Nextcloud\d*(-.*)?",
    "ownCloud": r"ownCloud\d*(-.*)?",
    "Seafile": r"Seafile|SeaDrive(-.*)?|seadrive_root",
    "pCloud": r"pCloud ?Drive",
    "Proton Drive": r"Proton ?Drive(-.*)?",
    "Synology Drive": r"SynologyDrive(-.*)?",
    "Tresorit": r"Tresorit( Drive)?",
    "MEGA": r"MEGAsync",
}
_BY_MARKER = {  # which it keeps in that folder, whatever its name
    "Dropbox": (".dropbox.cache",),
    "Google Drive": (".tmp.drivedownload", ".tmp.driveupload", ".shortcut-targets-by-id"),
    "OneDrive": (".849C9593-D756-4E56-8D6E-42412F2A707B",),
    "Nextcloud": (".nextcloudsync.log",),
    "ownCloud": (".owncloudsync.log",),
    "Nextcloud or ownCloud": (".sync_*.db", "._sync_*.db"),
    "Syncthing": (".stfolder",),
}
_ONEDRIVE_VARIABLES = ("OneDrive", "OneDriveCommercial", "OneDriveConsumer")
_CLOUD_ATTRIBUTES = 0x80000 | 0x100000 | 0x400000  # Windows: pinned, unpinned, fetched when read
_ICLOUD = "Library/Mobile Documents/com~apple~CloudDocs"
_UNKNOWN = "a cloud service"


def synchronising_notice(study: Path) -> str:
    """For a study that is about to be made. Empty if its folder is not known to be synchronised."""
    folders = (
        *study.resolve().parents,
        *Path(os.path.normpath(study.absolute())).parents,
    )  # a link may lead in, or out
    if not (service := next(filter(None, map(_service, folders)), "")):
        return ""
    return (
        f"{study.name} would be in a folder that {service} synchronises. Patients' reports would be copied off this "
        "computer, an erasure would not reach the copies, and work from two computers could be lost. "
        "Use a folder on this computer or on the hospital's share."
    )


def _service(folder: Path) -> str:
    home = Path.home()
    for service, name in _BY_NAME.items():
        if re.fullmatch(name, folder.name, re.IGNORECASE):
            return service
    if any(folder == Path(os.environ[name]) for name in _ONEDRIVE_VARIABLES if os.environ.get(name)):
        return "OneDrive"
    if folder.parent == home and folder.name in ("Box", "MEGA"):  # elsewhere it may be a box of slides
        return folder.name
    with suppress(OSError):
        if (
            folder.parent == home
            and folder.name in ("Desktop", "Documents")
            and (home / _ICLOUD / folder.name).exists()
        ):
            return "iCloud"
        for service, markers in _BY_MARKER.items():
            if any(any(folder.glob(marker)) for marker in markers):
                return service
        if (folder / ".dropbox").is_file():  # as a folder, it holds the program's settings
            return "Dropbox"
        if getattr(folder.stat(), "st_file_attributes", 0) & _CLOUD_ATTRIBUTES:
            return _UNKNOWN
    return _UNKNOWN if folder.parts[-2:] == ("Library", "CloudStorage") else ""
