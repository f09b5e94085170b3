// Which overlays are on, and which joint, point or part is singled out, by pointer or from the Rig panel. Emits "rig" when any of that changes.
"use strict";

window.review.define("rig", ({ film, dom, units, player, tabs, blocks, on, emit }) => {
  const { byId, make } = dom;
  const KINDS = ["joint", "point", "part"];
  const AXES = ["yaw", "pitch", "roll"];
  const REACH = { touch: 24, other: 12 };
  const canvas = byId("overlay");
  // `chosen` is {kind, index}. `pointer` is in the film's pixels.
  let chosen = null;
  let pointer = null;

  const isOn = (overlay) => dom.isPressed(byId(`show-${overlay}`));
  const isDrawn = (kind) => isOn(`${kind}s`) || (kind === "point" && isOn("trails"));
  const inPicture = (place) =>
    place?.every((at, i) => at >= 0 && at < [film.width, film.height][i]);
  const degrees = (angle) => `${angle.toFixed(1)}°`;
  const anglesOf = (data, joint) => data.angles.slice(3 * joint, 3 * joint + 3);

  // [x, y] in the film's pixels, or null.
  function placeOf(data, kind, index) {
    const places = data?.[`${kind}s`];
    return (places?.[2 * index] ?? null) === null ? null : places.slice(2 * index, 2 * index + 2);
  }

  function pointedAt() {
    const data = pointer && KINDS.some(isDrawn) && blocks.at(player.shown);
    if (!data) return null;
    let [nearest, least] = [null, pointer.reach];
    for (const kind of ["joint", "point"].filter(isDrawn)) {
      film[`${kind}s`].forEach((_, index) => {
        const place = placeOf(data, kind, index);
        const distance = place ? Math.hypot(place[0] - pointer.x, place[1] - pointer.y) : Infinity;
        if (distance < least) [nearest, least] = [{ kind, index }, distance];
      });
    }
    if (nearest || !isOn("parts")) return nearest;
    const id = blocks.idsAt(player.shown)[
      Math.floor(pointer.y) * film.width + Math.floor(pointer.x)
    ];
    return id ? { kind: "part", index: id - 1, place: [pointer.x, pointer.y] } : null;
  }

  // What to single out in the frame shown: {kind, index, place, text}, or null.
  function subject() {
    const found = pointedAt() ?? (chosen && isDrawn(chosen.kind) ? chosen : null);
    const data = found && blocks.at(player.shown);
    if (!data) return null;
    const { kind, index } = found;
    const item = film[`${kind}s`][index];
    const detail = {
      joint: () =>
        anglesOf(data, index)
          .map((angle, i) => `${AXES[i]} ${degrees(angle)}`)
          .join(" · "),
      point: () => `on ${film.joints[item.joint]?.name ?? "the set"}`,
      part: () => `id ${index + 1}`,
    }[kind]();
    const place = found.place ?? placeOf(data, kind, index);
    const aside = kind === "part" || inPicture(place) ? "" : "\nout of the picture";
    return { kind, index, place, text: `${item.name}\n${detail}${aside}` };
  }

  const rows = film.joints.map((joint, index) =>
    make(
      "tr",
      { onclick: () => choose({ kind: "joint", index }) },
      make("th", { scope: "row" }, joint.name),
      ...AXES.map(() => make("td", { className: "number" })),
    ),
  );

  function choose(choice) {
    chosen = choice && { kind: choice.kind, index: choice.index };
    for (const kind of KINDS) byId(kind).value = chosen?.kind === kind ? chosen.index : "";
    rows.forEach((row, i) =>
      row.setAttribute("aria-current", chosen?.kind === "joint" && chosen.index === i),
    );
    if (chosen && !isDrawn(chosen.kind)) dom.press(byId(`show-${chosen.kind}s`), true);
    emit("rig");
  }

  // To the next joint that is in the picture.
  function stepJoint(direction) {
    const data = blocks.at(player.shown);

    const order = [...film.joints.keys()].filter(
      (i) => !data || inPicture(placeOf(data, "joint", i)),
    );
    if (direction < 0) order.reverse();
    const next =
      chosen?.kind === "joint" ? order.find((i) => (i - chosen.index) * direction > 0) : null;
    if (order.length) choose({ kind: "joint", index: next ?? order[0] });
  }

  function showAngles() {
    if (tabs.current !== "rig") return;
    const data = blocks.at(player.shown);
    rows.forEach((row, joint) => {
      AXES.forEach((_, axis) => {
        const cell = row.cells[axis + 1];
        const text = data ? degrees(anglesOf(data, joint)[axis]) : "–";
        if (cell.textContent === text) return;
        cell.textContent = text;
        cell.classList.toggle("dim", !parseFloat(text));
      });
    });
  }

  function point(event) {
    const scale = film.width / canvas.clientWidth;
    const x = units.clamp(event.offsetX * scale, 0, film.width - 1);
    const y = units.clamp(event.offsetY * scale, 0, film.height - 1);
    pointer = { x, y, reach: (REACH[event.pointerType] ?? REACH.other) * scale };
    emit("rig");
  }

  canvas.onpointermove = point;
  canvas.onpointerleave = () => {
    pointer = null;
    emit("rig");
  };
  canvas.onclick = (event) => {
    if (!KINDS.some(isDrawn)) return player.toggle();
    point(event);
    choose(pointedAt());
    if (event.pointerType === "touch") pointer = null;
  };
  for (const kind of KINDS) {
    const menu = byId(kind);
    menu.append(
      new Option("None", ""),
      ...film[`${kind}s`].map((item, i) => new Option(item.name, i)),
    );
    menu.disabled = menu.length === 1;
    menu.onchange = () => choose(menu.value ? { kind, index: Number(menu.value) } : null);
  }
  for (const button of byId("overlays").children) {
    button.disabled = !film[button.id.replace("show-", "").replace("trails", "points")].length;
    dom.onToggle(button, () => emit("rig"));
  }
  byId("angles").tBodies[0].append(...rows);
  byId("angles").hidden = !rows.length;
  for (const event of ["shown", "loaded", "tab"]) on(event, showAngles);
  return { isOn, placeOf, subject, choose, stepJoint };
});
