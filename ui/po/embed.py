#!/usr/bin/env python3
"""Usage: embed.py OUTPUT.h LANGUAGE.po  Writes the text that translations.c includes."""
import ast
import re
import sys
from pathlib import Path

STRINGS = r'((?:"(?:[^"\\\n]|\\.)*"\s*)+)'
ENTRY = re.compile(rf"((?:^#.*\n)*)^msgid {STRINGS}^msgstr {STRINGS}", re.MULTILINE)


def unquote(strings: str) -> bytes:
    return ast.literal_eval(f"({strings})").encode()


def read_pairs(path: Path) -> list[tuple[bytes, bytes]]:
    """Leaves out the header and whatever is untranslated or fuzzy, as msgfmt does."""
    pairs = [
        (unquote(english), unquote(translated))
        for comments, english, translated in ENTRY.findall(path.read_text(encoding="utf-8-sig"))
        if not re.search(r"^#,.*fuzzy", comments, re.MULTILINE)
    ]
    return sorted(pair for pair in pairs if all(pair))


def literal(text: bytes) -> str:
    return '"' + "".join(f"\\{byte:03o}" for byte in text + b"\0") + '"\n'


if __name__ == "__main__":
    source = Path(sys.argv[2])
    name = source.stem.upper()
    texts = "".join(literal(text) for pair in read_pairs(source) for text in pair)
    Path(sys.argv[1]).write_text(f'static const char {name}[] =\n{texts}"";\n', encoding="ascii")
