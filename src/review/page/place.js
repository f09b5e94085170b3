// Starts the page, keeps the frame in its address, and keeps the rest of the view across a reload.
"use strict";

window.review.define(
  "place",
  ({ film, dom, units, session, verdicts, player, frameBox, tabs, beats, noteList, zoom, on }) => {
    const { byId } = dom;
    // The address waits for the playhead to rest: browsers ration its changes.
    const REST_MS = 150;
    const switches = [...byId("overlays").children, byId("mute"), byId("show-earlier")];
    let timer = 0;

    function frameIn(address) {
      const text = new URLSearchParams(new URL(address).hash.slice(1)).get("frame");
      return frameBox.parse(text ?? "");
    }

    function writeAddress() {
      if (player.direction || player.frame === (frameIn(location.href) ?? 0)) return;
      history.replaceState(null, "", `#frame=${player.frame}`);
    }

    const missed = film.beats.filter(({ ok }) => !ok);
    const view =
      session.keep("view", () => ({
        frame: player.frame,
        beat: beats.chosen?.name,
        missed: missed.map(({ name }) => name),
        compared: Boolean(film.against),
        tab: tabs.current,
        zoom: zoom.length <= units.last - units.first ? [zoom.from, zoom.length] : null,
        speed: player.speed,
        switches: switches.map(dom.isPressed),
        draft: byId("note-text").value,
      })) ?? {};

    // The first miss that was none when this tab last showed the film, or in the earlier review.
    function newMiss() {
      const before =
        view.missed ??
        film.against?.beats.filter((beat) => beat.before?.ok === false).map(({ name }) => name);
      return before && missed.find(({ name }) => !before.includes(name));
    }

    // What is new comes up by itself, but never takes an unfinished note from its frame.
    function showPlace() {
      // The address lags behind the playhead, so a reload does not go by it.
      const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
      const frame = (reloaded ? view.frame : null) ?? frameIn(location.href);
      const miss = newMiss();
      const writing = view.draft || noteList.isEditing();
      const goToMiss = miss && view.missed && !writing;
      const comparing = film.against && (!view.compared || view.tab === "compare");
      tabs.open(writing ? view.tab : comparing ? "compare" : goToMiss ? "beats" : view.tab);
      const kept = reloaded ? film.beats.find(({ name }) => name === view.beat) : null;
      const first = frame === null ? (miss ?? missed[0]) : null;
      const beat = (view.missed && miss) ?? kept ?? first ?? beats.nearest(frame ?? 0);
      if (beat) beats.choose(beat);
      beats.inspect(goToMiss ? verdicts.frameOf(miss) : (frame ?? 0));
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
      showTitle();
      if (view.zoom) zoom.show(...view.zoom);
      player.setSpeed(view.speed ?? 1);
      view.switches?.forEach((pressed, i) => {
        if (pressed !== dom.isPressed(switches[i])) switches[i].click();
      });
      byId("note-text").value = view.draft ?? "";
      showPlace();
    });
    on("mode", () => {
      clearTimeout(timer);
      timer = setTimeout(writeAddress, REST_MS);
    });
    window.addEventListener("hashchange", ({ newURL }) => player.go(frameIn(newURL) ?? 0));
  },
);
