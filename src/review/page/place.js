// Starts the page, keeps the frame in its address, and keeps the rest of the view across a reload.
"use strict";

window.review.define("place", ({ film, dom, units, verdicts, player, tabs, beats, zoom, on }) => {
  const { byId } = dom;
  // The address waits for the playhead to rest: browsers ration its changes.
  const REST_MS = 150;
  const key = `dowel-view:${location.pathname}`;
  const switches = [...byId("overlays").children, byId("mute"), byId("show-earlier")];
  let timer = 0;

  function frameIn(address) {
    const text = new URLSearchParams(new URL(address).hash.slice(1)).get("frame");
    return /^-?\d+$/.test(text) ? Number(text) : null;
  }

  function writeAddress() {
    if (player.direction || player.frame === (frameIn(location.href) ?? 0)) return;
    history.replaceState(null, "", `#frame=${player.frame}`);
  }

  function remember() {
    const view = {
      beat: beats.chosen?.name,
      tab: tabs.current,
      zoom: zoom.length <= units.last - units.first ? [zoom.from, zoom.length] : null,
      speed: player.speed,
      switches: switches.map(dom.isPressed),
      draft: byId("note-text").value,
    };
    try {
      sessionStorage.setItem(key, JSON.stringify(view));
    } catch {
      // Without storage, a reload keeps only the frame.
    }
  }

  function recall() {
    try {
      return JSON.parse(sessionStorage.getItem(key)) ?? {};
    } catch {
      return {};
    }
  }

  // The first miss, or else the beat nearest to the frame.
  function firstBeat(frame) {
    const distance = (beat) => Math.abs(verdicts.frameOf(beat) - frame);
    return (
      film.beats.find(({ ok }) => !ok) ??
      [...film.beats].sort((a, b) => distance(a) - distance(b))[0]
    );
  }

  function showTitle() {
    const size = `${film.width}×${film.height}`;
    const length = units.count(film.frame_count, "frame");
    byId("title").textContent = film.title ?? "Untitled film";
    byId("facts").textContent = [
      length,
      `${Number(units.fps.toFixed(3))} fps`,
      size,
      film.quality,
    ].join(" · ");
    document.title = `${verdicts.mark(film.ok)} ${byId("title").textContent} · Dowel review`;
  }

  on("start", () => {
    const view = recall();
    const frame = frameIn(location.href);
    const beat = film.beats.find(({ name }) => name === view.beat) ?? firstBeat(frame ?? 0);
    showTitle();
    tabs.open(view.tab);
    if (beat) beats.choose(beat);
    if (view.zoom) zoom.show(...view.zoom);
    player.setSpeed(view.speed ?? 1);
    view.switches?.forEach((pressed, i) => {
      if (pressed !== dom.isPressed(switches[i])) switches[i].click();
    });
    byId("note-text").value = view.draft ?? "";
    player.go(frame ?? 0);
  });
  on("mode", () => {
    clearTimeout(timer);
    timer = setTimeout(writeAddress, REST_MS);
  });
  window.addEventListener("hashchange", ({ newURL }) => player.go(frameIn(newURL) ?? 0));
  window.addEventListener("pagehide", remember);
});
