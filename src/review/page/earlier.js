// Keeps the earlier review's film in step with this one, by scene time.
"use strict";

window.review.define("earlier", ({ film, dom, units, FrameVideo, player, on }) => {
  const { against } = film;
  if (!against) return;
  const video = dom.byId("earlier-film");
  const screen = dom.byId("earlier-screen");
  const frameVideo = new FrameVideo(video, against);
  const fps = units.rateOf(against);
  const [first, last] = [0 - against.title_frames, against.frame_count + against.end_frames - 1];
  // Further out of step than this it seeks; nearer, it changes speed a little to catch up.
  const SEEK_SECONDS = 0.3;

  function follow() {
    if (screen.hidden) return video.pause();
    const frame = Math.floor(((player.frame + 0.5) * fps) / units.fps);
    const held = units.clamp(frame, first, last);
    screen.classList.toggle("absent", held !== frame);
    dom.byId("earlier-caption").textContent = held === frame ? "Earlier" : "Earlier: no such frame";
    if (player.direction <= 0 || frame < first || frame >= last) {
      if (!video.paused || frameVideo.busy || frameVideo.shown !== held) frameVideo.show(held);
      return video.pause();
    }
    const behind = player.position / units.fps - frameVideo.position / fps;
    if (!frameVideo.busy && Math.abs(behind) > SEEK_SECONDS * player.speed) frameVideo.show(held);
    const hurry =
      Math.abs(behind) * fps < 0.25 ? 0 : units.clamp((4 * behind) / player.speed, -0.3, 0.5);
    video.playbackRate = player.speed * (1 + hurry);
    // A pause that comes before playing has begun aborts it, which is no fault.
    if (video.paused) video.play().catch(() => {});
  }

  function show(shown) {
    screen.hidden = dom.byId("now-caption").hidden = !shown;
    dom.byId("stage").classList.toggle("paired", shown);
    follow();
  }

  screen.style.setProperty("--aspect", against.width / against.height);
  frameVideo.load("earlier/film.mp4");
  dom.onToggle(dom.byId("show-earlier"), show);
  on("moved", follow);
  on("mode", follow);
  show(true);
});
