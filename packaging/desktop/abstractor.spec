# PyInstaller's recipe, run by packaging/build.py. It takes Abstractor as installed, so it also proves the wheel whole.
import sys
from importlib.metadata import distribution, version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
from icon import draw_icon
from licences import write_licences

here = Path(SPECPATH)


def files_of(package, *names):
    """Those that Abstractor finds through a package's metadata, without importing it."""
    files = [(str(distribution(package).locate_file(name)), str(Path(name).parent)) for name in names]
    return files + copy_metadata(package)


analysis = Analysis(
    [here / "start_window.py", here / "start_console.py"],
    hookspath=[str(here / "hooks")],
    hiddenimports=[
        *collect_submodules("abstractor"),
        # What onnx_ml_pb2.py imports.
        *collect_submodules("google.protobuf", lambda name: "compiler" not in name and "testdata" not in name),
        "google._upb._message",
    ],
    datas=[
        # With the source, from which a study tells whether its suggestions are this build's.
        *collect_data_files("abstractor", include_py_files=True, excludes=["**/*.pyc", "**/demo/sources"]),
        *copy_metadata("abstractor"),
        *files_of("rapidocr", *(f"rapidocr/models/PP-OCRv6_{job}_small.onnx" for job in ("det", "rec"))),
        *files_of("onnx", "onnx/onnx_ml_pb2.py"),
        *collect_data_files("spellchecker", includes=["**/en.json.gz"]),
        *collect_data_files("docx", include_py_files=True),  # its templates' path leads through its source folders
        *copy_metadata("rdflib"),
    ],
    excludes=[
        *("torch", "transformers", "spacy", "scispacy", "tesserocr"),  # the extras
        *("onnx", "rapidocr", "requests", "setuptools", "pkg_resources", "_distutils_hack"),
        *("tkinter", "curses", "PySide6.QtNetwork", "PIL.AvifImagePlugin", "PIL._avif", "PIL.ImageTk"),
        "readline",  # GPL
    ],
)
_UNUSED = ("opencv_videoio_ffmpeg", "opengl32sw", "/Qt/translations/", "PySide6/translations/", "direct_url.json")
for contents in (analysis.binaries, analysis.datas):
    contents[:] = [entry for entry in contents if not any(part in Path(entry[0]).as_posix() for part in _UNUSED)]

modules = PYZ(analysis.pure)
icon = draw_icon(Path(workpath))


def program(name, script, console):
    scripts = [entry for entry in analysis.scripts if entry[0] == script or not entry[0].startswith("start_")]
    return EXE(modules, scripts, name=name, console=console, icon=icon, exclude_binaries=True, upx=False)


# Windows and macOS do not tell "Abstractor" from "abstractor".
programs = program("Abstractor", "start_window", False), program("abstractor-cli", "start_console", True)
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="Abstractor", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Abstractor.app",
        icon=icon,
        version=version("abstractor"),
        # Or both would follow the console program.
        info_plist={"CFBundleExecutable": "Abstractor", "LSBackgroundOnly": False},
    )
write_licences(analysis.pure + analysis.binaries + analysis.datas, Path(DISTPATH) / "Licences")
