"""Writes a score, {beat: seconds}, as each program exports its markers.

Each writer takes (path, score, fps), and `start`, the seconds at which the timeline starts. A
timecode names the nearest frame, and every other unit is right to a millisecond.
"""

import csv
import io
import math
from functools import partial
from pathlib import Path

import mido

HOUR = 3600


def timecode(seconds, fps, start=0):
    """Not drop frame. `start` counts the seconds of a label, as 3600 does for 01:00:00:00."""
    base = math.ceil(fps)
    whole, frames = divmod(round(start * base) + round(seconds * fps), base)
    return f"{whole // HOUR:02}:{whole // 60 % 60:02}:{whole % 60:02}:{frames:02}"


def minutes(seconds):
    whole, thousandths = divmod(round(seconds * 1000), 1000)
    front = f"{whole // HOUR}:{whole // 60 % 60:02}" if whole >= HOUR else whole // 60
    return f"{front}:{whole % 60:02}.{thousandths:03}"


def measures(seconds, bpm=120):
    """To a hundredth of a beat, with four beats in a bar."""
    beats, hundredths = divmod(round(seconds * bpm / 60 * 100), 100)
    return f"{beats // 4 + 1}.{beats % 4 + 1}.{hundredths:02}"


def write_rows(path, rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    Path(path).write_bytes(text.getvalue().encode(encoding))


def plain(path, score, fps, start=0):
    rows = [(name, f"{start + time:.3f}") for name, time in score.items()]
    write_rows(path, [("name", "time"), *rows], lineterminator="\n")


def reaper(path, score, fps, start=0, ruler="minutes"):
    """With the ruler "measures", the film needs `tempo: 120`, and `start` is not used."""
    show = {
        "minutes": lambda time: minutes(start + time),
        "seconds": lambda time: f"{start + time:.3f}",
        "timecode": lambda time: timecode(time, fps, start),
        "measures": measures,
        "samples": lambda time: round((start + time) * 48000),
    }[ruler]
    rows = [(f"M{i}", name, show(score[name]), "", "") for i, name in enumerate(score, 1)]
    write_rows(path, [("#", "Name", "Start", "End", "Length"), *rows])


def resolve(path, score, fps, start=HOUR):
    """The edit index, showing markers."""
    header = "#,Reel,Match,V,C,Dur,Source In,Source Out,Record In,Record Out,Name,Color,Notes"
    rows = []
    for i, (name, time) in enumerate(score.items(), 1):
        source = timecode(0, fps), timecode(1 / fps, fps)
        record = timecode(time, fps, start), timecode(time + 1 / fps, fps, start)
        rows.append((i, "", "", "", "", "", *source, *record, "", "Blue", name))
    write_rows(path, [header.split(","), *rows])


def premiere(path, score, fps, start=0):
    header = "Marker Name", "Description", "In", "Out", "Duration", "Marker Type", ""
    rows = [
        (name, "", *[timecode(time, fps, start)] * 2, timecode(0, fps), "Comment", "")
        for name, time in score.items()
    ]
    write_rows(path, [header, *rows], "utf-16", delimiter="\t")


def audacity(path, score, fps, start=0):
    lines = [f"{start + time:.6f}\t{start + time:.6f}\t{name}\n" for name, time in score.items()]
    Path(path).write_text("".join(lines), encoding="utf-8")


def midi(path, score, fps, start=0):
    """Format 1, at 100 beats a minute for six seconds and then at 150. The markers have a track."""
    tempos = [
        mido.MetaMessage("set_tempo", tempo=600000),
        mido.MetaMessage("set_tempo", tempo=400000, time=9600),
    ]
    track, last = [], 0
    for name in sorted(score, key=score.get):
        time = start + score[name]
        tick = round(min(time, 6) * 1600 + max(time - 6, 0) * 2400)
        track.append(mido.MetaMessage("marker", text=name, time=tick - last))
        last = tick
    tracks = [mido.MidiTrack(tempos), mido.MidiTrack(track)]
    mido.MidiFile(ticks_per_beat=960, charset="utf-8", tracks=tracks).save(path)


# By the name of a file to write. These suit any film.
FORMATS = {
    "plain.csv": plain,
    "reaper.csv": reaper,
    "reaper-seconds.csv": partial(reaper, ruler="seconds"),
    "reaper-timecode.csv": partial(reaper, ruler="timecode"),
    "resolve.csv": resolve,
    "premiere.csv": premiere,
    "audacity.txt": audacity,
    "markers.mid": midi,
}
