# The evening is cold, so that the lamplight lies across it as a path.
sky:
  {top: "#16306e", horizon: "#5f74a4", ground: "#1e2228", light: 1.55, glow: "#ff9420", glow_toward: [0.75, 0, -1],
   clouds: 0.4, cloud_color: "#4a4268", stars: 0.8, occlusion: 0.9}

lights:
  sunset: {kind: sun, at: [0.15, 0.1, -1], color: "#ff9a4a", power: [[come, 1.7], [pass, 0]], size: 3, bounce: 0}
  # It comes out from the clouds as the dog comes in.
  moon: {kind: sun, at: [5, 3.8, 2.6], color: "#86aaf4", power: [[falter, 0], [sniff, 1.9]], size: 5, bounce: 0}
  # The lantern by the door. Its light is set out from the wall, to reach her face.
  lantern: {kind: spot, at: [2.3, 1.15, 0.9], target: [0.8, 0.95, -0.35], cone: 52, color: "#ffcf9c", power: 2.9, size: 0.12, shadows: false, bounce: 0}
  # The pendant at the back of the room. The door alone decides how much of it reaches the boards.
  doorway: {kind: spot, at: [-2.5, 2.3, 0], target: [3, 0, 0], cone: 56, color: "#ffd094", size: 0.14, power: 42, bounce: 0.5}
  # The sconce beside the door, and what the open door returns of it.
  room: {kind: spot, at: [0.15, 1.5, -1.5], target: [-0.9, 0.1, 0.1], cone: 100, color: "#ffc484", size: 0.25, power: 7, bounce: 0.8}
  returned: {kind: spot, at: [0.25, 0.85, 1.1], target: [-0.8, 0.4, -0.2], cone: 90, color: "#ffcfa0", size: 0.3,
             power: [[pass - 2, 0], [sniff - 0.5, 1.5]], shadows: false, bounce: 0}
  # The pendant's own pool, on the dog's bed.
  pool: {kind: spot, at: [-1, 2.2, 0.5], target: [-2, 0.1, 0], cone: 72, color: "#ffc884", power: [[open, 0], [open + 0.3, 12]], shadows: false, bounce: 0}
  # The same lantern on the dog, until it has come under it.
  porch: {kind: spot, at: [0.95, 1.3, 1.3], target: [3.3, 0.55, 0], cone: 46, color: "#ffcf9c",
          power: [[open + 0.3, 7], [round, 4], [falter, 4], [pass, 1.8], [sniff, 0]], size: 0.12, shadows: false, bounce: 0}
