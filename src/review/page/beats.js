// The list of beats, what to change for the chosen one, and the loop round it. The choice follows
// the playhead. Emits "beat" when one is chosen.
"use strict";

window.review.define("beats", ({ film, dom, units, prose, verdicts, player, on, emit }) => {
  const { byId, make } = dom;
  const MARGIN_SECONDS = 0.75;

  // The frames to watch: from before the earlier of score and onset to after the later.
  function span(beat) {
    const times = [beat.score, beat.measured ?? beat.score];
    const margin = Math.max(MARGIN_SECONDS, beat.tolerance * 1.5);
    const ends = [Math.min(...times) - margin, Math.max(...times) + margin];
    return ends.map((time) => units.clamp(units.frameNear(time), 0, film.frame_count - 1));
  }

  function rowOf(beat) {
    const figure = (text) =>
      make("td", { className: "number" }, beat.measured === null ? "–" : text());
    return make(
      "tr",
      { onclick: () => visit(beat) },
      make("th", { scope: "row" }, make("button", { className: "link" }, beat.name)),
      make("td", { className: "number" }, beat.score.toFixed(3)),
      figure(() => beat.measured.toFixed(3)),
      figure(() => `${units.signed(units.framesIn(beat.dt))} f`),
      make("td", { className: verdicts.tone(beat.ok) }, verdicts.label(beat)),
    );
  }

  const rows = new Map(film.beats.map((beat) => [beat, rowOf(beat)]));

  const placeOf = ({ file, line, last_line: last }) =>
    `${file}:${line}${last > line ? `-${last}` : ""}`;

  function describe(beat) {
    byId("beat").hidden = false;
    byId("beat-name").textContent = beat.name;
    byId("beat-finding").replaceChildren(...prose.nodes(verdicts.finding(beat)));
    byId("beat-finding").className = verdicts.tone(beat.ok);
    byId("beat-rule").replaceChildren(...prose.nodes(beat.rule ?? ""));
    byId("beat-keys").hidden = !beat.keys.length;
    byId("beat-keys").replaceChildren(
      ...beat.keys.map((key) =>
        make(
          "li",
          {},
          make("code", { className: "place" }, placeOf(key)),
          " ",
          ...prose.nodes(key.what),
        ),
      ),
    );
  }

  // Scrolls the list alone: on a phone, scrollIntoView would take the film out of sight.
  function reveal() {
    const row = rows.get(beats.chosen);
    const list = byId("beat-list");
    if (!row) return;
    const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = units.clamp(list.scrollTop, lowest, row.offsetTop - row.offsetHeight);
  }

  function choose(beat) {
    for (const [other, row] of rows) {
      row.setAttribute("aria-current", other === beat);
      row.querySelector("button").tabIndex = other === beat ? 0 : -1;
    }
    beats.chosen = beat;
    describe(beat);
    reveal();
    if (player.loop) player.setLoop(span(beat));
    emit("beat", beat);
  }

  // The beat whose onset or scored time is nearest. In a tie, an onset wins, and then the chosen one.
  function nearest(frame) {
    const distance = (beat) =>
      Math.min(
        Math.abs(verdicts.frameOf(beat) - frame),
        Math.abs(units.frameNear(beat.score) - frame) + 0.5,
      );
    return film.beats.reduce(
      (best, beat) => (distance(beat) < distance(best) ? beat : best),
      beats.chosen ?? film.beats[0],
    );
  }

  // A loop holds its beat until the playhead is put outside it.
  let holding = false;
  function follow(frame) {
    const { loop, direction } = player;
    if (holding || (loop && (direction || (frame >= loop[0] && frame <= loop[1])))) return;
    const beat = nearest(frame);
    if (beat && beat !== beats.chosen) choose(beat);
  }

  // Goes to a frame, and keeps the chosen beat even if another is nearer.
  function inspect(frame) {
    holding = true;
    player.go(frame);
    holding = false;
  }

  // A loop that is playing carries on round the new beat.
  function visit(beat) {
    const direction = player.loop ? player.direction : 0;
    choose(beat);
    inspect(verdicts.frameOf(beat));
    if (direction) player.play(direction);
  }

  // To the nearest beat that way from the playhead; from the chosen one, if at it or looping.
  const inTime = [...film.beats].sort((a, b) => verdicts.frameOf(a) - verdicts.frameOf(b));
  function step(direction) {
    const ahead = direction > 0 ? inTime : [...inTime].reverse();
    const atChosen = player.loop || verdicts.frameOf(beats.chosen) === player.frame;
    const next = atChosen
      ? ahead[ahead.indexOf(beats.chosen) + 1]
      : ahead.find((beat) => (verdicts.frameOf(beat) - player.frame) * direction >= 0);
    if (next) visit(next);
  }

  const beats = { chosen: null, span, nearest, choose, inspect, visit };
  byId("beats").tBodies[0].append(...rows.values());
  byId("no-beats").hidden = rows.size > 0;
  byId("beat-list").hidden = rows.size === 0;
  for (const id of ["previous-beat", "next-beat", "loop"]) byId(id).disabled = rows.size === 0;
  byId("previous-beat").onclick = () => step(-1);
  byId("next-beat").onclick = () => step(1);
  dom.onToggle(byId("loop"), (looping) => {
    player.setLoop(looping ? span(beats.chosen) : null);
    if (looping) player.play();
  });
  // The list is one stop for Tab, however long it is.
  byId("beats").onkeydown = (event) => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const next = film.beats[film.beats.indexOf(beats.chosen) + by];
    if (!next) return;
    event.preventDefault();
    visit(next);
    rows.get(next).querySelector("button").focus({ preventScroll: true });
  };
  on("tab", reveal);
  on("moved", follow);
  return beats;
});
