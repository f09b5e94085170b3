// Keeps the notes, in the browser's storage and in files. Emits "notes" when they change.
"use strict";

window.review.define("notebook", ({ film, emit }) => {
  const FORMAT = 1;
  // By title, so that notes outlast a new review of the film, even one in another folder.
  const key = `dowel-notes:${film.title ?? new URL(".", location.href).pathname}`;

  const isNote = (note) => Number.isSafeInteger(note?.frame) && typeof note.text === "string";
  const identity = (note) => `${note.frame} ${note.text}`;

  // Throws an Error that says what is wrong with the text.
  function parse(text) {
    let file;
    try {
      file = JSON.parse(text);
    } catch {
      throw new Error("it is not JSON");
    }
    if (!Array.isArray(file?.notes)) throw new Error('it has no list called "notes"');
    if ((file.format ?? FORMAT) !== FORMAT)
      throw new Error("its format is not one that this page knows");
    const bad = file.notes.findIndex((note) => !isNote(note));
    if (bad >= 0) throw new Error(`note ${bad + 1} needs a whole "frame" and a "text"`);
    return file.notes.map((note) => ({ frame: note.frame, text: note.text }));
  }

  function recall() {
    try {
      return parse(localStorage.getItem(key));
    } catch {
      return [];
    }
  }

  function replace(notes) {
    const distinct = new Map(notes.map((note) => [identity(note), note]));
    notebook.notes = [...distinct.values()].sort((a, b) => a.frame - b.frame);
    try {
      localStorage.setItem(key, notebook.text());
      notebook.stored = true;
    } catch {
      notebook.stored = false;
    }
    emit("notes");
  }

  const notebook = {
    notes: recall(),
    // Whether the browser took the last change.
    stored: true,
    parse,
    text: () =>
      `${JSON.stringify({ format: FORMAT, title: film.title, notes: notebook.notes }, null, 2)}\n`,
    add: (notes) => replace([...notebook.notes, ...notes]),
    remove: (note) => replace(notebook.notes.filter((other) => identity(other) !== identity(note))),
  };

  // Another tab's notes must not be written over.
  window.addEventListener("storage", (event) => {
    if (event.key !== key || !notebook.stored) return;
    notebook.notes = recall();
    emit("notes");
  });
  return notebook;
});
