// The span of frames that the timeline shows, and the overview that moves it. Emits "zoom" when it changes.
"use strict";

window.review.define("zoom", ({ film, dom, units, verdicts, paint, player, on, emit }) => {
  const { colors, box } = paint;
  const FEWEST_FRAMES = 12;
  const whole = units.last + 1 - units.first;
  const overview = dom.byId("overview");

  const zoom = {
    from: units.first,
    length: whole,

    show(from, length) {
      zoom.length = units.clamp(length, Math.min(FEWEST_FRAMES, whole), whole);
      zoom.from = units.clamp(from, units.first, units.last + 1 - zoom.length);
      emit("zoom");
    },

    // Magnifies, keeping `frame` where it is.
    by(factor, frame) {
      const share = (frame - zoom.from) / zoom.length;
      zoom.show(zoom.from, zoom.length / factor);
      zoom.show(frame - share * zoom.length, zoom.length);
    },

    reveal(frame) {
      if (frame + 1 > zoom.from && frame < zoom.from + zoom.length) return;
      const lead = 0.5 - 0.45 * player.direction;
      zoom.show(frame - lead * zoom.length, zoom.length);
    },
  };

  const redraw = paint.keepDrawn(overview, (pen, width, height) => {
    const x = (frame) => ((frame - units.first) / whole) * width;
    box(pen, colors.well, 0, 0, width, height);
    box(pen, colors.line, x(zoom.from), 0, Math.max(3, (zoom.length / whole) * width), height);
    for (const beat of film.beats) {
      const at = x(verdicts.frameOf(beat));
      if (beat.ok) box(pen, colors.dim, Math.round(at), height / 2 - 2, 1, 4);
      else paint.onset(pen, false, at, height / 2);
    }
    box(pen, colors.accent, Math.round(x(player.frame)), 0, 1, height);
  });

  function aboutPlayhead(factor) {
    zoom.reveal(player.frame);
    zoom.by(factor, player.frame + 0.5);
  }

  dom.onDrag(overview, (event) => {
    const middle = units.first + (event.offsetX / overview.clientWidth) * whole;
    zoom.show(middle - zoom.length / 2, zoom.length);
  });
  dom.byId("zoom-in").onclick = () => aboutPlayhead(2);
  dom.byId("zoom-out").onclick = () => aboutPlayhead(0.5);
  dom.byId("zoom-fit").onclick = () => zoom.show(units.first, whole);
  on("moved", zoom.reveal);
  on("moved", redraw);
  on("zoom", redraw);
  return zoom;
});
