// What the canvases share: the style sheet's colours, sharp sizing, and a few shapes.
"use strict";

window.review.define("paint", () => {
  const style = getComputedStyle(document.documentElement);
  const names = "well ground panel raised line text dim accent good near bad cool note".split(" ");
  const colors = Object.fromEntries(
    names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]),
  );
  const font = `11px ${style.getPropertyValue("--sans")}`;

  // A #rrggbb colour, with an opacity from 0 to 1.
  const faint = (color, opacity) =>
    color +
    Math.round(opacity * 255)
      .toString(16)
      .padStart(2, "0");

  // A cleared context that draws in CSS pixels, at the screen's own resolution.
  function begin(canvas, width, height) {
    const across = Math.round(width * devicePixelRatio);
    const down = Math.round(height * devicePixelRatio);
    if (canvas.width !== across) canvas.width = across;
    if (canvas.height !== down) canvas.height = down;
    const pen = canvas.getContext("2d");
    pen.resetTransform();
    pen.clearRect(0, 0, across, down);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = font;
    pen.textBaseline = "middle";
    pen.lineJoin = "round";
    return pen;
  }

  // Keeps a canvas drawn while it can be seen. Returns a function that asks for one more drawing,
  // which is made before the browser next paints, however often it is asked for.
  function keepDrawn(canvas, draw) {
    let asked = false;
    function now() {
      asked = false;
      const { clientWidth: width, clientHeight: height } = canvas;
      if (width && height) draw(begin(canvas, width, height), width, height);
    }
    new ResizeObserver(now).observe(canvas);
    return () => {
      if (!asked) requestAnimationFrame(now);
      asked = true;
    };
  }

  function box(pen, color, x, y, width, height) {
    pen.fillStyle = color;
    pen.fillRect(x, y, width, height);
  }

  function polygon(pen, color, ...corners) {
    pen.beginPath();
    for (const [x, y] of corners) pen.lineTo(x, y);
    pen.fillStyle = color;
    pen.fill();
  }

  function diamond(pen, color, x, y, reach) {
    polygon(pen, color, [x - reach, y], [x, y - reach], [x + reach, y], [x, y + reach]);
  }

  function stroke(pen, color, width) {
    pen.strokeStyle = color;
    pen.lineWidth = width;
    pen.stroke();
  }

  // A beat's onset: a diamond where it lands, and a cross where it misses.
  function onset(pen, ok, x, y) {
    if (ok) return diamond(pen, colors.good, x, y, 5);
    pen.beginPath();
    for (const side of [-4, 4]) {
      pen.moveTo(x - side, y - 4);
      pen.lineTo(x + side, y + 4);
    }
    stroke(pen, colors.bad, 2.5);
  }

  // Text that is cut to `room` pixels, or left out where too little of it would show.
  function label(pen, color, text, x, y, { room = Infinity, align = "left" } = {}) {
    if (room < 24) return;
    const width = pen.measureText(text).width;
    if (width > room) {
      const letters = [...text];
      const kept = Math.floor((letters.length * (room - 12)) / width);
      if (kept < 3) return;
      text = `${letters.slice(0, kept).join("")}…`;
    }
    pen.fillStyle = color;
    pen.textAlign = align;
    pen.fillText(text, x, y);
  }

  return { colors, faint, begin, keepDrawn, box, polygon, diamond, stroke, onset, label };
});
