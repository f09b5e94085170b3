// The controls under the film, and its counter.
"use strict";

window.review.define("transport", ({ dom, units, player, on }) => {
  const { byId } = dom;
  const menu = byId("speed");
  const speeds = [...menu.options].map((option) => Number(option.value));

  function showCounter() {
    const frame = player.shown ?? player.frame;
    byId("time").textContent = units.seconds(frame / units.fps);
  }

  function changeSpeed(steps) {
    player.setSpeed(
      speeds[units.clamp(speeds.indexOf(player.speed) + steps, 0, speeds.length - 1)],
    );
  }

  // J and L: play that way, and faster when pressed again. A stop undoes the hurry.
  let unhurried = null;
  function shuttle(direction) {
    if (player.direction !== direction) {
      player.pause();
      return player.play(direction);
    }
    unhurried ??= player.speed;
    changeSpeed(1);
  }

  on("shown", showCounter);
  on("mode", () => {
    const playing = player.direction !== 0;
    byId("play").classList.toggle("playing", playing);
    byId("play").setAttribute("aria-label", playing ? "Pause" : "Play");
    menu.value = player.speed;
    if (playing || unhurried === null) return;
    const speed = unhurried;
    unhurried = null;
    player.setSpeed(speed);
  });

  byId("play").onclick = player.toggle;
  byId("step-back").onclick = () => player.step(-1);
  byId("step-forward").onclick = () => player.step(1);
  dom.onToggle(byId("mute"), (muted) => (byId("film").muted = muted));
  menu.onchange = () => {
    unhurried = null;
    player.setSpeed(Number(menu.value));
  };

  return { changeSpeed, shuttle };
});
