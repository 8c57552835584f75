"""Every system call that could reach a network, from Python, native libraries and worker processes alike."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It needs strace and a network namespace")


def traced(folder, *arguments):
    """What Python printed, and the trace. The namespace has no network, and the home folder is a new one."""
    places = {"HOME": folder / "home", "TMPDIR": folder / "temporary", "XDG_RUNTIME_DIR": folder / "running"}
    for place in places.values():
        place.mkdir(mode=0o700)
    # With nothing inherited, no variable of this machine's can be what keeps a library quiet.
    environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "QT_QPA_PLATFORM": "offscreen", **places}
    strace = ["strace", "--follow-forks", "--seccomp-bpf", "--trace=%network,execve", f"--output={folder / 'trace'}"]
    command = ["unshare", "--map-root-user", "--net", *strace, sys.executable, *arguments]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout + result.stderr, (folder / "trace").read_text()


def network_calls(trace):
    """The C library asks the local name cache who the user is; nothing else may be connected to."""
    calls = re.findall(r"^\d+ +((?:socket|connect|bind|sendto|sendmsg|sendmmsg)\(.*)", trace, re.MULTILINE)
    return [call for call in calls if "AF_INET" in call or (call.startswith("connect") and "/nscd/" not in call)]


def test_the_trace_would_notice_a_socket_in_a_child_process(tmp_path):
    child = "import socket; socket.socket()"
    _, trace = traced(tmp_path, "-c", f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])")
    assert network_calls(trace)


def test_a_whole_run_tries_no_connection_and_leaves_no_words_outside_the_study(tmp_path, report_text):
    page = Image.new("L", (1700, 900), "white")
    ImageDraw.Draw(page).multiline_text((160, 90), report_text, font=ImageFont.load_default(34), spacing=22)
    page.save(tmp_path / "scan.pdf", resolution=200)

    printed, trace = traced(tmp_path, Path(__file__).with_name("whole_run.py"), tmp_path)

    assert "1 settled" in printed
    assert "--multiprocessing-fork" in trace  # the OCR worker was traced too
    assert network_calls(trace) == []
    assert "lumpectomy" not in printed
    assert list((tmp_path / "temporary").iterdir()) == []
    kept = [file for file in (tmp_path / "home").rglob("*") if file.is_file()]
    assert any(file.name == "window.ini" for file in kept)
    for file in [*kept, tmp_path / "Study.abstractor", tmp_path / "Registry.xlsx"]:
        assert not re.search(rb"lumpectomy|scan\.pdf", file.read_bytes()), file
        assert file.stat().st_mode & 0o077 == 0, file
