// Works out what a file's notes change in those that are already here.
"use strict";

window.review.define("mergeNotes", ({ noteFormat }) => {
  const { readsAlike, digest, originOf } = noteFormat;
  const related = (mine, theirs) => originOf(mine) === originOf(theirs);
  // Theirs has had every edit that mine has. With no more than those, it was revised by hand.
  const isLater = (mine, theirs) => mine.versions.every((each, i) => each === theirs.versions[i]);

  // Returns the notes to take out and to put in, and a count of each kind that arrived.
  return function mergeNotes(present, arriving) {
    const change = { removed: [], added: [] };
    const counts = { fresh: 0, changed: 0, rivals: 0, older: 0 };
    const unmatched = new Set(present);
    const digests = new Map(arriving.map((note) => [note, digest(note)]));
    let waiting = arriving;

    // Pairs notes off, so that each on either side is used once.
    function pair(matches, paired = () => {}) {
      waiting = waiting.filter((theirs) => {
        for (const mine of unmatched) {
          if (!matches(mine, theirs)) continue;
          unmatched.delete(mine);
          paired(mine, theirs);
          return false;
        }
        return true;
      });
    }

    function replace(mine, theirs) {
      change.removed.push(mine);
      change.added.push({ ...theirs, id: mine.id });
      counts.changed++;
    }

    // The surest matches come first.
    pair((mine, theirs) => related(mine, theirs) && readsAlike(mine, theirs));
    pair((mine, theirs) => mine.id === theirs.id && isLater(mine, theirs), replace);
    pair(
      (mine, theirs) => related(mine, theirs) && mine.versions.length && isLater(mine, theirs),
      replace,
    );
    pair(readsAlike);
    pair(
      (mine, theirs) => mine.versions.includes(digests.get(theirs)),
      () => counts.older++,
    );
    for (const theirs of waiting) {
      change.added.push(theirs);
      counts[[...unmatched].some((mine) => related(mine, theirs)) ? "rivals" : "fresh"]++;
    }
    return { change, counts };
  };
});
