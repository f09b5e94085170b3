# A sandbank on a summer morning.
materials:
  sand: {kind: felt, color: "#e6c88e"}
  water: {kind: paint, color: "#3f9aa6", gloss: 0.8, grain: 6, wear: 0}
  hill: {kind: felt, color: "#7fa58c"}
  reed: {kind: paint, color: "#6f8f3c"}
  rush: {kind: felt, color: "#63391f"}
  stone: {kind: wood, color: "#a39a8c", figure: 0.4}

set:
  bank: {at: [0, -0.05, 1], size: [4.5, 0.05, 2.2], shape: [0.1, 0.7], material: sand, ground: true}
  lake: {at: [0, -0.08, 0], size: [30, 0.05, 30], facets: [4, 1], material: water}
  hill: {at: [-9, -0.6, -17], size: [4.5, 1.7, 4], material: hill, row: {count: 6, step: [6, 0, 3.4]}}
  pebble: {at: [-0.9, 0.01, -0.8], size: [0.08, 0.05, 0.06], facets: [6, 3], material: stone, row: {count: 2, step: [0.3, -0.01, 0.12]}}
  # Two rows that lean apart make a clump. It stands where the last shot does not look.
  reed: {at: [-1.75, 0.3, -1.7], turn: [0, 6, 0], size: [0.007, 0.4, 0.007], material: reed, row: {count: 4, step: [0.17, 0.03, 0.05]}}
  rush: {at: [-1.784, 0.62, -1.7], turn: [0, 6, 0], size: [0.02, 0.07, 0.02], shape: [0.5, 1], material: rush, row: {count: 4, step: [0.17, 0.03, 0.05]}}
  blade: {at: [-1.65, 0.15, -1.7], turn: [0, -14, 0], size: [0.016, 0.36, 0.006], material: reed, row: {count: 6, step: [0.11, 0.01, 0.04]}}
  grass: {at: [-1.6, 0.1, -1], turn: [0, -8, 0], size: [0.014, 0.36, 0.006], material: reed, row: {count: 5, step: [0.08, -0.03, 0.01]}}

lights:
  sun: {at: [-3, 3.2, 3], color: "#ffe6c0", power: 1.4, size: 4}
sky: {top: "#2f86dc", horizon: "#d8eef0", ground: "#b89f72", light: 0.6, clouds: 0.4, cloud_color: "#ffffff"}
