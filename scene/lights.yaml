sky: {top: "#1f2b57", horizon: "#d98a62", ground: "#2a2622", light: 0.8}

lights:
  # The last of the day, cool, from over the camera's shoulder.
  dusk: {kind: sun, at: [1.6, 5, 6], color: "#aab8ee", power: 0.8}
  # The room's light. The door alone decides how much of it reaches the boards.
  doorway: {kind: spot, at: [-1.5, 1.86, -0.05], target: [3, 0, 0], cone: 75, color: "#ffbe73", power: 34}
  standard_lamp: {kind: lamp, at: [-2.1, 1.2, -1.35], color: "#ffc787", power: 2.4}
