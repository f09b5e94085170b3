// The panel of notes: the field for a new one, Undo and Redo, and what the panel has to say.
"use strict";

window.review.define("notes", ({ dom, player, tabs, notebook, on }) => {
  const { byId } = dom;
  const [panel, field] = [byId("panel-notes"), byId("note-text")];

  function say(text, ok = true) {
    Object.assign(byId("notes-message"), { textContent: text, className: ok ? "dim" : "bad" });
  }

  // Hands the keys back to the film.
  const leave = () => byId("timeline").focus({ preventScroll: true });

  // Makes a field one for notes: it stops the film, Enter accepts it and Esc leaves it.
  function attach(textarea, accept, escape) {
    textarea.onfocus = () => player.direction && player.pause();
    textarea.onkeydown = (event) => {
      if (event.isComposing) return;
      if (event.key === "Escape") escape();
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      if (!event.repeat) accept();
    };
  }

  function begin() {
    tabs.open("notes");
    field.focus();
  }

  function add() {
    const text = field.value.trim();
    if (!text) return field.focus();
    notebook.add(player.frame, text);
    field.value = "";
    say("");
    leave();
  }

  function reverse(run, verb) {
    const name = run();
    if (!name) return;
    tabs.open("notes");
    say(`${verb} ${name}.`);
  }
  const undo = () => reverse(notebook.undo, "Undid");
  const redo = () => reverse(notebook.redo, "Redid");

  // To the nearest note that way from the playhead.
  function step(direction) {
    const ahead = notebook.notes.filter((note) => (note.frame - player.frame) * direction > 0);
    if (!ahead.length) return;
    tabs.open("notes");
    player.go(ahead.at(direction > 0 ? 0 : -1).frame);
  }

  function showState() {
    for (const [button, changes] of [
      [byId("undo-note"), notebook.done],
      [byId("redo-note"), notebook.undone],
    ]) {
      if (!changes.length && document.activeElement === button) leave();
      button.disabled = !changes.length;
      button.title = changes.length ? `${button.textContent} ${changes.at(-1).name}` : "";
    }
    byId("notes-unstored").hidden = notebook.stored;
  }

  function showFrame() {
    if (tabs.current === "notes") byId("note-frame").textContent = `at frame ${player.frame}`;
  }

  // A click may put another button under the pointer, and Enter may put the focus on one. Neither
  // the rest of a double click nor a key that is held down is meant for it.
  let firstClicked = null;
  function guardClick(event) {
    if (event.detail <= 1) firstClicked = event.target;
    if (event.target === firstClicked) return;
    event.preventDefault();
    event.stopPropagation();
  }
  for (const type of ["mousedown", "click"]) panel.addEventListener(type, guardClick, true);
  panel.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && !event.shiftKey) event.preventDefault();
  });

  attach(field, add, leave);
  byId("add-note").onclick = add;
  byId("undo-note").onclick = undo;
  byId("redo-note").onclick = redo;
  on("notes", showState);
  on("moved", showFrame);
  on("tab", showFrame);
  showState();
  return { say, leave, attach, begin, step, undo, redo };
});
