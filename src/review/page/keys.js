// The keyboard's shortcuts, and the help that lists them.
"use strict";

window.review.define(
  "keys",
  ({ film, dom, units, player, transport, beats, rig, notes, feet, zoom }) => {
    const { byId, make } = dom;
    const click = (id) => () => byId(id).click();
    const second = Math.max(1, Math.round(units.fps));
    const bothWays = (back, on, run) => ({ [back]: () => run(-1), [on]: () => run(1) });

    function stepShot(direction) {
      const ahead = film.shots.filter((shot) => (shot.first_frame - player.frame) * direction > 0);
      if (ahead.length) player.go(ahead.at(direction > 0 ? 0 : -1).first_frame);
    }

    function zoomToBeat() {
      if (!beats.chosen) return;
      const [first, last] = beats.span(beats.chosen);
      zoom.show(first, last + 1 - first);
    }

    // Under each heading: what the keys do, and each key's action, or null if a control has it.
    const groups = {
      Play: [
        ["Play or pause", { Space: player.toggle }],
        [
          "Back, stop, play; again for faster",
          { J: () => transport.shuttle(-1), K: player.pause, L: () => transport.shuttle(1) },
        ],
        ["Slower, faster", bothWays("<", ">", transport.changeSpeed)],
        ["Loop round the chosen beat", { O: click("loop") }],
        ["Mute", { M: click("mute") }],
      ],
      Move: [
        ["One frame", bothWays("←", "→", player.step)],
        ["One second", bothWays("Shift+←", "Shift+→", (way) => player.step(way * second))],
        [
          "The scene's first, last frame",
          { Home: () => player.go(0), End: () => player.go(film.frame_count - 1) },
        ],
        ["Previous, next beat", { "[": click("previous-beat"), "]": click("next-beat") }],
        ["Previous, next shot", bothWays("Shift+S", "S", stepShot)],
        ["Previous, next slip over the limit", bothWays("Shift+F", "F", feet.step)],
        ["Type a frame, a time or a beat", { G: () => byId("frame").focus() }],
      ],
      Look: [
        [
          "Joints, points, trails, parts",
          {
            1: click("show-joints"),
            2: click("show-points"),
            3: click("show-trails"),
            4: click("show-parts"),
          },
        ],
        ["Previous, next joint, with its angles", bothWays("Shift+A", "A", rig.stepJoint)],
        ["Let go of the joint, point or part", { Esc: () => rig.choose(null) }],
        ["On the timeline, read a row's figures", { "↑": null, "↓": null }],
        ["Zoom the timeline out, in", { "-": click("zoom-out"), "+": click("zoom-in") }],
        ["Show the whole film", { 0: click("zoom-fit") }],
        ["Zoom to the chosen beat", { Z: zoomToBeat }],
      ],
      Review: [
        ["Write a note; Enter pins it", { N: notes.begin }],
        ["Undo a change to the notes", { "Ctrl+Z": notes.undo }],
        ["Redo it", { "Ctrl+Shift+Z": notes.redo }],
        ["Previous, next note", bothWays("Shift+P", "P", notes.step)],
        ...(film.against
          ? [
              [
                "Previous, next change",
                { "Shift+C": click("previous-change"), C: click("next-change") },
              ],
              ["Show or hide the earlier film", { E: click("show-earlier") }],
            ]
          : []),
        ["This help", { "?": click("show-help") }],
      ],
    };
    const actions = new Map(
      Object.values(groups)
        .flat()
        .flatMap(([, keys]) => Object.entries(keys)),
    );
    const ALIASES = {
      " ": "Space",
      ArrowLeft: "←",
      ArrowRight: "→",
      Escape: "Esc",
      "=": "+",
      ",": "←",
      ".": "→",
    };

    // Shift is part of the name only where it does not already choose the sign. Command is Ctrl.
    function nameOf({ key, shiftKey, ctrlKey, metaKey, altKey }) {
      // Some keyboards make [ and ] with AltGr or Option.
      if (altKey) return "[]".includes(key) && !metaKey ? key : null;
      const isLetter = /^[a-z]$/i.test(key);
      const shift = shiftKey && (isLetter || key.startsWith("Arrow")) ? "Shift+" : "";
      const name = isLetter ? key.toUpperCase() : (ALIASES[key] ?? key);
      return (ctrlKey || metaKey ? "Ctrl+" : "") + shift + name;
    }

    // A menu needs only ↑ and ↓, and the keys that search it if the keyboard led there.
    function belongsToControl({ target, key }) {
      if (target.closest("input, textarea, dialog")) return true;
      if (dom.wasClicked(target)) return false;
      if (target.matches("select")) return !["ArrowLeft", "ArrowRight", "Escape"].includes(key);
      return key === " " && target.matches("button, summary");
    }

    document.addEventListener("keydown", (event) => {
      const action = actions.get(nameOf(event));
      if (!action || event.defaultPrevented || byId("help").open || belongsToControl(event)) return;
      event.preventDefault();
      if (!event.repeat || event.key !== " ") action();
    });

    for (const [heading, entries] of Object.entries(groups)) {
      const terms = entries.flatMap(([meaning, keys]) => [
        make("dt", {}, ...Object.keys(keys).map((key) => make("kbd", {}, key))),
        make("dd", {}, meaning),
      ]);
      byId("help-keys").append(
        make("section", {}, make("h3", {}, heading), make("dl", {}, ...terms)),
      );
    }
    byId("show-help").onclick = () => byId("help").showModal();
  },
);
