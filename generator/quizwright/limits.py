"""The largest jobs accepted, all well above real use."""

from quizwright.errors import UsageError

SHEET_PROBLEMS = 2_000
BANK_PROBLEMS = 200_000
QUIZ_VERSIONS = 5_000
QUIZ_PROBLEMS = 200
QUIZ_TOTAL_PROBLEMS = 50_000
QUIZ_FILE_BYTES = 1_000_000
TABLE_BYTES = 20_000_000
TABLE_ROWS = 20_000
TABLE_COLUMNS = 16_384
TABLE_CELLS = 2_000_000
RECORD_BYTES = 1_000_000_000
NAME_LENGTH = 200
LIST_INPUT_LENGTH = 50
NUMBER_LENGTH = 60
# A fraction that we wrote: Python prints no integer of more than 4,300 digits.
STORED_NUMBER_LENGTH = 2 * 4_301
SEED_DIGITS = 30


def require_count(count: int, limit: int, what: str) -> None:
    if not 1 <= count <= limit:
        raise UsageError(f"The number of {what} must be from 1 to {limit:,}, not {count:,}.")
