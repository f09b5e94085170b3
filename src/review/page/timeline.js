// Draws the timeline's rows and playhead, scrubs, zooms and pans it, and shows a row's figures.
"use strict";

window.review.define("timeline", ({ dom, units, paint, player, tracks, zoom, on }) => {
  const { colors, faint, box } = paint;
  const canvas = dom.byId("timeline");
  const tip = dom.byId("timeline-tip");
  const RIGHT_MARGIN = 14;
  const tops = [0];
  for (const track of tracks) tops.push(tops.at(-1) + track.height);

  // The rows are drawn once for each view, so that playing only copies them and adds the playhead.
  const rows = dom.make("canvas");
  let drawnFor = null;
  // The row whose figures are shown at the playhead, for a keyboard or a finger.
  let reading = null;

  function currentView() {
    const left = canvas.clientWidth < 600 ? 86 : 124;
    const width = Math.max(1, canvas.clientWidth - left - RIGHT_MARGIN);
    const { from, length } = zoom;
    const scale = width / length;
    return { left, width, from, to: from + length, scale, x: (frame) => (frame - from) * scale };
  }

  // Where a foot's whole name has no room, its end tells it from the others.
  function drawName(pen, name, y, room) {
    const text = pen.measureText(name).width > room ? name.slice(name.indexOf(".") + 1) : name;
    paint.label(pen, colors.dim, text, 12, y, { room });
  }

  function drawRows(view, width, height) {
    const pen = paint.begin(rows, width, height);
    tracks.forEach((track, i) => {
      if (i && !(track.joined && tracks[i - 1].joined))
        box(pen, colors.raised, 0, tops[i], width, 1);
      drawName(pen, track.name, tops[i] + track.height / 2, view.left - 16);
      pen.save();
      pen.translate(view.left, tops[i]);
      pen.beginPath();
      pen.rect(0, 0, view.width, track.height);
      pen.clip();
      track.draw(pen, view);
      pen.restore();
    });
  }

  function read(pen, view) {
    const top = tops[tracks.indexOf(reading)];
    box(pen, faint(colors.accent, 0.12), 0, top, canvas.clientWidth, reading.height);
    const text = reading.tip(player.frame, view) || `${reading.name || "Notes"}\nnothing here`;
    const x = view.left + units.clamp(view.x(player.frame), 0, view.width);
    dom.showTip(tip, text, x, top + reading.height / 2 - canvas.parentElement.scrollTop);
  }

  function setReading(track) {
    reading = track;
    if (!track) tip.hidden = true;
    redraw();
  }

  const redraw = paint.keepDrawn(canvas, (pen, width, height) => {
    const view = currentView();
    const size = `${canvas.width} ${canvas.height}`;
    if (drawnFor !== size) drawRows(view, width, height);
    drawnFor = size;
    pen.drawImage(rows, 0, 0, width, height);
    if (reading) read(pen, view);
    if (player.frame + 1 <= view.from || player.frame >= view.to) return;
    const x = Math.round(view.left + Math.max(0, view.x(player.frame)));
    box(pen, faint(colors.accent, 0.14), x, 0, view.scale, height);
    box(pen, colors.accent, x, 0, 1, height);
    paint.polygon(pen, colors.accent, [x - 5, 0], [x + 6, 0], [x + 0.5, 7]);
  });

  // The row and the frame, with its fraction, at a place on the canvas.
  function under({ offsetX, offsetY }) {
    const view = currentView();
    const exact = units.clamp(
      view.from + (offsetX - view.left) / view.scale,
      view.from,
      view.to - 0.01,
    );
    const track = tracks[tops.findLastIndex((top) => top <= offsetY)];
    return { view, track, exact, frame: Math.floor(exact) };
  }

  dom.onDrag(canvas, (event, dragged) => {
    const { view, track, frame } = under(event);
    if (event.pointerType === "touch" && !dragged)
      setReading(track?.tip(frame, view) ? track : null);
    if (!dragged && (event.offsetX < view.left - 8 || track?.pick?.(frame, view))) return;
    player.go(frame);
  });

  const fingers = new Map();
  function pinch(event) {
    const spread = () => Math.max(20, Math.abs([...fingers.values()].reduce((a, b) => a - b)));
    const before = spread();
    fingers.set(event.pointerId, event.offsetX);
    if (fingers.size !== 2) return;
    const other = [...fingers].find(([id]) => id !== event.pointerId)[1];
    zoom.by(spread() / before, under({ offsetX: other }).exact);
  }

  function hover(event) {
    if (reading) setReading(null);
    const { view, track, frame } = under(event);
    const text = !event.buttons && event.offsetX >= view.left && track?.tip(frame, view);
    dom.showTip(tip, text, event.offsetX, event.offsetY - canvas.parentElement.scrollTop);
  }

  canvas.onpointerdown = (event) => {
    if (event.pointerType === "touch") fingers.set(event.pointerId, event.offsetX);
  };
  canvas.onpointermove = (event) => (fingers.has(event.pointerId) ? pinch(event) : hover(event));
  canvas.onpointerleave = (event) => {
    fingers.delete(event.pointerId);
    if (!reading) tip.hidden = true;
  };
  canvas.onblur = () => setReading(null);
  canvas.onkeydown = (event) => {
    if (event.key === "Escape") setReading(null);
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const index = reading ? tracks.indexOf(reading) + by : by > 0 ? 0 : tracks.length - 1;
    setReading(tracks[index] ?? null);
    const pane = canvas.parentElement;
    if (reading)
      pane.scrollTop = units.clamp(
        pane.scrollTop,
        tops[index + 1] - pane.clientHeight,
        tops[index],
      );
  };

  // Over the rows' names, the wheel is left to scroll.
  function wheel(event) {
    const { view, exact } = under(event);
    if (event.offsetX < view.left) return;
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      zoom.show(zoom.from + ((event.deltaX || event.deltaY) * pixels) / view.scale, zoom.length);
    } else {
      zoom.by(2 ** ((-event.deltaY * pixels) / (event.ctrlKey ? 100 : 300)), exact);
    }
  }
  canvas.addEventListener("wheel", wheel, { passive: false });

  canvas.style.height = `${tops.at(-1) + 4}px`;
  canvas.setAttribute("aria-valuemin", units.first);
  canvas.setAttribute("aria-valuemax", units.last);
  on("moved", (frame) => {
    canvas.setAttribute("aria-valuenow", frame);
    canvas.setAttribute("aria-valuetext", `Frame ${frame}, ${units.seconds(frame / units.fps)}`);
    redraw();
  });
  for (const event of ["zoom", "beat", "notes", "mode"]) {
    on(event, () => {
      drawnFor = null;
      redraw();
    });
  }
});
