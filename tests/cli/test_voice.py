"""Spoken lines as Praat measures them, and the jaw that follows them."""

import math
import statistics
import subprocess

import pytest

import films
from harness import SAMPLE_RATE, DowelCase, json_lines, read_wav

FPS = 100
START = 0.3
GAPE = 20  # degrees

# A row for every 10 ms that is voiced: time, pitch, and the first two formants.
ANALYSIS = """
form Analysis
    sentence path
    real ceiling
endform
Read from file: path$
sound = Convert to mono
pitch = To Pitch: 0.01, 60, 500
frames = Get number of frames
selectObject: sound
formants = To Formant (burg): 0.01, 5, ceiling, 0.025, 50
for frame to frames
    selectObject: pitch
    time = Get time from frame number: frame
    f0 = Get value in frame: frame, "Hertz"
    selectObject: formants
    f1 = Get value at time: 1, time, "hertz", "linear"
    f2 = Get value at time: 2, time, "hertz", "linear"
    if f0 <> undefined and f2 <> undefined
        appendInfoLine: time, " ", f0, " ", f1, " ", f2
    endif
endfor
"""

# The first two formants that each steady vowel aims at half way through, for a tract of length 1.
VOWELS = {
    "IY": (298, 2210),
    "IH": (420, 1810),
    "EH": (575, 1690),
    "AE": (755, 1650),
    "AA": (720, 1190),
    "AO": (620, 960),
    "AH": (615, 1275),
    "UH": (470, 1175),
    "UW": (325, 1200),
    "ER": (455, 1325),
}


def semitones(high, low):
    return 12 * math.log2(high / low)


class Spoken(DowelCase):
    def speak(self, text, voice=None, **line):
        """The samples of one channel, from the line's time to its last sound."""
        rig = {"joints": {"jaw": {}}, "controls": {"gape": {"jaw.pitch": GAPE}}}
        film = films.film(
            4 * FPS,
            FPS,
            rigs={"head": rig},
            actors={"ann": {"rig": "head"}},
            voices={"ann": voice or {}},
            lines={"only": {"time": START, "speaker": "ann", "text": text, **line}},
        )
        self.write("film.yaml", film)
        self.dowel("mix", "-o", "mix.wav", "--stems", ".")
        samples = read_wav(self.folder / "voice.wav")[1][::2]
        last = next(i for i in reversed(range(len(samples))) if abs(samples[i]) > 100)
        return samples[round(START * SAMPLE_RATE) : last]

    def analyse(self, ceiling=5000):
        """Of the last line spoken: times from its start, pitches, and the two formants."""
        script = self.write("analysis.praat", ANALYSIS)
        command = ["praat", "--no-pref-files", "--run", script, "voice.wav", str(ceiling)]
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        times, *rest = zip(*(map(float, row.split()) for row in output.splitlines()))
        return [time - START for time in times], *rest

    def pitches(self, text, **line):
        self.speak(text, **line)
        return self.analyse()[1]


@pytest.mark.judge
class Vowels(Spoken):
    def test_praat_finds_the_first_two_formants_within_5_per_cent(self):
        for vowel, targets in VOWELS.items():
            self.speak("ah", phonemes={"ah": vowel + "1"}, pace=0.5)
            for track, target in zip(self.analyse()[2:], targets):
                middle = statistics.median(track[len(track) // 4 : -len(track) // 4])
                with self.subTest(vowel=vowel, target=target):
                    self.assertAlmostEqual(middle, target, delta=0.05 * target)


class Overrides(Spoken):
    @pytest.mark.judge
    def test_pace_divides_the_length_and_leaves_the_pitch(self):
        text = "We are all on our way"
        length, pitch = len(self.speak(text)), statistics.median(self.analyse()[1])
        for pace in (0.7, 1.6):
            self.assertAlmostEqual(length / len(self.speak(text, pace=pace)), pace, delta=0.1)
            self.assertAlmostEqual(statistics.median(self.analyse()[1]), pitch, delta=3)

    @pytest.mark.judge
    def test_pitch_shifts_by_semitones_and_keys_count_from_the_lines_start(self):
        text = "We are all on our way"
        plain = self.pitches(text)
        shifted = self.pitches(text, pitch=-3)
        keyed = self.pitches(text, pitch=[[0.35, 0], [0.5, 5]])
        for changed, frame, shift in ((shifted, 25, -3), (keyed, 25, 0), (keyed, 60, 5)):
            self.assertAlmostEqual(semitones(changed[frame], plain[frame]), shift, delta=0.5)

    @pytest.mark.judge
    def test_stress_moves_the_peak_of_pitch_to_its_word(self):
        places = []
        for word in ("Ann", "will", ["win"]):
            pitches = self.pitches("Ann will win.", stress=word)
            places.append(pitches.index(max(pitches)) / len(pitches))
        self.assertEqual([int(3 * place) for place in places], [0, 1, 2], places)

    @pytest.mark.judge
    def test_phonemes_make_one_word_sound_as_another(self):
        def second_formant(text, **given):
            self.speak(text, **given)
            return statistics.median(self.analyse()[3])

        lee, law = second_formant("lees"), second_formant("laws")
        self.assertGreater(lee, law + 500)
        as_lee, as_law = {"Xú": "L IY1"}, {"xu": "l ao"}
        self.assertAlmostEqual(second_formant("Xu's", phonemes=as_lee), lee, delta=100)
        self.assertAlmostEqual(second_formant("Xu's", voice={"phonemes": as_lee}), lee, delta=100)
        both = second_formant("Xu's", voice={"phonemes": as_lee}, phonemes=as_law)
        self.assertAlmostEqual(both, law, delta=100)

    def test_a_mistake_has_its_line_and_column(self):
        self.write("film.yaml", films.film(24, include=["lines.yaml"]))
        self.write("lines.yaml", "lines:\n  a: {time: 0, text: Come here, stress: hear}\n")
        self.assert_refused(["mix", "-o", "a.wav"], "lines.yaml:2:41:", "did you mean 'here'")

    def test_the_samples_are_the_same_on_every_run_and_thread_count(self):
        self.speak("Dr. Xu paid £5", stress="paid", pitch=2, pace=1.2, phonemes={"Xu": "SH UW"})
        for command in (["mix"], ["say", "“Café” opens at 10:30, hmm?"]):
            takes = set()
            for threads in (1, 1, 2, 7):
                self.dowel(*command, "-o", "take.wav", "--threads", threads)
                takes.add((self.folder / "take.wav").read_bytes())
            self.assertEqual(len(takes), 1)


class Jaw(Spoken):
    def openings(self):
        """For every frame, from 0 to 1."""
        poses = json_lines(self.dowel("pose", "--json").stdout)
        return [pose["angles"]["ann.jaw"][1] / GAPE for pose in poses]

    def follow(self, text, **line):
        """The jaw's opening and the voice's RMS, at each frame from the line's start."""
        samples, step = self.speak(text, drives="gape", **line), SAMPLE_RATE // FPS
        spans = (samples[max(at - step, 0) : at + step] for at in range(0, len(samples), step))
        levels = [math.hypot(*span) / math.sqrt(len(span)) for span in spans]
        return self.openings()[round(START * FPS) :], levels

    def test_it_is_in_step_with_the_voices_envelope(self):
        # The first three start with a silent closure, which is not played.
        for text in ("Papa bought a top", "Top of the shop", "Chop the stock", "Bob sat back"):
            jaw, levels = self.follow(text, pace=0.7)
            count = len(levels) - 20
            fits = {
                lag: statistics.correlation(jaw[10 + lag :][:count], levels[10:][:count])
                for lag in range(-10, 11)
            }
            with self.subTest(text=text):
                self.assertGreater(fits[0], 0.7)
                self.assertLessEqual(abs(max(fits, key=fits.get)), 2)

    @pytest.mark.judge
    def test_it_is_shut_while_an_m_sounds_and_wide_for_aa(self):
        jaw, levels = self.follow("ama", phonemes={"ama": "AA1 M AA1"}, pace=0.5)
        times, _, first_formants, _ = self.analyse()
        inside = range(8, len(levels) - 20)
        shut = [frame for frame in inside if jaw[frame] == 0]
        hummed = [round(t * FPS) for t, f1 in zip(times, first_formants) if f1 < 500]
        hummed = [frame for frame in hummed if frame in inside]
        self.assertAlmostEqual(shut[0], hummed[0], delta=2)
        self.assertAlmostEqual(shut[-1], hummed[-1], delta=2)
        self.assertGreater(min(max(jaw[: shut[0]]), max(jaw[shut[-1] :])), 0.6)

    def test_it_opens_less_for_a_close_vowel_and_a_soft_line(self):
        def widest(text, manner):
            self.speak(text, drives="gape", manner=manner)
            return max(self.openings())

        self.assertAlmostEqual(widest("Ma", "call"), 1)
        self.assertLess(widest("Ma", "soft"), 0.6)
        self.assertLess(widest("Me", "call"), 0.5)
        self.assertEqual(widest("Hmm", "call"), 0)

    def test_a_voice_drives_it_only_during_lines_that_do_not_opt_out(self):
        end = START + len(self.speak("Ah", voice={"drives": "gape"})) / SAMPLE_RATE
        moving = [frame / FPS for frame, opening in enumerate(self.openings()) if opening]
        self.assertAlmostEqual(moving[0], START, delta=0.1)
        self.assertAlmostEqual(moving[-1], end, delta=0.15)
        self.speak("Ah", voice={"drives": "gape"}, drives=None)
        self.assertFalse(any(self.openings()))
