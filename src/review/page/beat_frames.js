// The pictures before, at and after the chosen beat, drawn from a second, unseen video.
"use strict";

window.review.define(
  "beatFrames",
  ({ film, dom, units, verdicts, FrameVideo, player, beats, on }) => {
    const APART_SECONDS = 0.25;
    const LONGEST_SIDE = 400;
    const apart = Math.max(1, units.frameNear(APART_SECONDS));
    const video = dom.make("video", { muted: true, playsInline: true, preload: "auto" });
    const frameVideo = new FrameVideo(video, film);
    const scale = Math.min(1, LONGEST_SIDE / Math.max(film.width, film.height));
    const slots = ["before", "at", "after"].map((name) => {
      const button = dom.byId(`frame-${name}`);
      return {
        button,
        canvas: button.querySelector("canvas"),
        caption: button.querySelector("span"),
      };
    });
    let latest = null;

    async function show(beat) {
      const names = ["Before", beat.frame === null ? "Score" : "Onset", "After"];
      const frames = [-apart, 0, apart].map((by) =>
        units.clamp(verdicts.frameOf(beat) + by, 0, film.frame_count - 1),
      );
      latest = frames;
      slots.forEach(({ button, canvas, caption }, i) => {
        caption.textContent = `${names[i]} · ${frames[i]}`;
        button.onclick = () => beats.inspect(frames[i]);
        button.setAttribute("aria-busy", true);
        // Sizing a canvas also clears it.
        canvas.width = Math.ceil(film.width * scale);
        canvas.height = Math.ceil(film.height * scale);
      });
      for (const [i, { button, canvas }] of slots.entries()) {
        await frameVideo.show(frames[i]);
        if (latest !== frames) return;
        const pen = canvas.getContext("2d");
        pen.imageSmoothingQuality = "high";
        pen.drawImage(video, 0, 0, canvas.width, canvas.height);
        button.setAttribute("aria-busy", false);
      }
    }

    if (film.beats.length) player.source.then((address) => frameVideo.load(address));
    on("beat", show);
  },
);
