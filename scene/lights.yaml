# The evening is cold, so that the lamplight lies across it as a path.
sky:
  {top: "#16306e", horizon: "#5f74a4", ground: "#1e2228", light: 1.1, glow: "#ff9420", glow_toward: [0.75, 0, -1],
   clouds: 0.4, cloud_color: "#4a4268", stars: 0.8, occlusion: 0.9}

lights:
  sunset: {kind: sun, at: [0.15, 0.1, -1], color: "#ff9a4a", power: 1.7, size: 3, bounce: 0}
  # It comes out from the clouds as the dog comes in.
  moon: {kind: sun, at: [2.5, 4.5, 5], color: "#86aaf4", power: [[come, 0.5], [sniff, 1.5]], size: 5, bounce: 0}
  # The lantern by the door. Its light is set out from the wall, to reach her face.
  lantern: {kind: spot, at: [2.3, 1.15, 0.9], target: [0.8, 0.95, -0.35], cone: 52, color: "#ffcf9c", power: 2.9, size: 0.12, shadows: false, bounce: 0}
  # The pendant at the back of the room. The door alone decides how much of it reaches the boards.
  doorway: {kind: spot, at: [-2.5, 2.3, 0], target: [3, 0, 0], cone: 56, color: "#ffd094", size: 0.14, power: 42, bounce: 0.5}
  # The tall lamp by the stove, which falls on the dog's bed and on the sill.
  room: {kind: spot, at: [-1.1, 1.2, -1.62], target: [-1.2, 0.1, -0.2], cone: 150, color: "#ffc484", size: 0.25, power: 5.5, bounce: 0.8}
