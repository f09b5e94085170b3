// Plots the chosen beat's signal, with its threshold and crossing, and the score's time and tolerance.
"use strict";

window.review.define("beatPlot", ({ film, dom, units, paint, player, beats, on }) => {
  const { colors, faint, box, label, stroke } = paint;
  const canvas = dom.byId("beat-plot");
  const MARGIN = { left: 50, right: 10, top: 24, bottom: 22 };
  let plot = null;

  // A move, and any signal of several numbers, is plotted as its distance from the baseline.
  function measure(beat) {
    const signal = film.signals[beat.signal];
    const [first, last] = beats.span(beat);
    let values = signal.steady.slice(first, last + 1);
    const relative = ["moves", "settles"].includes(beat.change) || signal.width > 1;
    if (relative) {
      const origin = [beat.baseline ?? signal.steady.find((value) => value !== null)].flat();
      const distance = (value) => Math.hypot(...[value].flat().map((part, i) => part - origin[i]));
      values = values.map((value) => (value === null ? null : distance(value)));
    }
    const threshold = beat.threshold ?? (relative ? beat.amount : null);
    const levels = [...values, threshold].filter((value) => value !== null);
    const low = levels.reduce((a, b) => Math.min(a, b), levels[0] ?? 0);
    const high = levels.reduce((a, b) => Math.max(a, b), low);
    const pad = (high - low || beat.amount || 1) * 0.12;
    const title = `${signal.name}${relative ? ", distance moved" : ""}${signal.unit ? ` (${signal.unit})` : ""}`;
    return { beat, title, first, last, values, threshold, low: low - pad, high: high + pad };
  }

  const frameWidth = (width) =>
    (width - MARGIN.left - MARGIN.right) / Math.max(1, plot.last - plot.first);

  function drawAxes(pen, { x, y, left, right, bottom }) {
    const rise = units.roundStep((plot.high - plot.low) / 5);
    for (let i = Math.ceil(plot.low / rise); i * rise <= plot.high; i++) {
      box(pen, colors.raised, left, Math.round(y(i * rise)), right - left, 1);
      label(pen, colors.dim, String(Number((i * rise).toPrecision(6))), left - 6, y(i * rise), {
        align: "right",
      });
    }
    const run = units.roundStep(48 / (x(units.fps) - x(0)));
    for (let i = Math.ceil(plot.first / units.fps / run); i * run * units.fps <= plot.last; i++) {
      const at = x(i * run * units.fps);
      box(pen, colors.line, Math.round(at), bottom, 1, 4);
      if (at < right - 10)
        label(pen, colors.dim, `${Number((i * run).toFixed(3))} s`, at, bottom + 13, {
          align: "center",
        });
    }
  }

  function drawScore(pen, { x, left, right, top, bottom }) {
    const { score, tolerance } = plot.beat;
    const at = (time) => units.clamp(x(time * units.fps), left, right);
    const [from, to] = [at(score - tolerance), at(score + tolerance)];
    box(pen, faint(colors.text, 0.08), from, top, to - from, bottom - top);
    if (at(score) === x(score * units.fps))
      box(pen, colors.text, Math.round(at(score)), top, 1, bottom - top);
    const middle = units.clamp(at(score), left + 44, right - 44);
    label(pen, colors.text, `score ±${tolerance} s`, middle, top - 9, { align: "center" });
  }

  // Named at the end that the signal is further from.
  function drawThreshold(pen, { y, left, right, top }) {
    const level = y(plot.threshold);
    pen.beginPath();
    pen.moveTo(left, level);
    pen.lineTo(right, level);
    pen.setLineDash([4, 3]);
    stroke(pen, colors.near, 1);
    pen.setLineDash([]);
    const gap = (value) => Math.abs((value ?? Infinity) - plot.threshold);
    const atLeft = gap(plot.values[0]) > gap(plot.values.at(-1));
    const text = `threshold ${units.brief(plot.threshold)}`;
    const place = [atLeft ? left + 4 : right - 2, level + (level < top + 16 ? 9 : -8)];
    label(pen, colors.near, text, ...place, { align: atLeft ? "left" : "right" });
  }

  function drawSignal(pen, { x, y }) {
    const dotted = x(1) - x(0) > 6;
    pen.beginPath();
    plot.values.forEach((value, i) => {
      if (value === null) return;
      const place = [x(plot.first + i), y(value)];
      if (plot.values[i - 1] === null) pen.moveTo(...place);
      else pen.lineTo(...place);
      if (dotted) box(pen, colors.cool, place[0] - 1.5, place[1] - 1.5, 3, 3);
    });
    stroke(pen, colors.cool, 1.5);
  }

  function drawCrossing(pen, { x, y, top, bottom }) {
    const { frame, ok } = plot.beat;
    const place = [x(frame), y(plot.values[frame - plot.first] ?? plot.threshold)];
    box(pen, faint(ok ? colors.good : colors.bad, 0.5), Math.round(place[0]), top, 1, bottom - top);
    paint.onset(pen, ok, ...place);
  }

  const redraw = paint.keepDrawn(canvas, (pen, width, height) => {
    if (!plot) return;
    const { left, top } = MARGIN;
    const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
    const x = (frame) => left + (frame - plot.first) * frameWidth(width);
    const y = (value) => bottom - ((value - plot.low) / (plot.high - plot.low)) * (bottom - top);
    const area = { x, y, left, right, top, bottom };
    box(pen, colors.well, 0, 0, width, height);
    drawAxes(pen, area);
    drawScore(pen, area);
    if (player.frame >= plot.first && player.frame <= plot.last) {
      box(pen, colors.accent, Math.round(x(player.frame)), top, 1, bottom - top);
    }
    if (plot.threshold !== null) drawThreshold(pen, area);
    drawSignal(pen, area);
    if (plot.beat.frame !== null) drawCrossing(pen, area);
  });

  on("beat", (beat) => {
    plot = beat.signal === null ? null : measure(beat);
    canvas.hidden = !plot;
    dom.byId("beat-signal").textContent = plot?.title ?? "";
    if (!plot) return;
    const crossing =
      beat.frame === null
        ? "never crosses its threshold"
        : `crosses ${units.brief(plot.threshold)} at frame ${beat.frame}`;
    canvas.setAttribute("aria-label", `Plot: ${plot.title} ${crossing}`);
    redraw();
  });
  on("moved", redraw);
  dom.onDrag(canvas, (event) => {
    const frames = Math.round((event.offsetX - MARGIN.left) / frameWidth(canvas.clientWidth));
    beats.inspect(units.clamp(plot.first + frames, plot.first, plot.last));
  });
});
