"""Question banks for other systems."""

import math
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import IO, Any, NamedTuple

from quizwright import limits
from quizwright.api.arguments import (
    NOT_TEXT,
    Banks,
    Picks,
    StrPath,
    clean_title,
    path_list,
    seed_or_fresh,
)
from quizwright.api.drawing import pick_templates
from quizwright.engine.bank import SHARED_FOLDER, Entry
from quizwright.engine.sets import SECONDS_A_PROBLEM, bank_slots, render_distinct
from quizwright.errors import UsageError
from quizwright.interrupts import uninterrupted
from quizwright.lms.bank import Bank, Section
from quizwright.lms.formats import MEGABYTE, Format, format_named
from quizwright.model import Style
from quizwright.output import new_file, numbered
from quizwright.parallel import workers_for

Progress = Callable[[int, int], None]


class ExportedBank(NamedTuple):
    files: tuple[Path, ...]
    seed: int
    templates: int
    problems: int
    questions: int
    """More than `problems` where the format asks parts separately."""
    import_steps: tuple[str, ...]
    warnings: tuple[str, ...]


def export_bank(
    format: str,
    output: StrPath,
    picks: Picks = (),
    *,
    variants: int = 20,
    seed: int | None = None,
    style: Style = "steps",
    case: str | None = None,
    title: str | None = None,
    split_mb: float | None = None,
    banks: Banks = (),
    force: bool = False,
    jobs: int = 1,
    progress: Progress | None = None,
) -> ExportedBank:
    """Write `variants` distinct problems of each picked template as a bank.

    `format` is moodle, canvas, qti21, anki or json. `title` names the top category, the quiz or
    the deck. With `split_mb`, a Moodle bank goes on in `NAME-2.xml` and so on. `progress` is told
    the problems done and their total.
    """
    chosen, path, folders = format_named(format), Path(output), path_list(banks)
    if path.suffix.lower() != chosen.suffix:
        raise UsageError(
            f"A {format} bank is a {chosen.suffix} file, so {path} cannot be its name."
        )
    limits.require_count(variants, limits.BANK_PROBLEMS, "variants")
    most_bytes = _most_bytes(split_mb, chosen)
    title = None if title is None else clean_title(title)
    templates, used_seed = pick_templates(picks, style, case, folders), seed_or_fresh(seed)
    total = variants * len(templates)
    limits.require_count(total, limits.BANK_PROBLEMS, "problems (variants times templates)")
    entries = [template.entry for template in templates]
    bank = Bank(_sections(entries), variants, style, title, _edited(entries, folders), most_bytes)
    writer, slots = chosen.writer(), bank_slots(templates, variants, used_seed, style, case)
    files: list[Path] = []
    with ExitStack() as drafts:

        def next_file() -> IO[bytes]:
            files.append(numbered(path, len(files) + 1))
            return drafts.enter_context(new_file(files[-1], force=force))

        workers = workers_for(total * SECONDS_A_PROBLEM, jobs)
        rendered = render_distinct(slots, writer.render, workers)
        with closing(_reported(rendered, total, progress)) as problems:
            questions = writer.write(bank, problems, next_file)
        # The pieces of a split bank go into place together.
        with uninterrupted():
            drafts.close()
    warnings = tuple(_warnings(chosen, files, is_split=most_bytes is not None))
    return ExportedBank(
        tuple(files), used_seed, len(templates), total, questions, chosen.import_steps, warnings
    )


def _most_bytes(split_mb: float | None, chosen: Format) -> int | None:
    if split_mb is None:
        return None
    if chosen.upload_limit is None:
        raise UsageError("Only a moodle bank can be split. Leave out --split-mb.")
    if not 0 < split_mb * MEGABYTE < math.inf:
        raise UsageError(f"--split-mb takes a size above 0, such as 2, not {split_mb:g}.")
    return int(split_mb * MEGABYTE)


def _one_line(text: str) -> str:
    """One control character would make an importer reject the whole file."""
    return " ".join(NOT_TEXT.sub(" ", text).split())


def _sections(entries: list[Entry]) -> tuple[Section, ...]:
    titles = [_one_line(entry.about.title) or entry.name for entry in entries]
    uses = Counter(titles)
    return tuple(
        Section(
            entry.name,
            title if uses[title] == 1 else f"{title} ({entry.name})",
            _one_line(entry.about.topic) or "Other",
            tuple(map(_one_line, entry.about.tags)),
        )
        for entry, title in zip(entries, titles, strict=True)
    )


def _edited(entries: list[Entry], banks: list[StrPath]) -> int:
    """Built-in templates do not count: their files are as old as the installation."""
    own = [Path(bank, "templates") for bank in banks]
    folders = [entry.folder for entry in entries if entry.folder.parent in own]
    folders += {folder.with_name(SHARED_FOLDER) for folder in folders}
    files = (file for folder in folders for file in folder.glob("[!.]*") if file.is_file())
    return max((int(file.stat().st_mtime) for file in files), default=0)


def _reported(
    rendered: Iterable[Any], total: int, progress: Progress | None
) -> Generator[Any, None, None]:
    for done, problem in enumerate(rendered, 1):
        if progress:
            progress(done, total)
        yield problem


def _warnings(chosen: Format, files: list[Path], is_split: bool) -> Iterator[str]:
    largest = max(files, key=lambda file: file.stat().st_size)
    size, limit = largest.stat().st_size, chosen.upload_limit
    if limit is not None and size > limit:
        usual = limit // MEGABYTE
        yield (
            f"{largest} is {size / MEGABYTE:.2f} MB, over the usual upload limit of {usual} MB. "
            f"If your site refuses it, export again with --split-mb {usual}."
        )
    if is_split and (stale := numbered(files[0], len(files) + 1)).exists():
        yield f"{stale} was there before and is no part of this bank."
