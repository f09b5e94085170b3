// The list of notes, in which each is edited in its own place.
"use strict";

window.review.define("noteList", ({ dom, units, session, player, tabs, notebook, notes, on }) => {
  const { byId, make } = dom;
  // The open edits, by id. Each holds its note as it was when the edit began.
  const editors = new Map();
  // Of the list as it is drawn: {note, item, move}.
  let rows = [];

  const button = (properties, text) => make("button", { type: "button", ...properties }, text);

  function heading({ frame }) {
    const inFilm = frame >= units.first && frame <= units.last;
    const time = inFilm ? units.seconds(frame / units.fps) : "outside the film";
    const onclick = () => player.go(frame);
    return button({ className: "link figure", onclick }, `Frame ${frame} · ${time}`);
  }

  function openEditor(note, text) {
    const ariaLabel = `The note at frame ${note.frame}`;
    const field = make("textarea", { rows: 3, value: text, ariaLabel });
    function close() {
      editors.delete(note.id);
      notes.leave();
      notes.say("");
      list();
    }
    function accept(frame) {
      if (!field.value.trim()) {
        notes.say("A note needs some text. To remove it, choose Cancel and then Delete.", false);
        return field.focus();
      }
      notebook.edit(note, frame, field.value.trim());
      close();
    }
    const save = () => accept(note.frame);
    const move = button({ onclick: () => accept(player.frame) }, "");
    const actions = make(
      "div",
      { className: "group" },
      button({ className: "primary", onclick: save }, "Save"),
      button({ onclick: close }, "Cancel"),
      move,
    );
    notes.attach(field, save, close);
    const item = make("li", {}, heading(note), field, actions);
    editors.set(note.id, { note, item, field, move });
    return field;
  }

  function edit(note) {
    const field = openEditor(note, note.text);
    list();
    player.go(note.frame);
    field.focus();
  }

  function remove(note, event) {
    notebook.remove(note);
    notes.say(`Deleted the note at frame ${note.frame}.`);
    // After a click, space should play the film and not undo.
    if (event.detail) notes.leave();
    else byId("undo-note").focus();
  }

  function rowOf(note) {
    const action = (name, run) => {
      const ariaLabel = `${name} the note at frame ${note.frame}`;
      return button(
        { className: "link dim", ariaLabel, onclick: (event) => run(note, event) },
        name,
      );
    };
    const actions = [action("Edit", edit), action("Delete", remove)];
    return { note, item: make("li", {}, heading(note), ...actions, make("p", {}, note.text)) };
  }

  function markCurrent() {
    if (tabs.current !== "notes") return;
    for (const { note, item, move } of rows) {
      item.setAttribute("aria-current", note.frame === player.frame);
      if (!move) continue;
      move.hidden = note.frame === player.frame;
      move.textContent = `Move to frame ${player.frame}`;
    }
  }

  // An edit stays open even if an undo or another tab takes its note away.
  function list() {
    const focused = document.activeElement;
    const present = notebook.notes.map((note) => editors.get(note.id) ?? rowOf(note));
    rows = [...new Set([...present, ...editors.values()])];
    rows.sort((a, b) => a.note.frame - b.note.frame);
    byId("notes").replaceChildren(...rows.map(({ item }) => item));
    if (focused !== document.activeElement) focused?.focus({ preventScroll: true });
    byId("no-notes").hidden = rows.length > 0;
    markCurrent();
  }

  const drafts = () => [...editors.values()].map(({ note, field }) => [note, field.value]);
  for (const draft of session.keep("edits", drafts) ?? []) openEditor(...draft);
  on("notes", list);
  on("moved", markCurrent);
  on("tab", markCurrent);
  list();
  return { isEditing: () => editors.size > 0 };
});
