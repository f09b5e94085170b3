// The box that shows the frame, and takes a frame, a time or a beat to go to.
"use strict";

window.review.define("frameBox", ({ film, dom, units, verdicts, player, on }) => {
  const [field, message] = [dom.byId("frame"), dom.byId("frame-message")];
  let typing = false;

  // A whole number is a frame, and one with a point is seconds. Null if it names no frame.
  function parse(text) {
    const [, number, unit] =
      text.replace("−", "-").match(/^\s*([-+]?(?:\d+\.?\d*|\.\d+))\s*([fs]?)\s*$/i) ?? [];
    if (number) {
      const inSeconds = unit ? unit.toLowerCase() === "s" : number.includes(".");
      return inSeconds ? units.frameNear(Number(number)) : Math.round(Number(number));
    }
    const beat = film.beats.find(({ name }) => name === text.trim());
    return beat ? verdicts.frameOf(beat) : null;
  }

  function say(text) {
    message.textContent = text;
    message.hidden = !text;
  }

  function show() {
    if (!typing) field.value = player.shown ?? player.frame;
  }

  function abandon() {
    typing = false;
    field.removeAttribute("aria-invalid");
    show();
  }

  // Returns whether the text was understood.
  function accept() {
    const text = field.value.trim();
    if (!typing || !text) return true;
    const frame = parse(text);
    if (frame === null) {
      field.setAttribute("aria-invalid", true);
      say(
        `Cannot go to “${text}”. Type a frame (180 or 180f), seconds (7.5 or 7s) or a beat's name.`,
      );
      return false;
    }
    player.go(frame);
    if (player.frame !== frame) say(`The frames run from ${units.first} to ${units.last}.`);
    abandon();
    return true;
  }

  field.onfocus = () => {
    if (player.direction) player.pause();
    field.select();
  };
  field.oninput = () => {
    typing = true;
    say("");
  };
  field.onchange = accept;
  field.onblur = abandon;
  field.onkeydown = ({ key }) => {
    if (key === "Escape") say("");
    else if (key !== "Enter" || !accept()) return;
    abandon();
    dom.byId("timeline").focus({ preventScroll: true });
  };
  on("shown", show);
  on("moved", () => message.hidden || say(""));
  return { parse };
});
