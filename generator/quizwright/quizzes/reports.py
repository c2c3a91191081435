"""A student's feedback sheet and the class report."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from statistics import mean, median
from textwrap import shorten

from quizwright.exact import MINUS, exact_text, fixed, units
from quizwright.figures.render import to_svg
from quizwright.markup.typst import string
from quizwright.model import OPTION_LETTERS, ChoicePart, WrittenPart
from quizwright.plot import Axis, bar_chart
from quizwright.quizzes.definition import Quiz
from quizwright.quizzes.handout_paper import name_fields, on_quiz_pages, typst_preamble
from quizwright.quizzes.keys import headline, ruled_table
from quizwright.quizzes.scoring import Marked, Score
from quizwright.quizzes.tallies import PartTally
from quizwright.sheets.layout import paragraphs
from quizwright.sheets.typst_layout import TYPST

_BARS_A_PLOT = 24
_BAR_LABEL_LENGTH = 48
_LISTED_MISTAKES = 12
_SHUFFLED = "#note[Problems are numbered in the quiz’s own order, not as shuffled on the sheets.]"


def feedback_typst(quiz: Quiz, score: Score, marks: Sequence[Marked]) -> str:
    total = f"Feedback: {_out_of(score.total or Fraction(0), score.out_of)} points"
    blocks = [headline(total, quiz)]
    if any(marked.problem.id for marked in marks):
        blocks.append(
            "#note[`quizwright show ID` gives the worked solution of a problem with an ID.]"
        )
    for number, problem in {marked.place[0]: marked.problem for marked in marks}.items():
        own = [marked for marked in marks if marked.place[0] == number]
        points = _out_of(Fraction(sum(m.earned for m in own)), Fraction(sum(m.points for m in own)))
        aside = " · ".join(filter(None, (problem.id, points)))
        blocks += [TYPST.heading(number + 1, problem.title, aside), *map(_part_feedback, own)]
    who = name_fields(TYPST, score.name, score.id)
    return on_quiz_pages(quiz, who, score.version, paragraphs(*blocks))


def report_typst(quiz: Quiz, scores: Sequence[Score], tallies: Iterable[PartTally]) -> str:
    """`scores` are those of the students who answered something."""
    in_order = sorted(tallies, key=lambda part: (min(part.labels)[0], part.title, min(part.labels)))
    parts = sorted(in_order, key=lambda part: part.credit / part.asked)
    return paragraphs(
        typst_preamble(quiz),
        headline("Class report", quiz),
        "#set text(size: 9.5pt)",
        _summary(scores),
        _SHUFFLED * quiz.shuffle,
        TYPST.section("How hard each part was"),
        *(_plot(parts[top : top + _BARS_A_PLOT]) for top in range(0, len(parts), _BARS_A_PLOT)),
        TYPST.section("Common mistakes"),
        _mistakes(parts),
        TYPST.section("Part by part"),
        _difficulties(in_order),
    )


def _part_feedback(marked: Marked) -> str:
    part, mark = marked.part, marked.mark
    points = f"#h(1fr) #box(note[{_out_of(marked.earned, marked.points)}])"
    remark = ""
    if isinstance(part, WrittenPart):
        verdict = f"#strong[{'Marked by your teacher' if marked.entry else 'Blank'}.] {points}"
        remark = TYPST.environment("mistake", TYPST.text(part.model_answer), "Model answer.")
    else:
        given = f"Your answer: {_given(marked)}#h(1.5em)" if marked.entry else ""
        is_right = mark.credit == 1 and not mark.follows_through
        key = "" if is_right else f"Key: {TYPST.text(part.short_answer)}"
        if given and key and isinstance(part, ChoicePart):
            key, points = "", f"{points}\n\n{key}"
        verdict = f"#strong[{_verdict(marked)}.] #h(0.5em){given}{key} {points}"
        if mark.follows_through:
            remark = "This is right given your earlier answer, so it earns its points."
        if mark.mistake:
            remark = TYPST.environment("mistake", TYPST.text(mark.feedback), "Likely mistake.")
    prompt = TYPST.text(part.prompt)
    return TYPST.command("markedpart", marked.label, paragraphs(prompt, verdict), remark)


def _given(marked: Marked) -> str:
    if isinstance(marked.part, ChoicePart) and isinstance(marked.answer, frozenset):
        options = marked.part.options
        picked = (f"({OPTION_LETTERS[n]}) {options[n].text}" for n in sorted(marked.answer))
        return TYPST.text("; ".join(picked))
    return TYPST.escape(marked.entry[:60].upper().replace("-", MINUS))


def _verdict(marked: Marked) -> str:
    if marked.mark.follows_through:
        return "Follows through"
    if not marked.entry:
        return "Blank"
    if marked.mark.credit == 1:
        return "Correct"
    return "Partly correct" if marked.mark.credit else "Incorrect"


def _out_of(earned: Fraction, points: Fraction) -> str:
    return f"{exact_text(earned)} of {exact_text(points)}"


def _summary(scores: Sequence[Score]) -> str:
    totals = [score.total for score in scores if score.total is not None]
    figures = {"Mean": mean(totals), "Median": median(totals)}
    figures |= {"Lowest": min(totals), "Highest": max(totals), "Out of": scores[0].out_of}
    header = ["Students", *figures]
    cells = [str(len(totals)), *(fixed(figure, 1) for figure in figures.values())]
    return ruled_table(header, ["1fr"] * len(header), ["center"] * len(header), cells)


def _plot(parts: Sequence[PartTally]) -> str:
    names = (f"{part.number}. {part.title}" for part in parts)
    labels = (shorten(name, _BAR_LABEL_LENGTH, placeholder="…") for name in names)
    bars = list(zip(labels, map(_percent, parts), strict=True))
    svg = to_svg(bar_chart(bars, Axis("Percent of the points earned", 0, 100, grid=True)))
    alt = string("The percent of the points earned on each part, as in the last table.")
    return f'#align(center, image(bytes({string(svg)}), format: "svg", alt: {alt}))'


def _percent(part: PartTally) -> int:
    return units(100 * part.credit / part.asked, 0)


def _mistakes(parts: Sequence[PartTally]) -> str:
    found = [(count, name, part) for part in parts for name, count in part.mistakes.items()]
    if not found:
        return "No answer matched a named mistake."
    found.sort(key=lambda mistake: -mistake[0])
    cells = []
    for count, name, part in found[:_LISTED_MISTAKES]:
        cells += [_named(part), f"{count} of {part.asked}", TYPST.text(part.feedback[name])]
    header = ["Part", "Answers", "Mistake, as one student is told of it"]
    return ruled_table(header, ["1fr", "auto", "2.5fr"], ["left", "right", "left"], cells)


def _named(part: PartTally) -> str:
    return f"#strong[{TYPST.escape(part.number)}] {TYPST.escape(part.title)}"


def _difficulties(parts: Sequence[PartTally]) -> str:
    cells = []
    for part in parts:
        prompt = TYPST.text(part.prompts.most_common(1)[0][0])
        prompt = f"For instance: {prompt}" if len(part.prompts) > 1 else prompt
        for name, count in part.mistakes.most_common(1):
            prompt += f"\n\n#note[Commonest mistake ({count}): {TYPST.text(part.feedback[name])}]"
        cells += [_named(part), prompt, f"{_percent(part)}%", f"{part.blank} of {part.asked}"]
    header = ["Part", "Asked", "Earned", "Blank"]
    return ruled_table(
        header, ["1fr", "2.4fr", "auto", "auto"], ["left"] * 2 + ["right"] * 2, cells
    )
