import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="It mounts a drive in a namespace of its own")
def test_a_full_read_only_or_vanished_drive_is_told_and_changes_no_byte(tmp_path):
    script = Path(__file__).with_name("failing_drives.py")
    command = ["unshare", "--map-root-user", "--mount", sys.executable, script, tmp_path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.stdout.splitlines() == ["full disk", "read-only folder", "vanished drive"], result.stderr
