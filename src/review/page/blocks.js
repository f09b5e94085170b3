// Loads the blocks of joints, points and ids as they are needed, and keeps only a few. Emits "loaded" when one arrives, or may be asked for again.
"use strict";

window.review.define("blocks", ({ film, loadScript, complain, withdraw, on, emit }) => {
  const KEPT = 8;
  const LOADING_AT_ONCE = 3;
  const [FIRST_RETRY_MS, LONGEST_RETRY_MS] = [500, 8000];
  // By index, least recently used first.
  const held = new Map();
  // By index, of those that could not be read: {delay, waiting}.
  const failures = new Map();
  const loading = new Set();
  const ids = new Uint16Array(film.width * film.height);
  let idsFrame = null;
  let playhead = 0;

  on("moved", (frame) => (playhead = frame));
  on("block", (block) => held.set(block.index, block));

  const problemOf = (index) =>
    `data/${index}.js is missing or unreadable, so some frames have no overlays. Trying again…`;

  // It may be asked for again after a wait, which doubles each time.
  function fail(index) {
    const delay = Math.min(2 * failures.get(index)?.delay || FIRST_RETRY_MS, LONGEST_RETRY_MS);
    const failure = { delay, waiting: true };
    failures.set(index, failure);
    complain(problemOf(index));
    setTimeout(() => {
      failure.waiting = false;
      emit("loaded");
      if (!loading.has(index)) withdraw(problemOf(index));
    }, delay);
  }

  // While scrubbing, most requests are dropped: whoever still needs one asks again on "loaded".
  async function load(index) {
    if (loading.has(index) || loading.size >= LOADING_AT_ONCE || failures.get(index)?.waiting)
      return;
    loading.add(index);
    await loadScript(`data/${index}.js`);
    loading.delete(index);
    if (!held.has(index)) fail(index);
    else if (failures.delete(index)) withdraw(problemOf(index));
    while (held.size > KEPT) held.delete(held.keys().next().value);
    emit("loaded");
  }

  // A frame's {joints, angles, points, ids}; null on a card, or until its block has come.
  function at(frame) {
    if (frame === null || frame < 0 || frame >= film.frame_count) return null;
    const index = Math.floor(frame / film.chunk_frames);
    const block = held.get(index);
    if (held.delete(index)) held.set(index, block);
    // A scrub has already left a frame that is this far from the playhead.
    else if (Math.abs(frame - playhead) <= 2 * film.chunk_frames) load(index);
    return block?.frames[frame - block.first_frame] ?? null;
  }

  // Turns `ids` from the frame before into this one: see docs/internals/formats.md.
  function unpack(packed) {
    const [AS_ABOVE, AS_BEFORE, NEW_ID] = [1, 2, 3];
    const bytes = atob(packed);
    let read = 0;
    function number() {
      let value = 0;
      for (let scale = 1, byte = 128; byte >= 128; scale *= 128) {
        byte = bytes.charCodeAt(read++);
        value += (byte & 127) * scale;
      }
      return value;
    }
    for (let first = 0; read < bytes.length;) {
      const run = number();
      const [way, end] = [run & 3, first + (run >> 2)];
      if (way === AS_ABOVE) for (let i = first; i < end; i++) ids[i] = ids[i - film.width];
      if (way === AS_BEFORE) ids.fill(ids[first - 1], first, end);
      if (way === NEW_ID) ids.fill(number(), first, end);
      first = end;
    }
  }

  // The id of each pixel, or null. The array is reused by the next call.
  function idsAt(frame) {
    if (!at(frame)) return null;
    const start = frame - (frame % film.chunk_frames);
    const carryOn = idsFrame !== null && idsFrame >= start && idsFrame <= frame;
    for (let next = carryOn ? idsFrame + 1 : start; next <= frame; next++) unpack(at(next).ids);
    idsFrame = frame;
    return ids;
  }

  return { at, idsAt };
});
