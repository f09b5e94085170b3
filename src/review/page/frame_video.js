// A video element that is addressed by frame, and that says which frame it really shows.
"use strict";

window.review.define("FrameVideo", ({ units, complain }) => {
  // A seek to the picture already shown, or in a hidden tab, may present no frame.
  const PRESENT_MS = 120;

  return class FrameVideo {
    #video;
    #layout;
    #onShown;
    #wanted = null;
    #seeking = null;
    #waiting = [];
    #timer = 0;
    #loaded = false;
    shown = null;

    // `layout` has the video's fps and title_frames.
    constructor(video, layout, onShown = () => {}) {
      this.#video = video;
      this.#layout = layout;
      this.#onShown = onShown;
      video.addEventListener("seeked", () => this.#seeked());
      const presented = (_, { mediaTime }) => {
        video.requestVideoFrameCallback(presented);
        // Chromium gives the frame's start. After a seek Firefox gives the target, the middle.
        this.#present(Math.floor(this.#frameAt(mediaTime) + 0.25));
        if (this.shown === this.#seeking && !video.seeking) this.#settle();
      };
      if (video.requestVideoFrameCallback) video.requestVideoFrameCallback(presented);
      else this.#followClock();
    }

    // Resolves to an address from which the video can be sought, and never if there is none.
    async load(address) {
      const video = this.#video;
      const fail = () =>
        complain(
          this.#loaded
            ? `${address} has changed, or can no longer be read. Reload the page.`
            : `${address} is missing, or this browser cannot play H.264.`,
        );
      const open = (source) =>
        new Promise((resolve) => {
          video.addEventListener("loadedmetadata", resolve, { once: true });
          video.src = source;
        });
      video.addEventListener("error", fail);
      await open(address);
      // From a host that ignores Range, a video can be sought only once it is all in memory.
      const seekable = video.seekable.length > 0 && video.seekable.end(0) > 0;
      if (!seekable && video.src.startsWith("http")) {
        await fetch(address)
          .then((response) => response.blob())
          .then((blob) => open(URL.createObjectURL(blob)), fail);
      }
      this.#loaded = true;
      this.#seek();
      return video.src;
    }

    // Of the frames asked for during one seek, only the last is sought next. Resolves when no
    // seek is left.
    show(frame) {
      this.#wanted = frame;
      this.#video.setAttribute("aria-busy", true);
      if (this.#loaded && this.#seeking === null) this.#seek();
      return new Promise((resolve) => this.#waiting.push(resolve));
    }

    get busy() {
      return this.#wanted !== null;
    }

    // The clock in frames, with its fraction.
    get position() {
      return this.#frameAt(this.#video.currentTime);
    }

    #frameAt(time) {
      return time * units.rateOf(this.#layout) - this.#layout.title_frames;
    }

    // The middle of a frame is safe from rounding either way.
    #seek() {
      this.#seeking = this.#wanted;
      if (this.#seeking === null) return;
      const middle = this.#seeking + this.#layout.title_frames + 0.5;
      this.#video.currentTime = middle / units.rateOf(this.#layout);
    }

    #seeked() {
      // The event may be that of an earlier seek.
      if (this.#seeking === null || this.#video.seeking) return;
      if (this.shown === this.#seeking || !this.#video.paused) this.#settle();
      else this.#timer = setTimeout(() => this.#settle(), PRESENT_MS);
    }

    #settle() {
      clearTimeout(this.#timer);
      if (this.#video.paused) this.#present(this.#seeking);
      if (this.#wanted !== this.#seeking) return this.#seek();
      this.#wanted = this.#seeking = null;
      this.#video.setAttribute("aria-busy", false);
      for (const resolve of this.#waiting.splice(0)) resolve();
    }

    #present(frame) {
      if (frame === this.shown) return;
      this.shown = frame;
      this.#video.dataset.frame = frame;
      this.#onShown(frame);
    }

    // For a browser that does not report the frames that it presents.
    #followClock() {
      if (this.#loaded && !this.#video.seeking) this.#present(Math.floor(this.position));
      requestAnimationFrame(() => this.#followClock());
    }
  };
});
