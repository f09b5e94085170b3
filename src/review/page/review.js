// Receives the data scripts, and joins the page's other scripts to each other.
"use strict";

(() => {
  const FORMAT = 1;
  const listeners = new Map();
  const review = {
    on(name, listener) {
      listeners.set(name, [...(listeners.get(name) ?? []), listener]);
    },

    emit(name, value) {
      for (const listener of listeners.get(name) ?? []) listener(value);
    },

    // Runs one script's job, which may use those before it. Its result is known by `name`.
    define(name, build) {
      if (review.film) review[name] = build(review);
    },

    complain(text) {
      const problem = document.getElementById("problem");
      problem.textContent = text;
      problem.hidden = !text;
    },

    withdraw(text) {
      if (document.getElementById("problem").textContent === text) review.complain("");
    },

    // Resolves to whether the script could be read.
    loadScript(path) {
      return new Promise((resolve) => {
        const script = document.createElement("script");
        script.src = path;
        script.onload = script.onerror = (event) => {
          script.remove();
          resolve(event.type === "load");
        };
        document.head.append(script);
      });
    },
  };

  window.review = review;
  window.dowelReceive = review.emit;
  review.on("film", (film) => {
    if (film.format === FORMAT) review.film ??= film;
  });
  document.addEventListener("DOMContentLoaded", () => {
    if (review.film) review.emit("start");
    else review.complain("data/film.js is missing or unreadable. Run dowel review again.");
  });
})();
