#!/usr/bin/env python3
"""Synthesises the chimes and writes them beside this script."""
import math
import struct
import wave
from pathlib import Path
from typing import NamedTuple

RATE_HZ = 32000
PEAK = 0.45  # two chimes of a burst overlap, and their sum must not clip
ATTACK_S = 0.004
FADE_S = 0.12


class Partial(NamedTuple):
    ratio: float
    level: float
    decay_s: float


class Note(NamedTuple):
    start_s: float
    pitch: int  # MIDI: 69 is A4
    level: float


class Chime(NamedTuple):
    length_s: float
    timbre: list[Partial]
    notes: list[Note]


# Higher partials die first, as they do in a struck bar. The near-unison adds a slow shimmer.
GLASS = [Partial(1, 1, 0.17), Partial(1.003, 0.3, 0.2), Partial(2, 0.2, 0.09),
         Partial(3.01, 0.07, 0.05)]
WOOD = [Partial(1, 1, 0.13), Partial(3.99, 0.2, 0.03), Partial(9.2, 0.03, 0.012)]
BELL = [Partial(0.5, 0.25, 0.16), Partial(1, 1, 0.14), Partial(2, 0.45, 0.09),
        Partial(2.76, 0.22, 0.06), Partial(5.4, 0.06, 0.025)]
FELT = [Partial(1, 1, 0.22), Partial(2, 0.12, 0.1)]

CHIMES = {
    "approval": Chime(0.7, GLASS, [Note(0, 79, 0.85), Note(0.11, 84, 1)]),
    "high-risk": Chime(0.7, BELL, [Note(0, 83, 0.9), Note(0.095, 83, 0.8), Note(0.19, 77, 1)]),
    "question": Chime(0.65, WOOD, [Note(0, 74, 0.8), Note(0.085, 76, 0.7), Note(0.19, 81, 1)]),
    "finished": Chime(0.9, FELT, [Note(0, 79, 0.7), Note(0.12, 76, 0.75), Note(0.24, 72, 1)]),
}


def strike(note: Note, timbre: list[Partial], time_s: float) -> float:
    age_s = time_s - note.start_s
    if age_s < 0:
        return 0
    pitch_hz = 440 * 2 ** ((note.pitch - 69) / 12)
    tone = sum(
        level * math.exp(-age_s / decay_s) * math.sin(math.tau * pitch_hz * ratio * age_s)
        for ratio, level, decay_s in timbre
    )
    return note.level * ease(age_s / ATTACK_S) * tone


def ease(progress: float) -> float:
    """Rises smoothly from 0 to 1, since a sudden edge is heard as a click."""
    return math.sin(min(progress, 1) * math.pi / 2) ** 2


def render(chime: Chime) -> bytes:
    times = [index / RATE_HZ for index in range(round(chime.length_s * RATE_HZ))]
    samples = [
        ease((chime.length_s - time_s) / FADE_S)
        * sum(strike(note, chime.timbre, time_s) for note in chime.notes)
        for time_s in times
    ]
    scale = PEAK * 32767 / max(map(abs, samples))
    return b"".join(struct.pack("<h", round(sample * scale)) for sample in samples)


def main() -> None:
    for name, chime in CHIMES.items():
        with wave.open(str(Path(__file__).with_name(f"{name}.wav")), "wb") as file:
            file.setparams((1, 2, RATE_HZ, 0, "NONE", ""))
            file.writeframes(render(chime))


if __name__ == "__main__":
    main()
