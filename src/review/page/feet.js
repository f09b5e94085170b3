// How far each foot slips: its figures at a frame, their table in the Rig panel, and the worst frames.
"use strict";

window.review.define("feet", ({ film, dom, player, tabs, on }) => {
  const { byId, make } = dom;

  // {slip, limit, over, drift}, in millimetres, or null while the foot is lifted.
  function at({ stances }, frame) {
    const stance = stances.find((s) => frame >= s.first_frame && frame < s.end_frame);
    if (!stance) return null;
    const index = frame - stance.first_frame;
    const [slip, limit] = [stance.slip[index], stance.slip_limit[index]];
    return { slip, limit, over: limit !== null && slip > limit, drift: stance.drift };
  }

  // The frame of each stance that is furthest over its limit, if any is.
  const worst = film.feet
    .flatMap(({ stances }) => stances)
    .flatMap(({ first_frame: first, slip, slip_limit: limits }) => {
      const excess = slip.map((amount, i) => amount - (limits[i] ?? Infinity));
      const most = excess.reduce((a, b) => Math.max(a, b), 0);
      return most > 0 ? [first + excess.indexOf(most)] : [];
    })
    .sort((a, b) => a - b);

  function step(direction) {
    const ahead = worst.filter((frame) => (frame - player.frame) * direction > 0);
    tabs.open("rig");
    if (ahead.length) player.go(ahead.at(direction > 0 ? 0 : -1));
  }

  const rows = film.feet.map(({ name }) => {
    const cells = Array.from({ length: 3 }, () => make("td", { className: "number" }));
    return make("tr", {}, make("th", { scope: "row" }, name), ...cells);
  });

  function showFigures() {
    if (tabs.current !== "rig") return;
    rows.forEach(({ cells: [, slip, limit, drift] }, index) => {
      const now = at(film.feet[index], player.frame);
      slip.textContent = now ? `${now.over ? "✗ " : ""}${now.slip.toFixed(2)}` : "lifted";
      slip.className = `number ${!now ? "dim" : now.over ? "bad" : ""}`;
      limit.textContent = now?.limit ?? "–";
      drift.textContent = now?.drift.toFixed(2) ?? "–";
    });
  }

  byId("feet").tBodies[0].append(...rows);
  byId("feet").hidden = !rows.length;
  on("moved", showFigures);
  on("tab", showFigures);
  return { at, step };
});
