import sys

import pytest

from abstractor.study.storage.synchronised import synchronising_notice


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    return tmp_path


@pytest.mark.parametrize(
    ("folder", "service"),
    [
        ("OneDrive - Lakeside Hospital/Documents", "OneDrive"),
        ("Library/CloudStorage/OneDrive-SharedLibraries-Lakeside", "OneDrive"),
        ("Dropbox (Personal)", "Dropbox"),
        ("Lakeside Dropbox/Ana", "Dropbox"),
        ("G/My Drive", "Google Drive"),
        ("Library/CloudStorage/GoogleDrive-ana@example.org", "Google Drive"),
        ("Library/Mobile Documents/com~apple~CloudDocs", "iCloud"),
        ("iCloudDrive", "iCloud"),
        ("Box/Research", "Box"),
        ("nextcloud2", "Nextcloud"),
        ("Library/CloudStorage/Newcomer", "a cloud service"),
    ],
)
def test_a_service_is_known_by_its_folder(home, folder, service):
    assert f"that {service} synchronises" in synchronising_notice(home / folder / "Study.abstractor")


@pytest.mark.parametrize("marker", [".dropbox", ".sync_3fa2.db", ".tmp.driveupload", ".stfolder"])
def test_a_folder_of_any_name_is_known_by_what_the_service_keeps_in_it(home, marker):
    (home / "Work").mkdir()
    (home / "Work" / marker).touch()
    assert synchronising_notice(home / "Work/2024/Study.abstractor")


def test_a_moved_onedrive_and_documents_in_icloud_are_known(home, monkeypatch):
    monkeypatch.setenv("OneDriveCommercial", str(home / "Work"))
    (home / "Library/Mobile Documents/com~apple~CloudDocs/Documents").mkdir(parents=True)
    assert "OneDrive" in synchronising_notice(home / "Work/Study.abstractor")
    assert "iCloud" in synchronising_notice(home / "Documents/Study.abstractor")


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_link_and_a_bare_name_are_followed(home, monkeypatch):
    (home / "Dropbox").mkdir()
    (home / "Work").symlink_to(home / "Dropbox")
    monkeypatch.chdir(home / "Work")
    assert synchronising_notice(home / "Work/Study.abstractor")
    assert synchronising_notice(type(home)("Study.abstractor"))


@pytest.mark.parametrize("folder", ["Documents", "Slides/Box", "Box 12", "Not for OneDrive", "Sandbox", "Drive"])
def test_other_folders_are_not_pointed_out(home, folder):
    (home / ".dropbox").mkdir()
    assert synchronising_notice(home / folder / "Dropbox.abstractor") == ""
