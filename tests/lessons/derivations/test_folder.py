"""The files in derivations/ are the golden files: a true line can still be the wrong line."""

from derivations.build import FOLDER, files


def test_the_folder_is_current():
    built = files()
    kept = {path.name: path.read_text("utf-8") for path in FOLDER.iterdir() if path.suffix in (".md", ".tex")}
    stale = sorted(name for name in built.keys() | kept.keys() if built.get(name) != kept.get(name))
    assert not stale, "run python derivations/build.py, and read the difference"
