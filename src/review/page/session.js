// Keeps the state of this tab across a reload.
"use strict";

window.review.define("session", () => {
  // Returns what was kept under `name`. `current` is asked for its successor as the page is left.
  function keep(name, current) {
    const key = `dowel-${name}:${location.pathname}`;
    function store() {
      try {
        sessionStorage.setItem(key, JSON.stringify(current()));
      } catch {
        // Without storage, a reload keeps only the frame.
      }
    }
    window.addEventListener("pagehide", store);
    // A phone may close a hidden page without a word.
    document.addEventListener("visibilitychange", store);
    try {
      return JSON.parse(sessionStorage.getItem(key));
    } catch {
      return null;
    }
  }

  return { keep };
});
