// Says how a beat did, in marks and words as well as colour.
"use strict";

window.review.define("verdicts", ({ units }) => {
  const { seconds, count, framesIn, frameNear, clamp } = units;
  const mark = (ok) => (ok ? "✓" : "✗");
  const tone = (ok) => (ok ? "good" : "bad");
  const way = (beat) => (beat.measured < beat.score ? "early" : "late");

  function word(beat) {
    if (beat.measured === null || beat.unseen) return "not seen";
    return beat.ok ? "on time" : way(beat);
  }

  const label = (beat) => `${mark(beat.ok)} ${word(beat)}`;

  function finding(beat) {
    if (!beat.ok) return `✗ ${beat.advice ?? word(beat)}`;
    const frames = Math.abs(framesIn(beat.dt));
    if (!frames) return "✓ Lands on the scored frame.";
    const off = `${seconds(Math.abs(beat.dt))} (${count(frames, "frame")}) ${way(beat)}`;
    return `✓ Lands ${off}, within ±${beat.tolerance} s.`;
  }

  // Where to look for a beat: its onset or, if it was not seen, its place in the score.
  const frameOf = (beat) => clamp(beat.frame ?? frameNear(beat.score), units.first, units.last);

  return { mark, tone, word, label, finding, frameOf };
});
