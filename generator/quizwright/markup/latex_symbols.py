"""What pdflatex can set with amsmath and amssymb: the commands, and Unicode by other names."""

import unicodedata


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _named(characters: str, names: str) -> dict[str, str]:
    return dict(zip(characters, names.split(), strict=True))


_GREEK = _named(
    "αβγδεϵζηθϑικλμνξπρστυφϕχψωςΓΔΘΛΞΠΣΥΦΨΩ",
    """alpha beta gamma delta varepsilon epsilon zeta eta theta vartheta iota kappa lambda mu nu xi
    pi rho sigma tau upsilon varphi phi chi psi omega varsigma Gamma Delta Theta Lambda Xi Pi Sigma
    Upsilon Phi Psi Omega""",
)
_SIGNS = _named(
    "×÷±∓·⋅≤≥≠≈≡∼∝∞∈∉⊂⊆∪∩∅→←↔⇒⇐⇔↑↓∑∏∫∂∇ℓ‖∣⊤⊥∀∃≪≫✓…⋯∗",
    """times div pm mp cdot cdot leq geq neq approx equiv sim propto infty in notin subset subseteq
    cup cap emptyset to leftarrow leftrightarrow Rightarrow Leftarrow Leftrightarrow uparrow
    downarrow sum prod int partial nabla ell Vert mid top perp forall exists ll gg checkmark
    ldots cdots ast""",
)
MATH_CHARACTERS = {char: f"\\{name}" for char, name in (_GREEK | _SIGNS).items()}
MATH_CHARACTERS |= {"−": "-", "′": "'", "″": "''", "ℝ": r"\mathbb{R}", "√": r"\surd"}
MATH_CHARACTERS |= {c: f"{{}}_{unicodedata.normalize('NFKC', c)}" for c in "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₚ"}
MATH_CHARACTERS |= {c: f"{{}}^{unicodedata.normalize('NFKC', c)}" for c in "⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ"}
MATH_CHARACTERS |= {"₊": "{}_+", "⁻": "{}^-"}

TEXT_CHARACTERS = frozenset(
    {*map(chr, range(0xA0, 0x17F))} - {*"ĦħĸĿŀŉŦŧ"} | {*"ȘșȚț–—‘’‚“”„†‡•…‰‹›€™"}
)
"""Beyond ASCII, what LaTeX reads from UTF-8 and finds in the T1 and TS1 encodings."""

SYMBOLS = frozenset({*_GREEK.values(), *_SIGNS.values()}) | _names(
    """varpi varrho varkappa le ge ne leqslant geqslant nleq ngeq nless ngtr lesssim gtrsim simeq
    cong doteq triangleq asymp prec succ preceq succeq ni supset supseteq subsetneq setminus
    varnothing land lor lnot neg wedge vee oplus otimes odot circ bullet star dagger ddagger
    rightarrow gets longrightarrow longleftarrow Longrightarrow Longleftarrow Longleftrightarrow
    implies impliedby iff mapsto nearrow searrow nmid parallel bot angle triangle square
    blacksquare prime hbar aleph Re Im imath jmath nexists therefore because intercal backslash
    dots vdots ddots colon vert lvert rvert lVert rVert langle rangle lfloor rfloor
    lceil rceil lbrace rbrace lbrack rbrack coprod iint iiint oint bigcup bigcap bigvee bigwedge
    bigoplus bigotimes arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf
    ker lg lim liminf limsup ln log max min Pr sec sin sinh sup tan tanh bmod quad qquad enspace
    thinspace displaystyle textstyle scriptstyle scriptscriptstyle pounds"""
)
ONE_ARGUMENT = _names(
    """hat widehat bar overline underline tilde widetilde vec dot ddot check breve acute grave
    mathring overrightarrow underbrace overbrace boxed sqrt mathrm mathbf mathit mathsf mathtt
    mathcal mathbb mathfrak boldsymbol operatorname text textrm textbf textit texttt phantom
    mathbin mathrel mathord mathop mathopen mathclose pmod"""
)
TWO_ARGUMENTS = _names("frac tfrac dfrac cfrac binom tbinom dbinom overset underset stackrel")
_STRUCTURE = _names(
    """begin end hline left middle right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl
    Biggr limits nolimits not hspace color"""
)
COMMANDS = SYMBOLS | ONE_ARGUMENT | TWO_ARGUMENTS | _STRUCTURE | {*"\\,:;! \n{}|$%#&_"}
ENVIRONMENTS = _names("aligned gathered cases array matrix pmatrix bmatrix Bmatrix vmatrix Vmatrix")
