// Shows Dowel's own sentences, in which backticks mark code. Those in the film's names stay.
"use strict";

window.review.define("prose", ({ film, dom }) => {
  const kinds = "beats signals shots lines feet joints points parts".split(" ");
  const names = kinds
    .flatMap((kind) => film[kind].flatMap(({ name }) => name.split(".")))
    .filter((name) => name.includes("`"))
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const marks = new RegExp([...new Set(names), "`([^`]+)`"].join("|"), "g");

  // Strings and <code> elements.
  function nodes(text) {
    const pieces = [];
    let at = 0;
    for (const { 0: whole, 1: code, index } of text.matchAll(marks)) {
      if (code === undefined) continue;
      pieces.push(text.slice(at, index), dom.make("code", {}, code));
      at = index + whole.length;
    }
    return [...pieces, text.slice(at)];
  }

  const plain = (text) => text.replace(marks, (whole, code) => code ?? whole);

  return { nodes, plain };
});
