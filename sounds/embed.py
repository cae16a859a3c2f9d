#!/usr/bin/env python3
"""Usage: embed.py OUTPUT.h CHIME.wav...  Writes the table that sound_file.c includes."""
import sys
from pathlib import Path


def row(path: Path) -> str:
    data = path.read_bytes()
    values = ",".join(map(str, data))
    return f'{{"{path.stem}", (const unsigned char[]){{{values}}}, {len(data)}}},\n'


if __name__ == "__main__":
    rows = "".join(row(Path(name)) for name in sys.argv[2:])
    table = f"static const struct built_in_chime BUILT_IN_CHIMES[] = {{\n{rows}}};\n"
    Path(sys.argv[1]).write_text(table, encoding="ascii")
