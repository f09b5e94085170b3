# A sample of each material, a second apart. scripts/material_pictures draws them for the manual.
dowel: 1
title: Materials
fps: 1
size: [480, 360]
duration: 9

materials:
  pine: {kind: wood}
  carving: {kind: wood, color: "#ecc69c", grain: 0.6, figure: 0.35, bevel: 0.008, gouge: 0.02}
  paint: {kind: paint, color: "#3f7a8c", wear: 0}
  worn: {kind: paint, color: "#a8322c", wear: 0.6}
  brass: {kind: brass}
  felt: {kind: felt}
  cord: {kind: cord}
  glow: {kind: glow, power: 1.6}
  cream: {kind: paint}
  bench: {kind: wood, color: "#6b5340", figure: 0.6}

set:
  bench: {at: [4, -0.02, -0.55], size: [6, 0.02, 0.9], facets: [4, 1], material: bench}
  plank: {at: [0, 0.02, 0], turn: [35, 0, 0], size: [0.115, 0.02, 0.06], facets: [4, 1], material: pine}
  billet: {at: [0, 0.08, -0.01], turn: [-55, 0, 0], size: [0.07, 0.04, 0.05], facets: [4, 1], material: pine}
  egg: {at: [1, 0.08, 0], size: [0.07, 0.08, 0.07], facets: [10, 5], material: carving}
  block: {at: [2, 0.06, 0], turn: [-25, 0, 0], size: [0.1, 0.06, 0.06], shape: [0.5, 0.5], facets: [12, 5], material: paint}
  old_block: {at: [3, 0.06, 0], turn: [-25, 0, 0], size: [0.1, 0.06, 0.06], shape: [0.3, 0.3], facets: [8, 3], material: worn}
  ball: {at: [3.95, 0.06, 0], size: [0.06, 0.06, 0.06], material: brass}
  peg: {at: [4.07, 0.06, 0], size: [0.03, 0.06, 0.03], shape: [0.2, 1], material: brass}
  cushion:
    at: [5, 0.055, 0]
    turn: [-20, 0, 0]
    size: [0.1, 0.055, 0.07]
    shape: [0.7, 0.5]
    material: felt
    marks:
      seam: {from: [-0.085, 0, 0], to: [0.085, 0, 0], facing: right, dashes: 8, width: 0.004, color: "#f0c23c", gloss: 0}
  rope:
    {at: [6, 0.014, -0.15], turn: [-15, 90, 0], size: [0.014, 0.3, 0.014], shape: [0.1, 1],
     material: cord, row: {count: 3, step: [0, 0, 0.075]}}
  shade: {at: [7, 0.105, 0], size: [0.06, 0.05, 0.06], shape: [0.05, 1], taper: 0.28, material: glow}
  stem: {at: [7, 0.03, 0], size: [0.014, 0.03, 0.014], shape: [0.3, 1], taper: 0.6, material: brass}
  head:
    at: [8, 0.075, 0]
    turn: [-75, 0, 0]
    size: [0.07, 0.075, 0.075]
    shape: [0.8, 0.8]
    facets: [12, 7]
    material: cream
    marks:
      patch: {at: [0.07, 0.035, 0.035], size: [0.03, 0.036], ragged: 0.3, color: "#8a5229"}
      cheek_*: {at: [0.06, -0.004, 0.045], size: 0.015, soft: 0.7, opacity: 0.7, color: "#e0806c"}
      eye_*: {at: [0, 0.024, 0.028], facing: front, size: [0.008, 0.011], gloss: 0.85}
      smile: {from: [0, -0.008, -0.025], via: [0, -0.022, 0], to: [0, -0.008, 0.025], facing: front, width: 0.005, taper: 0.6, color: "#a23f36"}

lights:
  key: {kind: sun, at: [-4, 4, 3], power: 0.9}
  rim: {kind: sun, at: [4, 3, -3], color: "#c4d2ff", power: 0.4, shadows: false}
sky: {light: 0.45}

shots:
  - name: samples
    from: 0
    camera:
      at: [[0, [0, 0.3, 0.64], linear], [8, [8, 0.3, 0.64]]]
      target: [[0, [0, 0.06, 0], linear], [8, [8, 0.06, 0]]]
      fov: 20
