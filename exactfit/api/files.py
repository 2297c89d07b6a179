"""Saving: never over an input, and never half a file."""

import os
from collections.abc import Iterable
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
