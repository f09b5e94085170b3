// Frames and seconds, and how figures are worded. Frames are the scene's: the title card's are negative.
"use strict";

window.review.define("units", ({ film }) => {
  const rateOf = (video) => video.fps[0] / video.fps[1];
  const fps = rateOf(film);
  const first = 0 - film.title_frames;
  const last = film.frame_count + film.end_frames - 1;

  const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
  const frameNear = (time) => Math.round(time * fps);
  const seconds = (time) => `${time.toFixed(3)} s`;
  const signed = (value, digits = 0) =>
    `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(digits)}`;
  const brief = (value) => String(Number(value.toPrecision(4)));
  const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
  const framesIn = (time) => Math.sign(time) * frameNear(Math.abs(time));
  const shotAt = (frame) => film.shots.find((s) => frame >= s.first_frame && frame < s.end_frame);

  // The smallest of 1, 2, 5, 10, 20... that is at least `least`.
  function roundStep(least) {
    const power = 10 ** Math.floor(Math.log10(least));
    return power * [1, 2, 5, 10].find((factor) => factor * power >= least);
  }

  return {
    rateOf,
    fps,
    first,
    last,
    clamp,
    frameNear,
    framesIn,
    seconds,
    signed,
    brief,
    count,
    shotAt,
    roundStep,
  };
});
