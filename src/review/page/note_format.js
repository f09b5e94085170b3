// A note's identity and versions, and the JSON in which notes are stored and saved.
"use strict";

// A note is {id, frame, text, versions}, and is never changed in place. `versions` has a digest of
// each version since its first edit on a page, oldest first.
window.review.define("noteFormat", ({ film }) => {
  const FORMAT = 1;

  const hex = (number) => number.toString(16).padStart(16, "0");
  const isNote = (note) => Number.isSafeInteger(note?.frame) && typeof note.text === "string";
  const readsAlike = (a, b) => a.frame === b.frame && a.text === b.text;

  // 64-bit FNV-1a. The browser's own digests are missing on a plain HTTP host.
  function digest({ frame, text }) {
    let hash = 0xcbf29ce484222325n;
    for (const byte of new TextEncoder().encode(`${frame} ${text}`))
      hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
    return hex(hash);
  }

  function create(frame, text) {
    const [random] = crypto.getRandomValues(new BigUint64Array(1));
    return { id: hex(random), frame, text, versions: [] };
  }

  function revise(note, frame, text) {
    const versions = [...note.versions];
    if (versions.at(-1) !== digest(note)) versions.push(digest(note));
    return { id: note.id, frame, text, versions: [...versions, digest({ frame, text })] };
  }

  // Rival versions of a note share the part of their id before the "~".
  const originOf = (note) => note.id.split("~")[0];

  // The note, with another id if its own is among the keys of `taken`.
  function distinct(note, taken) {
    let { id } = note;
    for (let count = 2; taken.has(id); count++) id = `${originOf(note)}~${count}`;
    return { ...note, id };
  }

  function parseJson(text) {
    if (!text.trim()) throw new Error("it is empty");
    try {
      return JSON.parse(text);
    } catch (cause) {
      const line = cause.message.match(/line (\d+) column/)?.[1];
      throw new Error(`it is not JSON${line ? `, at line ${line}` : ""}`, { cause });
    }
  }

  // Returns {title, notes}, or throws an Error that says what is wrong with the text. A note with
  // no id of its own is known by its digest, and so has the same id wherever it is read.
  function parse(text) {
    const file = parseJson(text);
    if ((file?.format ?? FORMAT) !== FORMAT)
      throw new Error("its format is not one that this page knows");
    if (!Array.isArray(file?.notes)) throw new Error('it has no list called "notes"');
    const notes = new Map();
    for (const [index, entry] of file.notes.entries()) {
      if (!isNote(entry)) throw new Error(`note ${index + 1} needs a whole "frame" and a "text"`);
      const named = typeof entry.id === "string" && entry.id !== "";
      const id = named ? entry.id : digest(entry);
      const versions = Array.isArray(entry.versions) ? entry.versions.map(String) : [];
      const note = distinct({ id, frame: entry.frame, text: entry.text, versions }, notes);
      notes.set(note.id, note);
    }
    return { title: file.title, notes: [...notes.values()] };
  }

  function write(notes) {
    const entries = notes.map(({ versions, ...rest }) =>
      versions.length ? { ...rest, versions } : rest,
    );
    return `${JSON.stringify({ format: FORMAT, title: film.title, notes: entries }, null, 2)}\n`;
  }

  return { readsAlike, digest, create, revise, originOf, distinct, parse, write };
});
