sky:
  {top: "#1f3470", horizon: "#66719a", ground: "#2a2622", light: 1.8, glow: "#ff8c2e", glow_toward: [0.1, 0, -1],
   clouds: 0.4, cloud_color: "#5a4668", stars: 0.6}

lights:
  # A cool, broad light from over the camera's shoulder.
  moon: {kind: sun, at: [1.6, 5, 6], color: "#b4c4f0", power: 0.7, size: 6}
  # The pendant in the room. The door alone decides how much of it reaches the boards.
  doorway:
    {kind: spot, at: [-1.5, 1.86, -0.05], target: [3.6, 0, 0], cone: 82, color: "#ffc070", power: 44, size: 0.16, bounce: 0.17}
  standard_lamp: {kind: lamp, at: [-2.1, 1.2, -1.35], color: "#ffc787", power: 2.3, size: 0.25}
