// Says how a beat did, in marks and words as well as colour.
"use strict";

window.review.define("verdicts", ({ units }) => {
  const { seconds, count, framesIn, frameNear, clamp } = units;
  const mark = (ok) => (ok ? "✓" : "✗");
  const tone = (ok) => (ok ? "good" : "bad");
  const way = (beat) => (beat.measured < beat.score ? "early" : "late");

  function word(beat) {
    if (beat.measured === null) return "not seen";
    return beat.ok ? "on time" : way(beat);
  }

  const label = (beat) => `${mark(beat.ok)} ${word(beat)}`;

  function finding(beat) {
    if (beat.rule === null)
      return `✗ Scored at ${seconds(beat.score)}, but no measure has its name.`;
    if (beat.measured === null) return `✗ Scored at ${seconds(beat.score)}, but never seen.`;
    const frames = Math.abs(framesIn(beat.dt));
    const off = `${seconds(Math.abs(beat.dt))} (${count(frames, "frame")}) ${way(beat)}`;
    const allowed = `±${beat.tolerance} s`;
    if (!beat.ok) return `✗ Misses: ${off}, outside ${allowed}.`;
    return frames ? `✓ Lands: ${off}, within ${allowed}.` : "✓ Lands on the scored frame.";
  }

  // Where to look for a beat: its onset or, if it was not seen, its place in the score.
  const frameOf = (beat) => clamp(beat.frame ?? frameNear(beat.score), units.first, units.last);

  return { mark, tone, word, label, finding, frameOf };
});
