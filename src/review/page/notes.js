// The panel in which notes are written, listed, saved and loaded.
"use strict";

window.review.define("notes", ({ film, dom, units, player, tabs, notebook, on }) => {
  const { byId, make } = dom;
  const field = byId("note-text");
  const UNSTORED = "This browser is not keeping notes. Save them to a file before you leave.";
  let editing = null;

  function say(text, ok = true) {
    byId("notes-message").replaceChildren(text, notebook.stored ? "" : ` ${UNSTORED}`);
    byId("notes-message").className = ok && notebook.stored ? "dim" : "bad";
  }

  function begin() {
    tabs.open("notes");
    field.focus();
  }

  function edit(note) {
    editing = note;
    byId("add-note").textContent = note ? "Change note" : "Add note";
    field.value = note?.text ?? "";
    if (!note) return;
    player.go(note.frame);
    field.focus();
  }

  function remove(note) {
    notebook.remove(note);
    say(`Deleted the note at frame ${note.frame}. `);
    const undo = () => {
      notebook.add([note]);
      say("");
    };
    const button = make("button", { className: "link figure", onclick: undo }, "Undo");
    byId("notes-message").append(button);
    button.focus();
  }

  function itemOf(note) {
    const action = (name, run) =>
      make(
        "button",
        {
          className: "link dim",
          ariaLabel: `${name} the note at frame ${note.frame}`,
          onclick: () => run(note),
        },
        name,
      );
    const inFilm = note.frame >= units.first && note.frame <= units.last;
    const place = `Frame ${note.frame} · ${inFilm ? units.seconds(note.frame / units.fps) : "outside the film"}`;
    return make(
      "li",
      {},
      make("button", { className: "link figure", onclick: () => player.go(note.frame) }, place),
      action("Edit", edit),
      action("Delete", remove),
      make("p", {}, note.text),
    );
  }

  function markCurrent() {
    if (tabs.current !== "notes") return;
    byId("note-frame").textContent = `at frame ${player.frame}`;
    notebook.notes.forEach((note, i) => {
      byId("notes").children[i].setAttribute("aria-current", note.frame === player.frame);
    });
  }

  function list() {
    byId("notes").replaceChildren(...notebook.notes.map(itemOf));
    byId("no-notes").hidden = notebook.notes.length > 0;
    byId("save-notes").disabled = notebook.notes.length === 0;
    markCurrent();
  }

  function submit(event) {
    event.preventDefault();
    const text = field.value.trim();
    if (!text) return field.focus();
    if (editing) notebook.remove(editing);
    notebook.add([{ frame: player.frame, text }]);
    edit(null);
    say("");
    byId("timeline").focus({ preventScroll: true });
  }

  function save() {
    const href = URL.createObjectURL(new Blob([notebook.text()], { type: "application/json" }));
    const name = (film.title ?? "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
    make("a", { href, download: `${[...name.slice(0, 8), "notes"].join("-")}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  async function load({ target }) {
    const [file] = target.files;
    if (!file) return;
    try {
      const notes = notebook.parse(await file.text());
      const before = notebook.notes.length;
      notebook.add(notes);
      say(
        `Loaded ${units.count(notes.length, "note")} from ${file.name}: ${notebook.notes.length - before} new.`,
      );
    } catch (error) {
      say(`✗ Cannot load ${file.name}: ${error.message}.`, false);
    }
    target.value = "";
  }

  // To the nearest note that way from the playhead.
  function step(direction) {
    const ahead = notebook.notes.filter((note) => (note.frame - player.frame) * direction > 0);
    if (!ahead.length) return;
    tabs.open("notes");
    player.go(ahead.at(direction > 0 ? 0 : -1).frame);
  }

  field.onfocus = () => player.direction && player.pause();
  field.onkeydown = (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter" && !event.shiftKey) submit(event);
    if (event.key !== "Escape") return;
    if (editing) edit(null);
    byId("timeline").focus({ preventScroll: true });
  };
  byId("note-form").onsubmit = submit;
  byId("save-notes").onclick = save;
  byId("load-notes").onclick = () => byId("notes-file").click();
  byId("notes-file").onchange = load;
  on("notes", list);
  on("moved", markCurrent);
  on("tab", markCurrent);
  list();
  return { begin, step };
});
