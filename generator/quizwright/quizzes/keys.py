"""For the staff: the key to every version, and a version's worked solutions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from quizwright.exact import MINUS, exact_text, fixed
from quizwright.model import OPTION_LETTERS, ChoicePart, NumberPart, Part, WrittenPart, part_label
from quizwright.quizzes.definition import Quiz
from quizwright.quizzes.handout import Handout, points_text
from quizwright.quizzes.handout_paper import kept_whole, name_fields, on_quiz_pages, typst_preamble
from quizwright.quizzes.record import Item, Version
from quizwright.quizzes.responses import Place, form_csv, part_columns
from quizwright.quizzes.roster import name_key
from quizwright.sheets.layout import paragraphs, question_lines
from quizwright.sheets.typst_layout import TYPST

_COLUMNS_A_TABLE, _COLUMNS_UPRIGHT = 14, 8
# Typst holds a whole document in memory.
_CELLS_AT_ONCE = 1_500
_HOW_TO_MARK = (
    "A key after ≈ was rounded, and forgives one unit in its last place. "
    "A later part that is right given the student’s own earlier answer earns its points."
)


class Key(NamedTuple):
    entry: str
    """What earns full marks in the responses; for a written part, the range of its points."""
    printed: str


class KeyRow(NamedTuple):
    version: Version
    keys: dict[Place, Key]


def key_row(version: Version, items: Sequence[Item]) -> KeyRow:
    keys = {
        (number, index): _key(part, item.points[index])
        for number, item in enumerate(items)
        for index, part in enumerate(item.problem.parts)
    }
    return KeyRow(version, keys)


def key_csv(rows: Sequence[KeyRow]) -> bytes:
    """Laid out like the responses."""
    return form_csv([(v, {place: key.entry for place, key in keys.items()}) for v, keys in rows])


def key_typst(quiz: Quiz, rows: Sequence[KeyRow]) -> Iterator[str]:
    """The key, in gatherings. Versions without a name come in the order of their codes."""
    rows = sorted(_told_apart(rows), key=lambda row: "" if row.version.name else row.version.code)
    columns = list(part_columns(row.keys for row in rows).items())
    tables = -(-len(columns) // _COLUMNS_A_TABLE)
    width, height = -(-len(columns) // tables), max(1, _CELLS_AT_ONCE // (len(columns) + 2))
    sideways = str(width > _COLUMNS_UPRIGHT).lower()
    for top in range(0, len(rows), height):
        yield paragraphs(
            typst_preamble(quiz),
            f"#set page(flipped: {sideways}, margin: 0.6in, header: none, footer: none)",
            "" if top else f"{headline('Key', quiz)}\n#note[{TYPST.escape(_HOW_TO_MARK)}]",
            "#set text(size: 8.5pt)",
            *(
                _key_table(dict(columns[left : left + width]), rows[top : top + height])
                for left in range(0, len(columns), width)
            ),
        )


def _told_apart(rows: Sequence[KeyRow]) -> Iterator[KeyRow]:
    """With the ID after a name that two students share."""
    bearers = Counter(name_key(row.version.name) for row in rows)
    for version, keys in rows:
        suffix = f" ({version.id})" if version.id and bearers[name_key(version.name)] > 1 else ""
        yield KeyRow(replace(version, name=version.name + suffix), keys)


def solutions_typst(handout: Handout) -> str:
    quiz, version = handout.quiz, handout.version
    blocks = [headline("Solutions", quiz)]
    for number, item in enumerate(handout.items, 1):
        problem = item.problem
        heading = TYPST.heading(number, problem.title, points_text(item.total))
        asked = paragraphs(heading, TYPST.question(problem))
        # The ID goes with the key, so that the heading is the same in every version.
        problem_id = TYPST.command("keyid", TYPST.escape(problem.id)) if problem.id else ""
        blocks += [
            # Nested as in the student's copy, so that Typst lays out their common text once.
            kept_whole(TYPST, number, asked, question_lines(problem)),
            TYPST.environment("result", f"{TYPST.answers(problem)} {problem_id}", "Key."),
            TYPST.solution(replace(problem, figures={})),
            *_rubric_scales(item),
        ]
    who = name_fields(TYPST, version.name, version.id)
    return on_quiz_pages(quiz, who, version.code, paragraphs(*blocks))


def _rubric_scales(item: Item) -> Iterator[str]:
    for index, (part, points) in enumerate(zip(item.problem.parts, item.points, strict=True)):
        if isinstance(part, WrittenPart) and part.points != points:
            what = f"Part {part_label(index)}" if len(item.points) > 1 else "This problem"
            scale = (
                f"{what} is worth {points_text(points)} here. Enter the rubric’s points as "
                f"x/{part.points}, and they will be scaled."
            )
            yield TYPST.environment("step", TYPST.escape(scale), "Marking.")


def _key(part: Part, points: Fraction) -> Key:
    if isinstance(part, NumberPart):
        entry = fixed(part.answer, part.decimals)
        sign = "≈" * part.is_rounded
        return Key(entry, sign + entry.replace("-", MINUS))
    if isinstance(part, ChoicePart):
        letters = "".join(OPTION_LETTERS[index] for index in part.correct)
        return Key(letters, letters)
    span = f"0 to {exact_text(points)} pts"
    return Key(f"written: {span}", span)


def _key_table(columns: dict[Place, str], rows: Sequence[KeyRow]) -> str:
    cells, absent = [], Key("", "")
    for version, keys in rows:
        cells += [version.code, version.name, *(keys.get(at, absent).printed for at in columns)]
    has_names = any(row.version.name for row in rows)
    return ruled_table(
        ["Version", "Name" * has_names, *columns.values()],
        ["auto", "1fr" if has_names else "0pt", *["auto"] * len(columns)],
        ["left", "left", *["right"] * len(columns)],
        list(map(TYPST.escape, cells)),
    )


def headline(kind: str, quiz: Quiz) -> str:
    return TYPST.title(kind, " · ".join([quiz.title, *quiz.occasion]))


def ruled_table(header: list[str], widths: list[str], sides: list[str], cells: list[str]) -> str:
    """`header` and `cells` are Typst source."""
    shape = f"({', '.join(widths)}), ({', '.join(sides)})"
    head, body = (", ".join(f"[{cell}]" for cell in group) for group in (header, cells))
    return f"#ruled({shape}, ({head},), {body})"
