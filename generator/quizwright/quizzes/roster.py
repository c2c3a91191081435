"""Who is in the class."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from quizwright import limits
from quizwright.errors import QuizwrightError
from quizwright.quizzes.tables import Row, heading_key, read_table, refuse

# In order of preference. Canvas's "ID" is its own number, and the school's is "SIS User ID".
_FULL_NAME = ("name", "studentname", "fullname", "student", "names", "sortablename")
_FIRST_NAME = ("firstname", "givenname", "givennames", "forename", "first")
_LAST_NAME = ("lastname", "surname", "familyname", "last")
_ID = (
    *("studentid", "studentnumber", "studentno", "idnumber", "sisuserid", "sisid", "id", "userid"),
    *("username", "sisloginid", "loginid", "login", "netid", "emailaddress", "email"),
)
_CANVAS_EXTRAS = ("points possible", "student, test")
_FOOTER = re.compile(
    r"(?:grand |sub)?totals?(?: (?:number of )?(?:students|enrolled|enrollment|count))?"
    r"(?:\W+\d.*|\W*)"
    r"|(?:(?:student |head)?count|number of students|students|enrolled|class size)\W+\d+"
    r"|\d+ (?:students?|participants?|records?|rows?)\b.*"
    r"|page \d+ of \d+|end of (?:list|report|roster)"
    r"|(?:printed|generated|exported|downloaded)(?::| on | at | by | \d).*"
)
_NAMES_LISTED = 5
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


class Student(NamedTuple):
    name: str
    id: str
    identity: str
    """With the seed and the quiz, all that the student's version depends on."""


class StudentColumns:
    """Where a table keeps names and IDs."""

    def __init__(self, headings: list[str]) -> None:
        keys = list(map(heading_key, headings))

        def columns(known: tuple[str, ...]) -> list[int]:
            return [keys.index(key) for key in known if key in keys]

        full, first, last = (columns(known)[:1] for known in (_FULL_NAME, _FIRST_NAME, _LAST_NAME))
        # Beside a lone first or last name, "Name" is the other half.
        halves = [*(first or full), *(last or full)] if first or last else full
        self.names = full if full and first and last else list(dict.fromkeys(halves))
        self.ids = columns(_ID)
        self.all = {*full, *first, *last, *self.ids}

    def name(self, row: Row) -> str:
        return " ".join(filter(None, (row.cells[column] for column in self.names)))

    def id(self, row: Row) -> str:
        return next(filter(None, (row.cells[column] for column in self.ids)), "")


def read_roster(path: Path) -> list[Student]:
    table = read_table(path, _known_headings, "'Name', or 'First name' and 'Last name'")
    columns = StudentColumns(table.header.cells)
    students, faults = [], []
    rows_by_id: dict[str, int] = {}
    namesakes: Counter[str] = Counter()
    for row in table.rows:
        name, number = columns.name(row), columns.id(row)
        if name.casefold() in _CANVAS_EXTRAS or not (name or number) or _is_footer(name, number):
            continue
        if overflow := table.overflow(row):
            faults.append(overflow)
        elif fault := _fault(name, number):
            faults.append(f"{table.place(row)}: {fault}")
        elif not number:
            namesakes[name.casefold()] += 1
            students.append(
                Student(name, "", f"name:{name.casefold()}:{namesakes[name.casefold()]}")
            )
        elif (first := rows_by_id.setdefault(number.casefold(), row.number)) != row.number:
            faults.append(f"{table.place(row)}: the ID {number} is also in row {first}.")
        else:
            students.append(Student(name, number, f"id:{number.casefold()}"))
    refuse(faults, "The roster needs mending:")
    if not students:
        raise QuizwrightError(f"{path} lists no students below its headings.")
    return students


def anonymous(count: int) -> list[Student]:
    return [Student("", "", f"copy:{number}") for number in range(1, count + 1)]


def id_key(number: str) -> str:
    """An ID as it stands after a spreadsheet has dropped its leading zeros."""
    return number.casefold().lstrip("0") or number[:1]


def spoken_name(name: str) -> str:
    """`Doe, Jane` and `jane doe` are said alike."""
    last, _, first = name.casefold().replace("’", "'").partition(",")
    return " ".join(f"{first} {last}".replace(",", " ").split())


def name_key(name: str) -> str:
    """The same whatever the order of the words."""
    return " ".join(sorted(spoken_name(name).split()))


def are_alike(name: str, other: str) -> bool:
    """Whether two spellings could be one person's. A letter that an encoding lacks is a `?`."""
    first, second = name_key(name), name_key(other)
    shares_a_word = not set(first.split()).isdisjoint(second.split())
    return shares_a_word or "?" in first or bool(get_close_matches(first, [second]))


def some_names(names: Sequence[str]) -> str:
    more = len(names) - _NAMES_LISTED
    return "; ".join(names[:_NAMES_LISTED]) + f" and {more:,} more" * (more > 0)


def is_rounded_id(number: str) -> bool:
    """Whether a spreadsheet has cut a long ID down to the like of 1.23457E+11."""
    return bool(_ROUNDED_ID.fullmatch(number))


def _is_footer(name: str, number: str) -> bool:
    """`Total: 31 students` is one; `Total Eclipse` and `Student 31` are students."""
    return bool(_FOOTER.fullmatch(f"{name} {number}".strip().casefold()[: limits.NAME_LENGTH]))


def _known_headings(headings: list[str]) -> int:
    columns = StudentColumns(headings)
    return len(columns.all) if columns.names else 0


def _fault(name: str, number: str) -> str | None:
    if not name:
        return f"the ID {number[:40]} has no name."
    if max(len(name), len(number)) > limits.NAME_LENGTH:
        return f"a name or an ID can have at most {limits.NAME_LENGTH} characters."
    if is_rounded_id(number):
        return f"a spreadsheet has rounded the ID to {number}. Export the roster again."
    return None
