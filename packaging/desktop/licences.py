"""The list of other people's work in a build, made from the files that went into it."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from importlib.metadata import Distribution, distribution, distributions, version
from pathlib import Path
from string import Template

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_LIBRARY = re.compile(r"\.(dll|dylib|so(\.\d+)*)$", re.IGNORECASE)
_MICROSOFT = re.compile(r"vcruntime|msvcp|vcomp|concrt|ucrtbase|api-ms-win", re.IGNORECASE)
_STANDARD_TEXTS = ("Apache-2.0", "GPL-2.0", "GPL-3.0", "LGPL-2.1", "LGPL-3.0")  # Qt's wheels, for one, hold none
# A wheel's metadata is silent on the libraries inside it. These are known by the start of their names.
_COPYLEFT = {
    "GPL": "x264 x265 postproc rubberband vidstab xvid jbig readline gdbm",
    "LGPL (FFmpeg, which is GPL where x264 or x265 is listed)": "avcodec avdevice avfilter avformat avutil swresample "
    "swscale",
    "LGPL": "quadmath gnutls nettle hogweed gmp idn2 unistring tasn1 intl glib- gthread fribidi mp3lame soxr bluray "
    "ssh. aribb24 gcrypt gpg-error systemd",
    "GPL with the GCC runtime exception, which lays no duty on a program": "gcc_s stdc++ gfortran gomp",
}


@dataclass
class Part:
    name: str
    licence: str
    texts: dict[str, Path]
    libraries: set[str] = field(default_factory=set)


def write_licences(contents: Iterable[tuple[str, str | None, str]], folder: Path) -> None:
    """`contents` are PyInstaller's: a name, the file that it came from, and a kind."""
    parts = _parts({Path(source) for _, source, kind in contents if source and source != "-" and kind != "SYMLINK"})
    for part in parts:
        for name, source in part.texts.items():
            target = folder / part.name.split()[0] / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
    for name in _STANDARD_TEXTS:
        shutil.copyfile(str(distribution("spdx").locate_file(f"spdx/data/{name}.txt")), folder / f"{name}.txt")
    notice = Template(Path(__file__).with_name("notice.txt").read_text(encoding="utf-8")).substitute(
        version=version("abstractor"),
        qt=version("PySide6-Essentials"),
        copyleft="\n".join(copyleft_lines({name for part in parts for name in part.libraries})) or "None.",
        parts="\n".join(map(_entry, parts)),
    )
    (folder / "README.txt").write_text(notice, encoding="utf-8")


def copyleft_lines(libraries: set[str]) -> list[str]:
    lines = []
    for licence, starts in _COPYLEFT.items():
        if found := sorted(name for name in libraries if name.removeprefix("lib").startswith(tuple(starts.split()))):
            lines.append(f"{licence}:\n    {', '.join(found)}")
    return lines


def package_part(package: Distribution) -> Part:
    about = package.metadata
    classified = [line.split(" :: ")[-1] for line in about.get_all("Classifier", []) if line.startswith("License ::")]
    stated = about.get("License", "").strip()
    licence = about.get("License-Expression") or ("" if "\n" in stated else stated) or ", ".join(classified)
    texts = {
        # Without the long start of its path, for Windows stops at 260 characters.
        re.sub(r"^[^/]+\.dist-info/(licenses/)?", "", file.as_posix()): Path(str(file.locate()))
        for file in package.files or ()
        if _LICENCE_FILE.search(file.as_posix()) and file.suffix not in (".py", ".pyc", ".pyi")
    }
    if not (licence or texts):
        raise SystemExit(f"{package.name} states no licence. Find it out before building with it.")
    return Part(f"{package.name} {package.version}", licence or "see its files", texts)


def _parts(sources: set[Path]) -> list[Part]:
    owners = {Path(str(file.locate())).resolve(): each for each in distributions() for file in each.files or ()}
    by_package: dict[Distribution | None, set[Path]] = defaultdict(set)
    for source in sources:
        by_package[owners.get(source.resolve())].add(source)
    unowned = by_package.pop(None, set())
    parts = []
    for package, files in by_package.items():
        if package and package.name != "abstractor":
            parts.append(package_part(package))
            parts[-1].libraries = {file.name for file in files if _is_library(file)}
    native: dict[str, Part] = {}
    for library in filter(_is_library, unowned):
        part = _native_part(library)
        native.setdefault(part.name, part).libraries.add(library.name)
    return sorted([*parts, *native.values()], key=lambda part: part.name.lower())


def _is_library(file: Path) -> bool:
    """Not a package's own extension module. A framework of macOS has no suffix."""
    is_shared = _LIBRARY.search(file.name) and not re.search(r"\.(cpython-|abi3)", file.name)
    return bool(is_shared) or f"{file.name}.framework" in file.parts


def _native_part(library: Path) -> Part:
    if _MICROSOFT.match(library.name):
        return Part("Microsoft C and C++ runtime", "Microsoft's terms for redistributable code", {})
    is_pythons = sys.base_prefix != "/usr" and library.resolve().is_relative_to(Path(sys.base_prefix).resolve())
    if is_pythons or library.name.startswith("libpython"):
        texts = Path(sysconfig.get_path("stdlib")) / "LICENSE.txt", Path(sys.base_prefix) / "LICENSE.txt"
        licence = "PSF-2.0; for its libraries, see https://docs.python.org/3/license.html"
        return Part(f"Python {platform.python_version()}", licence, {"LICENSE.txt": next(filter(Path.exists, texts))})
    if sys.platform != "linux":
        raise SystemExit(f"{library} belongs to no package, so its licence is unknown. Take its folder off the path.")
    found = subprocess.run(["dpkg-query", "--search", f"*/{library.name}"], capture_output=True, text=True, check=True)
    package = found.stdout.partition(":")[0]
    return Part(f"{package} (system)", "see its files", {"copyright": Path("/usr/share/doc", package, "copyright")})


def _entry(part: Part) -> str:
    libraries = f"\n    with {', '.join(sorted(part.libraries))}" if part.libraries else ""
    return f"{part.name}: {part.licence}{libraries}"
