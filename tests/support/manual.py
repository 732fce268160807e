"""Runs the examples on a page of the manual. docs/develop/testing.md says how to write them."""

import doctest
import os
import re
import shlex
from pathlib import Path
from typing import NamedTuple

import cv2

from rolltray.camera.source import DEMO_CLIP
from tests.support.command_line import run
from tests.support.interpreter import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*/*.md")), *sorted(ROOT.glob("hardware/*.md"))]
STILL_FRAME = 100  # of the demo clip, where a white 3 and a white 6 lie still


class Block(NamedTuple):
    language: str
    options: list[str]
    text: str
    line: int

    @property
    def file(self):
        """The file that a block with `title="NAME"` stands for."""
        return next((o.removeprefix("title=") for o in self.options if o[:6] == "title="), None)


def fenced(page):
    text = page.read_text(encoding="utf-8")
    for found in re.finditer(r"^( *)```(\w*)(.*)\n((?:.*\n)*?)\1```$", text, re.MULTILINE):
        indent, language, options, body = found.groups()
        body = re.sub(f"(?m)^{indent}", "", body)
        yield Block(language, shlex.split(options), body, text.count("\n", 0, found.start()) + 1)


def blocks(page, language):
    """The text of each block in that language, on a page under docs/."""
    return [block.text for block in fenced(ROOT / "docs" / page) if block.language == language]


def steps(block):
    """A console block's commands, each with the output that is shown for it."""
    assert block.text.startswith("$ "), f"The console block at line {block.line} needs a prompt."
    return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.text, re.MULTILINE)


def type_in(command):
    """A command's exit status, and all that it printed."""
    # A shell starts a comment only at the start of a word, and shlex anywhere in one.
    program, *arguments = shlex.split(re.sub(r"""\s+# [^"']*$|\s\s+# .*""", "", command))
    if program == "cat":
        return 0, "".join(Path(name).read_text(encoding="utf-8-sig") for name in arguments)
    assert program in ("rolltray", ".venv/bin/rolltray"), f"Cannot run {command}: use an sh block."
    status, out, err = run("", *arguments)
    return status, out + err


def check_command(command, shown):
    status, printed = type_in(command)
    if printed == shown and shown:
        return  # which may be a refusal
    fits = not shown or doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS)
    assert status == 0 and fits, f"$ {command}\nThe page shows:\n{shown}It printed:\n{printed}"


def check_session(page, block, names):
    session = doctest.DocTestParser().get_doctest(block.text, names, "", str(page), block.line)
    assert session.examples, f"The pycon block at line {block.line} needs a prompt."
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert not runner.run(session, out=report.append, clear_globs=False).failed, "".join(report)
    names.update(session.globs)


def write_photo(path):
    clip = cv2.VideoCapture(str(DEMO_CLIP))
    for _ in range(STILL_FRAME):
        clip.grab()
    assert cv2.imwrite(str(path), clip.read()[1])
    clip.release()


def follow(page, folder, monkeypatch):
    """Do as a reader would, from the top of the page, in an empty folder and with no data."""
    monkeypatch.chdir(folder)
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("ROLLTRAY_HOME", str(folder / "data"))
    if "throw.jpg" in page.read_text(encoding="utf-8"):
        write_photo(folder / "throw.jpg")
    names = {}
    for block in fenced(page):
        if "fresh" in block.options:
            monkeypatch.setenv("ROLLTRAY_HOME", str(folder / f"data-{block.line}"))
        if block.file:
            path = Path(os.path.expandvars(block.file))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(block.text, encoding="utf-8")
        elif block.language == "console":
            for command, shown in steps(block):
                check_command(command, shown)
        elif block.language == "pycon":
            check_session(page, block, names)
