#!/usr/bin/env python3
"""Score a voice's intelligibility with PocketSphinx (standard library only).

    score_voice.py 'espeak-ng -v en-us -w {wav} {text}'

{text} and {wav} are substituted already shell-quoted: do not quote them again.
Needs: apt-get install pocketsphinx pocketsphinx-en-us sox
Reads phrases.txt, rhymes.txt and sentences.txt from beside this file.

Each clip is mixed to 16 kHz mono, trimmed, set to a fixed RMS level, padded,
and given a seeded noise floor, so that level, sample rate and digital silence
do not decide the score. Same audio and same --seed give the same score.
"""
import argparse
import array
import json
import math
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
import wave
import zlib
from pathlib import Path

HERE = Path(__file__).resolve().parent
MODEL = Path("/usr/share/pocketsphinx/model/en-us")
RATE = 16000
SPEECH_RMS = 1640.0  # -26 dBFS
PAD = RATE // 4

Pairs = list[tuple[str, str]]  # what was said, and what was heard


def run(cmd: str | list[str], shell: bool = False) -> bytes:
    try:
        p = subprocess.run(
            cmd, shell=shell, stdin=subprocess.DEVNULL, capture_output=True, timeout=300
        )
    except subprocess.TimeoutExpired:
        sys.exit(f"timed out: {cmd}")
    if p.returncode:
        sys.exit(f"failed ({p.returncode}): {cmd}\n" + p.stderr.decode(errors="replace")[-1000:])
    return p.stdout


def read_list(path: Path) -> list[str]:
    lines = (s.strip() for s in path.read_text().splitlines())
    return [s for s in lines if s and not s.startswith("#")]


def speak(template: str, text: str, tmp: Path) -> list[float]:
    """Return the voice's samples at 16 kHz, trimmed and at SPEECH_RMS."""
    wav = tmp / "spoken.wav"
    wav.unlink(missing_ok=True)
    run(
        template.replace("{wav}", shlex.quote(str(wav))).replace("{text}", shlex.quote(text)),
        shell=True,
    )
    if not wav.exists():
        sys.exit(f"the command wrote no WAV file for {text!r}")
    x = array.array(
        "f", run(["sox", "-D", "-v", "0.5", str(wav), "-t", "f32", "-c", "1", "-r", str(RATE), "-"])
    )
    floor = max((abs(v) for v in x), default=0.0) * 0.003
    loud = [i for i, v in enumerate(x) if abs(v) > floor]
    if not loud:
        return []
    x = x[loud[0] : loud[-1] + 1]
    gain = SPEECH_RMS / math.sqrt(sum(v * v for v in x) / len(x))
    return [v * gain for v in x]


def write_take(path: Path, x: list[float], noise: list[float], key: str) -> None:
    """Write x, padded, plus a stretch of noise chosen by key."""
    h = zlib.crc32(key.encode())
    x = [0.0] * (PAD + h % 160) + x + [0.0] * PAD  # also shifts the frame grid
    n, at = len(noise), h >> 8
    pcm = array.array(
        "h", (max(-32768, min(32767, round(v + noise[(at + i) % n]))) for i, v in enumerate(x))
    )
    with wave.open(str(path), "wb") as w:
        w.setparams((1, 2, RATE, 0, "NONE", ""))
        w.writeframes(pcm.tobytes())


def decode(tmp: Path, names: list[str], options: list[str]) -> list[str]:
    (tmp / "ctl").write_text("".join(n + "\n" for n in names))
    run(
        [
            "pocketsphinx_batch",
            "-hmm",
            str(MODEL / "en-us"),
            "-adcin",
            "yes",
            "-adchdr",
            "44",
            "-cepdir",
            str(tmp),
            "-cepext",
            ".wav",
            "-remove_silence",
            "no",
            "-ctl",
            str(tmp / "ctl"),
            "-hyp",
            str(tmp / "hyp"),
        ]
        + options
    )
    heard = {}
    for line in (tmp / "hyp").read_text().splitlines():
        words, _, tail = line.rpartition("(")
        heard[tail.split()[0]] = words.strip()
    return [heard[n] for n in names]


def grammar_options(tmp: Path, choices: list[str], lexicon: dict[str, list[str]]) -> list[str]:
    words = sorted({w for c in choices for w in c.split()})
    missing = [w for w in words if w not in lexicon]
    if missing:
        sys.exit(f"not in the recognizer's dictionary: {missing}")
    (tmp / "g.dict").write_text("".join(e + "\n" for w in words for e in lexicon[w]))
    (tmp / "g.jsgf").write_text(
        "#JSGF V1.0;\ngrammar g;\npublic <s> = " + " | ".join(choices) + ";\n"
    )
    # Very wide beams and no lattice pass: a forced choice among whole phrases.
    return [
        "-jsgf",
        str(tmp / "g.jsgf"),
        "-dict",
        str(tmp / "g.dict"),
        "-bestpath",
        "no",
        "-beam",
        "1e-200",
        "-pbeam",
        "1e-200",
        "-wbeam",
        "1e-200",
    ]


def edit_distance(a: list[str], b: list[str]) -> int:
    row = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        prev, row = row, [i]
        for j, y in enumerate(b, 1):
            row.append(min(prev[j] + 1, row[-1] + 1, prev[j - 1] + (x != y)))
    return row[-1]


def main() -> None:
    ap = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    ap.add_argument("template", help="shell command with {text} and {wav}")
    ap.add_argument(
        "--tests",
        nargs="+",
        default=["closed", "rhyme", "open"],
        choices=["closed", "rhyme", "open"],
    )
    ap.add_argument("--snr", type=float, default=40, help="white noise, dB below speech (40)")
    ap.add_argument("--takes", type=int, default=3, help="noise draws per closed/rhyme item (3)")
    ap.add_argument("--seed", type=int, default=0)
    ap.add_argument("--lists", type=Path, default=HERE, help="folder with the three lists")
    ap.add_argument("--keep", type=Path, help="keep the conditioned WAV files here")
    ap.add_argument("--json", type=Path, help="write every [said, heard] pair here")
    ap.add_argument("-v", "--verbose", action="store_true", help="print each miss")
    a = ap.parse_args()
    if "{text}" not in a.template or "{wav}" not in a.template:
        ap.error("the template needs both {text} and {wav}")
    if a.takes < 1:
        ap.error("--takes must be at least 1")
    if not (shutil.which("sox") and shutil.which("pocketsphinx_batch") and MODEL.is_dir()):
        sys.exit("needs: apt-get install pocketsphinx pocketsphinx-en-us sox")

    start = time.monotonic()
    rng = random.Random(a.seed)
    noise = [rng.gauss(0, SPEECH_RMS * 10 ** (-a.snr / 20)) for _ in range(10 * RATE)]
    lexicon: dict[str, list[str]] = {}
    for entry in read_list(MODEL / "cmudict-en-us.dict"):
        lexicon.setdefault(entry.split()[0].split("(")[0], []).append(entry)
    results = {}

    with tempfile.TemporaryDirectory(prefix="score_voice.") as folder:
        tmp = Path(folder)

        def judge(tag: str, texts: list[str], takes: int, options: list[str]) -> Pairs:
            names, said, silent = [], [], []
            for i, text in enumerate(texts):
                x = speak(a.template, text, tmp)
                for t in range(takes):
                    name = f"{tag}_{i:02}_{t}"
                    write_take(tmp / f"{name}.wav", x, noise, f"{a.seed} {t} {text}")
                    if a.keep:
                        a.keep.mkdir(parents=True, exist_ok=True)
                        shutil.copy(tmp / f"{name}.wav", a.keep)
                    names.append(name)
                    said.append(text)
                    silent.append(not x)
            heard = decode(tmp, names, options)
            pairs = [(s, "" if z else h) for s, h, z in zip(said, heard, silent)]
            if a.verbose:
                for s, h in pairs:
                    if s != h:
                        print(f"  {tag}: {s!r} heard as {h!r}")
            return pairs

        def accuracy(pairs: Pairs) -> str:
            ok = sum(s == h for s, h in pairs)
            return f"{100 * ok / max(1, len(pairs)):.1f}% ({ok}/{len(pairs)})"

        if "closed" in a.tests:
            phrases = read_list(a.lists / "phrases.txt")
            results["closed"] = judge(
                "closed", phrases, a.takes, grammar_options(tmp, phrases, lexicon)
            )
            print("closed-set accuracy:", accuracy(results["closed"]))
        if "rhyme" in a.tests:
            by_place: dict[str, Pairs] = {"I": [], "F": []}
            for n, line in enumerate(read_list(a.lists / "rhymes.txt")):
                place, *words = line.split()
                by_place[place] += judge(
                    f"rhyme{n:02}", words, a.takes, grammar_options(tmp, words, lexicon)
                )
            results["rhyme"] = by_place["I"] + by_place["F"]
            print(
                f"rhyme-test accuracy: {accuracy(results['rhyme'])}"
                f"  initial {accuracy(by_place['I'])}  final {accuracy(by_place['F'])}"
            )
        if "open" in a.tests:
            results["open"] = judge(
                "open",
                read_list(a.lists / "sentences.txt"),
                1,
                [
                    "-lm",
                    str(MODEL / "en-us.lm.bin"),
                    "-maxhmmpf",
                    "3000",
                    "-fwdflat",
                    "no",
                    "-dict",
                    str(MODEL / "cmudict-en-us.dict"),
                ],
            )
            errors = sum(edit_distance(s.split(), h.split()) for s, h in results["open"])
            total = sum(len(s.split()) for s, _ in results["open"])
            print(f"open WER: {100 * errors / total:.1f}% ({errors}/{total})")
    if a.json:
        a.json.write_text(json.dumps(results))
    print(f"time: {time.monotonic() - start:.1f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
