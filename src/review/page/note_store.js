// Keeps the notes in the browser's storage, and sets aside stored text that cannot be read.
"use strict";

window.review.define("noteStore", ({ film, noteFormat }) => {
  // By title, so that notes outlast a new review of the film, even one in another folder.
  const name = film.title ?? new URL(".", location.href).pathname;
  const [key, asideKey] = [`dowel-notes:${name}`, `dowel-damaged-notes:${name}`];

  const store = {
    name,
    // The text that could not be read, or "".
    damaged: "",

    // Null if the browser refuses, or the text is damaged.
    read() {
      let text;
      try {
        text = localStorage.getItem(key);
        store.damaged = localStorage.getItem(asideKey) ?? "";
      } catch {
        return null;
      }
      try {
        return text ? noteFormat.parse(text).notes : [];
      } catch {
        if (!store.damaged.includes(text)) store.damaged += text;
        return null;
      }
    },

    // Returns whether the browser took them.
    write(notes) {
      try {
        if (store.damaged) localStorage.setItem(asideKey, store.damaged);
        else localStorage.removeItem(asideKey);
        localStorage.setItem(key, noteFormat.write(notes));
        return true;
      } catch {
        return false;
      }
    },

    // Calls back when another tab has written.
    watch(changed) {
      window.addEventListener("storage", (event) => {
        if (event.key === key || event.key === asideKey) changed();
      });
    },
  };
  return store;
});
