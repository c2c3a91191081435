"""Reading what a PDF or a LaTeX source prints, with programs that are not ours."""

import subprocess

from support import program


def pdf_pages(pdf):
    """The text of each page, with its white space collapsed."""
    command = [program("pdftotext"), "-layout", "-enc", "UTF-8", "-", "-"]
    text = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def pdf_text(pdf):
    return " ".join(pdf_pages(pdf))


def pdflatex(source, folder, runs=1):
    """The PDF and the log. An error or a missing character fails the test."""
    (folder / "job.tex").write_text(source, encoding="utf-8")
    command = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "job.tex"]
    for _ in range(runs):
        status = subprocess.run(command, cwd=folder, capture_output=True).returncode
        log = (folder / "job.log").read_text(encoding="latin-1")
        assert status == 0, log[-1500:]
    assert "Missing character" not in log
    return (folder / "job.pdf").read_bytes(), log


def pdf_pictures(pdf, folder):
    """Each page's pixels."""
    folder.mkdir()
    subprocess.run([program("pdftoppm"), "-r", "50", "-", folder / "page"], input=pdf, check=True)
    return [path.read_bytes() for path in sorted(folder.iterdir())]
