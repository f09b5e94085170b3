// Reloads a page that was opened from disk when its review has been written anew, as under --watch.
"use strict";

window.review.define("refresh", ({ film, loadScript, on }) => {
  // A hosted review asks its host for nothing unbidden.
  if (location.protocol !== "file:") return;
  let away = false;

  function check() {
    if (away && !document.hidden) loadScript("data/film.js");
    away = document.hidden;
  }

  on("film", (latest) => {
    if (JSON.stringify(latest) !== JSON.stringify(film)) location.reload();
  });
  window.addEventListener("blur", () => (away = true));
  window.addEventListener("focus", check);
  document.addEventListener("visibilitychange", check);
});
