// Saves notes to a file, and loads them from one.
"use strict";

window.review.define(
  "noteFiles",
  ({ film, dom, units, noteFormat, noteStore, notebook, notes, on }) => {
    const { byId, make } = dom;
    let saved = null;

    function download(text, suffix) {
      const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
      const words = (film.title ?? "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
      make("a", { href, download: `${[...words.slice(0, 8), suffix].join("-")}.json` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    }

    function save() {
      saved = notebook.notes;
      download(noteFormat.write(saved), "notes");
    }

    function decode(bytes) {
      try {
        return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
      } catch (cause) {
        throw new Error("it is not UTF-8 text", { cause });
      }
    }

    function report(name, file, { fresh, changed, rivals, older }) {
      const { count } = units;
      const otherFilm = typeof file.title === "string" && file.title !== film.title;
      return [
        `Loaded ${count(file.notes.length, "note")} from ${name}: ${fresh} new, ${changed} changed.`,
        older && `Kept the later version of ${count(older, "note")}.`,
        rivals && `Kept both versions of ${count(rivals, "note")} edited both here and there.`,
        otherFilm && `The file was written for “${file.title}”.`,
      ]
        .filter(Boolean)
        .join(" ");
    }

    async function load({ target }) {
      const [chosen] = target.files;
      if (!chosen) return;
      try {
        const file = noteFormat.parse(decode(await chosen.arrayBuffer()));
        notes.say(report(chosen.name, file, notebook.load(file.notes, chosen.name)));
      } catch (error) {
        const reason = error.message.replace(/\.$/, "");
        notes.say(`✗ Cannot load ${chosen.name}: ${reason}. No note was changed.`, false);
      }
      target.value = "";
    }

    function showState() {
      byId("save-notes").disabled = notebook.notes.length === 0;
      byId("notes-damaged").hidden = !noteStore.damaged;
    }

    byId("save-notes").onclick = save;
    byId("load-notes").onclick = () => byId("notes-file").click();
    byId("notes-file").onchange = load;
    byId("save-damaged").onclick = () => download(noteStore.damaged, "damaged-notes");
    byId("discard-damaged").onclick = notebook.discardDamaged;
    // The browser asks before it drops notes that are neither stored nor saved.
    window.addEventListener("beforeunload", (event) => {
      if (!notebook.stored && notebook.notes.length && saved !== notebook.notes)
        event.preventDefault();
    });
    on("notes", showState);
    showState();
  },
);
