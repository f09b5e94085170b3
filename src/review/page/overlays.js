// Draws joints, points, trails and part ids over the picture that is shown.
"use strict";

window.review.define("overlays", ({ film, dom, units, paint, player, blocks, rig, on }) => {
  const { colors, faint, stroke } = paint;
  const canvas = dom.byId("overlay");
  const TRAIL_FRAMES = Math.max(2, units.frameNear(0.5));
  const SHADE = faint(colors.well, 0.75);
  const POINT_COLORS = ["#7fe0ff", "#ffe36e", "#9df0a8", "#ffa8d8", "#c9b5ff", "#ffb877"];
  const pointColor = (index) => POINT_COLORS[index % POINT_COLORS.length];

  const tint = dom.make("canvas", { width: film.width, height: film.height });
  let tintImage = null;
  let tinted = "";

  // Each id's pixel. Beside a part that is singled out, the others fade.
  function palette(single) {
    const bytes = film.parts.flatMap(({ color }, index) => {
      const rgb = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
      return [...rgb, single === null ? 200 : index === single ? 255 : 70];
    });
    return new Uint32Array(Uint8Array.from([0, 0, 0, 0, ...bytes]).buffer);
  }

  function drawParts(pen, width, height, single) {
    if (tinted !== `${player.shown} ${single}`) {
      tinted = `${player.shown} ${single}`;
      tintImage ??= new ImageData(film.width, film.height);
      const [ids, pixelOf] = [blocks.idsAt(player.shown), palette(single)];
      const pixels = new Uint32Array(tintImage.data.buffer);
      for (let i = 0; i < ids.length; i++) pixels[i] = pixelOf[ids[i]];
      tint.getContext("2d").putImageData(tintImage, 0, 0);
    }
    pen.imageSmoothingEnabled = false;
    pen.drawImage(tint, 0, 0, width, height);
  }

  // Every line has a dark edge, to show on any picture.
  function outline(pen, color, width) {
    stroke(pen, SHADE, width + 2);
    stroke(pen, color, width);
  }

  function circle(pen, [x, y], radius) {
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  }

  function drawJoints(pen, locate, radius) {
    const places = film.joints.map((_, index) => locate(player.shown, "joint", index));
    pen.beginPath();
    film.joints.forEach(({ parent }, index) => {
      if (!places[index] || !places[parent]) return;
      pen.moveTo(...places[parent]);
      pen.lineTo(...places[index]);
    });
    outline(pen, colors.text, radius / 2);
    pen.beginPath();
    for (const place of places) if (place) circle(pen, place, radius);
    stroke(pen, SHADE, 2);
    pen.fillStyle = colors.accent;
    pen.fill();
  }

  // Solid behind and dashed ahead, with a dot a frame to show the spacing. A cut ends a trail.
  function drawTrail(pen, locate, index) {
    const shot = units.shotAt(player.shown) ?? { first_frame: 0, end_frame: film.frame_count };
    for (const direction of [-1, 1]) {
      const places = [];
      for (let i = 0; i <= TRAIL_FRAMES; i++) {
        const frame = player.shown + i * direction;
        const place =
          frame >= shot.first_frame && frame < shot.end_frame && locate(frame, "point", index);
        if (!place) break;
        places.push(place);
      }
      pen.beginPath();
      for (const place of places) pen.lineTo(...place);
      pen.setLineDash(direction > 0 ? [3, 4] : []);
      outline(pen, pointColor(index), 1.25);
      pen.setLineDash([]);
      pen.beginPath();
      for (const place of places) circle(pen, place, 1.75);
      pen.fillStyle = pointColor(index);
      pen.fill();
    }
  }

  // A name that would cover another is left out: pointing still gives it.
  function drawPoints(pen, locate, width) {
    const taken = [];
    film.points.forEach(({ name }, index) => {
      const [x, y] = locate(player.shown, "point", index) ?? [];
      if (!(x >= 0 && x <= width)) return;
      paint.diamond(pen, SHADE, x, y, 6);
      paint.diamond(pen, pointColor(index), x, y, 4);
      const size = pen.measureText(name).width + 8;
      const left = x + 8 + size > width ? x - 8 - size : x + 8;
      if (
        taken.some((t) => Math.abs(t.y - y) < 16 && left < t.left + t.size && t.left < left + size)
      )
        return;
      taken.push({ left, size, y });
      paint.box(pen, SHADE, left, y - 8, size, 16);
      paint.label(pen, pointColor(index), name, left + 4, y);
    });
  }

  function drawSubject(pen, subject, scale) {
    const [x, y] = subject?.place?.map((part) => part * scale) ?? [0, 0];
    if (subject?.place && subject.kind !== "part") {
      pen.beginPath();
      circle(pen, [x, y], 8);
      outline(pen, "#ffffff", 2);
    }
    const within = [units.clamp(x, 0, canvas.clientWidth), units.clamp(y, 0, canvas.clientHeight)];
    dom.showTip(dom.byId("pointed"), subject?.text, ...within);
  }

  // Not deferred, so that it is painted together with the video's frame.
  function draw() {
    const wanted = ["joints", "points", "trails", "parts"].some(rig.isOn);
    if (!wanted && !canvas.dataset.frame) return;
    const { clientWidth: width, clientHeight: height } = canvas;
    const pen = paint.begin(canvas, width, height);
    const scale = width / film.width;
    const locate = (frame, kind, index) =>
      rig.placeOf(blocks.at(frame), kind, index)?.map((part) => part * scale);
    const ready = wanted && blocks.at(player.shown);
    const subject = rig.subject();
    canvas.dataset.frame = ready ? player.shown : "";
    if (ready) {
      if (rig.isOn("parts"))
        drawParts(pen, width, height, subject?.kind === "part" ? subject.index : null);
      if (rig.isOn("joints")) drawJoints(pen, locate, width < 600 ? 1.75 : 3);
      if (rig.isOn("trails")) film.points.forEach((_, index) => drawTrail(pen, locate, index));
      if (rig.isOn("points")) drawPoints(pen, locate, width);
    }
    drawSubject(pen, subject, scale);
    // Asks in good time for the block that playing will need next.
    if (wanted && player.direction) blocks.at(player.shown + player.direction * film.chunk_frames);
  }

  new ResizeObserver(draw).observe(canvas);
  for (const event of ["shown", "loaded", "rig"]) on(event, draw);
});
