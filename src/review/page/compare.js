// The panel that says which frames changed since the earlier review, and how each beat moved.
"use strict";

window.review.define("compare", ({ film, dom, units, prose, verdicts, player, beats }) => {
  const { against } = film;
  if (!against) return;
  const { byId, make } = dom;
  const runs = against.changed ?? [];

  function summary() {
    if (!against.changed) return "The frames cannot be compared";
    if (!runs.length) return "No frame changed";
    const frames = runs.reduce((sum, [first, end]) => sum + end - first, 0);
    return `${units.count(frames, "frame")} changed, in ${units.count(runs.length, "run")}`;
  }

  function runButton([first, end]) {
    const text = end - first > 1 ? `${first} to ${end - 1}` : String(first);
    return make("button", { className: "link figure", onclick: () => player.go(first) }, text);
  }

  function step(direction) {
    const ahead = runs.filter(([first]) => (first - player.frame) * direction > 0);
    if (ahead.length) player.go(ahead.at(direction > 0 ? 0 : -1)[0]);
  }

  function rowOf({ name, before, after, moved }) {
    const beat = film.beats.find((other) => other.name === name);
    const side = (result) =>
      make(
        "td",
        { className: "number" },
        result?.measured?.toFixed(3) ?? "–",
        result
          ? make("small", { className: verdicts.tone(result.ok) }, verdicts.label(result))
          : "",
      );
    const movement = [];
    if (!before || !after) movement.push(before ? "removed" : "new");
    else if (!moved) movement.push(moved === null ? "–" : "same");
    else
      movement.push(
        `${units.signed(moved, 3)} s`,
        make(
          "small",
          {},
          `${units.signed(units.framesIn(moved))} f, ${moved < 0 ? "earlier" : "later"}`,
        ),
      );
    if (before && after && before.score !== after.score) {
      movement.push(make("small", {}, `score ${units.signed(after.score - before.score, 3)} s`));
    }
    return make(
      "tr",
      { onclick: () => beat && beats.visit(beat) },
      make("th", { scope: "row" }, beat ? make("button", { className: "link" }, name) : name),
      side(before),
      side(after),
      make("td", { className: moved === 0 ? "number dim" : "number" }, ...movement),
    );
  }

  byId("changes-summary").textContent = summary();
  byId("changes-summary").after(
    ...against.notes.map((note) => make("p", { className: "dim" }, ...prose.nodes(note))),
  );
  byId("changes").append(...runs.map(runButton));
  const isSame = ({ before, after }) => JSON.stringify(before) === JSON.stringify(after);
  const movedFirst = [...against.beats].sort((a, b) => isSame(a) - isSame(b));
  byId("moved").tBodies[0].append(...movedFirst.map(rowOf));
  byId("moved").hidden = !against.beats.length;
  byId("previous-change").disabled = byId("next-change").disabled = !runs.length;
  byId("previous-change").onclick = () => step(-1);
  byId("next-change").onclick = () => step(1);
});
