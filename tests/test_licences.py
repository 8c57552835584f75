import runpy
from importlib.metadata import distribution
from pathlib import Path

licences = runpy.run_path(str(Path(__file__).parent.parent / "packaging" / "desktop" / "licences.py"))


def test_a_package_gives_its_own_licence_and_files():
    part = licences["package_part"](distribution("rapidocr"))
    assert part.licence == "Apache-2.0"
    assert "Baidu" in part.texts["MODEL_LICENSES.md"].read_text("utf-8")


def test_copyleft_libraries_are_named_under_their_licence():
    lines = licences["copyleft_lines"]({"libx264.164.dylib", "libgnutls.30.dylib", "libssl.3.dylib", "libpng16.so.16"})
    assert lines == ["GPL:\n    libx264.164.dylib", "LGPL:\n    libgnutls.30.dylib"]
