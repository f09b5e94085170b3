// The notes, and every change to them, which can be undone. Emits "notes" when they change.
"use strict";

window.review.define("notebook", ({ session, noteFormat, noteStore, mergeNotes, emit }) => {
  // A change is {name, removed, added}. It holds only the notes that it touched, so that undoing
  // it spares the work of another tab.
  const kept = session.keep(`undo:${noteStore.name}`, () => ({ done, undone }));
  const { done, undone } = kept ?? { done: [], undone: [] };
  const inOrder = (notes) => [...notes].sort((a, b) => a.frame - b.frame);

  // A note that is no longer as the change knew it stays, beside the one that was to replace it.
  // Returns what was really done.
  function apply({ name, removed, added }) {
    const notes = new Map(notebook.notes.map((note) => [note.id, note]));
    const holds = (note) => notes.has(note.id) && noteFormat.readsAlike(notes.get(note.id), note);
    const change = { name, removed: removed.filter(holds), added: [] };
    const leaving = new Set(change.removed.map(({ id }) => id));
    for (const note of added) {
      const placed =
        leaving.delete(note.id) || holds(note) ? note : noteFormat.distinct(note, notes);
      if (!holds(placed)) change.added.push(placed);
      notes.set(placed.id, placed);
    }
    for (const id of leaving) notes.delete(id);
    notebook.notes = inOrder(notes.values());
    return change;
  }

  // Takes in what other tabs have stored, without losing what this one could not store.
  function catchUp() {
    const stored = noteStore.read();
    if (stored && notebook.stored) notebook.notes = inOrder(stored);
    else if (stored) apply({ removed: [], added: mergeNotes(notebook.notes, stored).change.added });
  }

  function store() {
    notebook.stored = noteStore.write(notebook.notes);
    emit("notes");
  }

  function commit(name, { removed = [], added = [] }) {
    catchUp();
    done.push(apply({ name, removed, added }));
    undone.length = 0;
    store();
  }

  // Returns the name of the change, if there is one.
  function reverse(from, to) {
    if (!from.length) return null;
    const { name, removed, added } = from.pop();
    catchUp();
    to.push(apply({ name, removed: added, added: removed }));
    store();
    return name;
  }

  const notebook = {
    notes: inOrder(noteStore.read() ?? []),
    // Whether the browser took the last change.
    stored: true,
    done,
    undone,
    undo: () => reverse(done, undone),
    redo: () => reverse(undone, done),

    add(frame, text) {
      commit(`adding the note at frame ${frame}`, { added: [noteFormat.create(frame, text)] });
    },

    edit(note, frame, text) {
      if (noteFormat.readsAlike(note, { frame, text })) return;
      const added = [noteFormat.revise(note, frame, text)];
      commit(`editing the note at frame ${note.frame}`, { removed: [note], added });
    },

    remove: (note) => commit(`deleting the note at frame ${note.frame}`, { removed: [note] }),

    // Returns the counts of `mergeNotes`.
    load(notes, fileName) {
      catchUp();
      const { change, counts } = mergeNotes(notebook.notes, notes);
      if (change.added.length) commit(`loading ${fileName}`, change);
      return counts;
    },

    discardDamaged() {
      catchUp();
      noteStore.damaged = "";
      store();
    },
  };

  noteStore.watch(() => {
    catchUp();
    emit("notes");
  });
  return notebook;
});
