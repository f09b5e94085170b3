// Plays, steps and loops the film. Emits "shown" for each picture, "moved" when the playhead moves, and "mode" when the direction, speed or loop changes.
"use strict";

window.review.define("player", ({ film, units, dom, FrameVideo, emit }) => {
  const video = dom.byId("film");
  const frameVideo = new FrameVideo(video, film, (frame) => {
    if (player.direction > 0 && !frameVideo.busy) moveTo(frame);
    emit("shown", frame);
  });
  let ticking = 0;

  const player = {
    // Where the playhead is. The picture, `shown`, follows it when the seek is done.
    frame: 0,
    direction: 0,
    speed: 1,
    // [first, last], or null.
    loop: null,
    source: frameVideo.load("film.mp4"),

    get shown() {
      return frameVideo.shown;
    },

    get position() {
      return frameVideo.position;
    },

    // Stops at a frame.
    go(frame) {
      halt();
      seek(frame);
      emit("mode");
    },

    step: (frames) => player.go(player.frame + frames),

    // Going forwards, the clock's frame is about to be shown; going backwards, the picture lags.
    pause() {
      if (player.direction < 0) player.go(frameVideo.shown ?? player.frame);
      else if (player.direction > 0 && !frameVideo.busy)
        player.go(Math.min(Math.floor(frameVideo.position), range()[1]));
      else player.go(player.frame);
    },

    play(direction = 1) {
      halt();
      const [first, last] = range();
      const [start, end] = direction > 0 ? [first, last] : [last, first];
      if (player.frame === end || player.frame < first || player.frame > last) seek(start);
      player.direction = direction;
      if (direction > 0) forwards();
      else backwards();
      emit("mode");
    },

    toggle: () => (player.direction ? player.pause() : player.play()),

    setSpeed(speed) {
      player.speed = video.playbackRate = video.defaultPlaybackRate = speed;
      emit("mode");
    },

    setLoop(loop) {
      player.loop = loop;
      emit("mode");
    },
  };

  const range = () => player.loop ?? [units.first, units.last];

  function moveTo(frame) {
    player.frame = units.clamp(frame, units.first, units.last);
    emit("moved", player.frame);
  }

  function seek(frame) {
    moveTo(frame);
    frameVideo.show(player.frame);
  }

  function halt() {
    cancelAnimationFrame(ticking);
    video.pause();
    player.direction = 0;
  }

  async function forwards() {
    await player.source;
    if (player.direction <= 0) return;
    // A pause that comes before playing has begun aborts it, which is no fault.
    video.play().catch((error) => error.name === "AbortError" || player.pause());
    function tick() {
      // The picture runs on for a moment after a seek is asked for.
      const past = player.loop && frameVideo.position + player.speed / 2 > player.loop[1] + 0.5;
      if (past && !frameVideo.busy) seek(player.loop[0]);
      ticking = requestAnimationFrame(tick);
    }
    cancelAnimationFrame(ticking);
    tick();
  }

  // No browser plays backwards, so seeks chase a clock, and drop the frames they have no time for.
  function backwards() {
    let position = player.frame;
    let before = null;
    function tick(now) {
      position -= ((now - (before ?? now)) / 1000) * units.fps * player.speed;
      before = now;
      const [first, last] = range();
      if (Math.ceil(position) < first) {
        if (!player.loop) return player.go(first);
        position = last;
      }
      if (Math.ceil(position) !== player.frame) seek(Math.ceil(position));
      ticking = requestAnimationFrame(tick);
    }
    ticking = requestAnimationFrame(tick);
  }

  video.addEventListener("ended", () => {
    if (player.direction <= 0) return;
    player.go(range()[1]);
    if (player.loop) player.play();
  });
  // The system's media keys work on the element itself.
  video.addEventListener("pause", () => {
    if (player.direction > 0 && video.paused && !video.ended) player.pause();
  });
  video.addEventListener("play", () => {
    if (player.direction <= 0 && !video.paused) player.play();
  });
  dom.byId("stage").style.setProperty("--aspect", film.width / film.height);
  return player;
});
