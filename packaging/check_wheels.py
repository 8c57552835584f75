"""Shows from any system that Abstractor installs from wheels alone on the others. Needs: pip install uv.

pip's own --platform would judge environment markers by the system that it runs on.
"""

import os
import subprocess
import sys
from pathlib import Path

_PROJECT = Path(__file__).resolve().parent.parent / "pyproject.toml"
_PYTHONS = ("3.11", "3.12", "3.13", "3.14")
_EXTRAS = ("desktop", "tesseract", "scispacy", "train")
# uv's name for each system, the oldest macOS, and the Pythons and extras that have to resolve there.
_SYSTEMS = (
    ("x86_64-pc-windows-msvc", "", _PYTHONS, _EXTRAS),
    ("aarch64-apple-darwin", "15", _PYTHONS, _EXTRAS),
    # ONNX Runtime left these two before Python 3.14.
    ("aarch64-apple-darwin", "13", _PYTHONS[:3], ("desktop",)),
    ("x86_64-apple-darwin", "13", _PYTHONS[:3], ("desktop",)),
    ("x86_64-manylinux_2_34", "", _PYTHONS, ("desktop",)),
)


def resolve(system: str, macos: str, python: str, extra: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", str(_PROJECT), "--only-binary", ":all:", "--extra", extra]
    command += ["--python-platform", system, "--python-version", python, "--quiet", "--no-header", "--no-annotate"]
    oldest = {"MACOSX_DEPLOYMENT_TARGET": f"{macos}.0"} if macos else {}
    return subprocess.run(command, env=os.environ | oldest, capture_output=True, text=True)


def main() -> int:
    failures = 0
    for system, macos, pythons, extras in _SYSTEMS:
        for python in pythons:
            for extra in extras:
                done = resolve(system, macos, python, extra)
                outcome = f"FAILS\n{done.stderr}" if done.returncode else f"{len(done.stdout.splitlines())} wheels"
                print(f"{system} {macos}".ljust(25), f"Python {python}", f"[{extra}]".ljust(12), outcome, flush=True)
                failures += bool(done.returncode)
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
