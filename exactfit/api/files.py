"""Saving: never over an input, and never half a file."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TypeAlias

from exactfit.errors import InputError

PathLike: TypeAlias = str | os.PathLike[str]


def refuse_input(path: Path, inputs: Iterable[PathLike]) -> None:
    if path.exists() and any(os.path.exists(source) and path.samefile(source) for source in inputs):
        raise InputError(f"'{path}' is an input, and is not overwritten. Choose another name for the output.")


def write_file(path: Path, content: bytes) -> None:
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            path.write_bytes(content)
            return
        target = path.resolve()
        partial = target.with_name(f".{os.getpid()}.exactfit")
        try:
            partial.write_bytes(content)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write '{path}': {error.strerror}.") from None


def refuse_replacing(path: Path, inputs: Sequence[PathLike], force: bool) -> None:
    refuse_input(path, inputs)
    if os.path.lexists(path.parent) and not path.parent.is_dir():
        raise InputError(f"'{path.parent}' is a file, where a folder is needed. Choose another folder.")
    if path.is_dir():
        raise InputError(f"'{path}' is a folder, where a file is needed. Choose another folder.")
    if os.path.lexists(path) and not force:
        raise InputError(f"'{path}' exists, and nothing was written. Give --force to replace it.")


def write_all(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Every file is complete before the first takes its place, and a failed move undoes the others."""
    from tempfile import TemporaryDirectory

    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".exactfit", dir=folder) as scratch, ExitStack() as undo:
        for k, content in enumerate(contents.values()):
            Path(scratch, f"new{k}").write_bytes(content)
        for k, path in enumerate(folder / name for name in contents):
            path.parent.mkdir(exist_ok=True)
            if os.path.lexists(path):
                undo.callback(path.replace(Path(scratch, f"old{k}")).replace, path)
            undo.callback(Path(scratch, f"new{k}").replace(path).unlink)
        undo.pop_all()
