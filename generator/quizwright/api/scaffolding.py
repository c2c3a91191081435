"""A working template for an author to start from."""

import os
import re
from contextlib import ExitStack
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from quizwright.api.arguments import StrPath
from quizwright.engine.bank import CODE_FILE, TEMPLATE_NAME, TEXT_FILE, Library
from quizwright.errors import OutputError, UsageError
from quizwright.interrupts import uninterrupted
from quizwright.output import cannot_write, making_folder, new_file

_LONGEST_NAME = 60
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


class NewTemplate(NamedTuple):
    code: Path
    text: Path
    answer_keys: Path


@uninterrupted()
def new_template(name: str, bank: StrPath) -> NewTemplate:
    """Write a small template that passes `check` into `bank`, which is made if need be."""
    if not TEMPLATE_NAME.fullmatch(name) or len(name) > _LONGEST_NAME:
        raise UsageError(
            f"'{name}' cannot name a template. Use up to {_LONGEST_NAME} lowercase letters, "
            "digits and hyphens, such as loan-payment."
        )
    if _WINDOWS_DEVICE.fullmatch(name):
        raise UsageError(f"Windows allows no folder named '{name}'. Choose another name.")
    if name in Library():
        raise UsageError(f"'{name}' is a built-in template. Choose another name.")
    folder, keys = Path(bank, "templates", name), Path(bank, "answer_keys", f"{name}.toml")
    for taken in (folder, folder.with_name(name.replace("-", "_")), keys):
        if os.path.lexists(taken):
            raise OutputError(f"{taken} already exists. Choose another name.")
    written = NewTemplate(folder / CODE_FILE, folder / TEXT_FILE, keys)
    try:
        with making_folder(keys.parent), making_folder(folder), ExitStack() as drafts:
            for path, source in zip(
                written, (CODE_FILE, TEXT_FILE, "answer_keys.toml"), strict=True
            ):
                starter = files("quizwright") / "starter" / source
                # Closed at once, so that a full disk shows before any file is in place.
                with drafts.enter_context(new_file(path)) as stream:
                    stream.write(starter.read_bytes())
    except OSError as error:
        raise cannot_write(f"in {bank}", error) from error
    return written
