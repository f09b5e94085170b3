# The ball, and a raised lawn on a summer afternoon.
materials:
  rubber: {kind: paint, color: "#e0261a", wear: 0, gloss: 0.5}
  stripe: {kind: paint, color: "#fff6e0", wear: 0}
  gravel: {kind: felt, color: "#c9b48e"}
  stone: {kind: wood, color: "#b9b2a6", figure: 0.3}
  grass: {kind: felt, color: "#6fa046"}
  leaves: {kind: felt, color: "#3f7a3c"}
  far_leaves: {kind: felt, color: "#7fa88a"}
  bark: {kind: wood, color: "#6e4a2c"}
  fence: {kind: paint, color: "#3f6478"}

rigs:
  ball:
    parts:
      ball:
        {size: [0.036, 0.036, 0.036], material: rubber,
         marks: {star: {at: [0, 0.036, 0], facing: top, through: true, size: 0.013, material: stripe}}}

set:
  path: {at: [0, -0.05, 0], size: [40, 0.05, 40], facets: [4, 1], material: gravel, ground: true}
  first_step: {at: [0.1, 0.055, 0], size: [0.4, 0.055, 0.55], facets: [4, 1], material: stone, ground: true}
  second_step: {at: [0.2, 0.11, 0], size: [0.2, 0.11, 0.55], facets: [4, 1], material: stone, ground: true}
  wall_*: {at: [0.3, 0.111, 3.55], size: [0.1, 0.111, 3], facets: [4, 1], material: stone}
  lawn: {at: [20.4, 0.11, 0], size: [20, 0.11, 20], facets: [4, 1], material: grass, ground: true}

  paling: {at: [0.5, 0.55, -2.6], size: [0.045, 0.36, 0.012], facets: [4, 1], material: fence, row: {count: 64, step: [0.19, 0, 0]}}
  rail: {at: [6.5, 0.4, -2.625], size: [6.1, 0.025, 0.012], facets: [4, 1], material: fence, row: {count: 2, step: [0, 0.32, 0]}}
  hedge: {at: [-7.2, 0.35, -2.7], size: [0.62, 0.6, 0.5], shape: [0.7, 0.7], material: leaves, row: {count: 8, step: [1, 0, 0]}}
  far_hedge: {at: [12.8, 0.5, -3.2], size: [0.5, 0.7, 0.62], shape: [0.7, 0.7], material: leaves, row: {count: 12, step: [0, 0, 1]}}
  trunk: {at: [1, 1.1, -5], size: [0.11, 1, 0.11], shape: [0.2, 1], material: bark, row: {count: 5, step: [2.9, 0, -0.3]}}
  crown: {at: [1, 2.7, -5], size: [1.05, 0.85, 1.05], facets: [10, 6], material: leaves, row: {count: 5, step: [2.9, 0.05, -0.3]}}
  hill: {at: [-14, -0.5, -19], size: [6, 2.6, 4], material: far_leaves, row: {count: 6, step: [8, 0.1, 0.4]}}

lights:
  sun: {at: [-9, 14, 12], color: "#ffe9c8", power: 1.35, size: 3}
sky: {top: "#2f86dc", horizon: "#d8eef0", ground: "#8fa06a", light: 0.6, clouds: 0.4, cloud_color: "#ffffff"}
