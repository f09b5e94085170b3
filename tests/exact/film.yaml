# Every material, mark, light, sky feature, way of moving and kind of sound, in a few small frames.
# golden.txt holds its hashes: after an edit, run `make golden`.
dowel: 1
title: Même façade
fps: 2
size: [182, 154] # several tiles, no multiple of the lanes, and tall enough for coarse shading
duration: 3

cards:
  title: {duration: 2, lines: ["Office — Ωμέγα, Жук"], figure: toy, background: "#0e1220", fade: 1}
  end: {duration: 1}

materials:
  pine: {kind: wood, grain: 3}
  carving: {kind: wood, color: "#ecc69c", grain: 3, figure: 0.5, bevel: 0.03, gouge: 0.08}
  blue: {kind: paint, color: "#3f7a8c", wear: 0, grain: 5}
  worn: {kind: paint, color: "#a8322c", wear: 0.8, grain: 6, bevel: 0.03}
  brass: {kind: brass, grain: 5}
  felt: {kind: felt, grain: 8}
  cord: {kind: cord, grain: 4}
  shade: {kind: glow, power: 6}
  pane: {kind: glow, grain: 0, color: "#a0c8ff"}

set:
  floor: {at: [0, -0.03, 0], size: [1.6, 0.03, 1.4], facets: [4, 1], material: pine, ground: true}
  wall: {at: [-1.1, 0.4, -0.5], turn: [40, 0, 0], size: [0.5, 0.4, 0.03], facets: [4, 1], material: blue}
  roof: {at: [-0.9, 0.82, -0.3], size: [0.4, 0.02, 0.35], facets: [4, 1], material: pine}
  mound: {at: [0.45, 0, -0.1], size: [0.25, 0.06, 0.2], shape: [0.8, 0.7], material: felt, ground: true}
  egg: {at: [-0.6, 0.17, 0.3], size: [0.14, 0.17, 0.14], facets: [10, 5], material: carving}
  block:
    {at: [0.7, 0.12, 0.4], turn: [-25, 0, 0], size: [0.18, 0.12, 0.12], shape: [0.3, 0.3],
     facets: [8, 3], taper: [0.2, -0.1], material: worn}
  ball: {at: [0.32, 0.11, 0.65], size: [0.11, 0.11, 0.11], material: brass}
  rope:
    {at: [-0.3, 0.035, 0.65], turn: [-15, 90, 0], size: [0.035, 0.3, 0.035], shape: [0.1, 1],
     material: cord, row: {count: 2, step: [0, 0, 0.12]}}
  lantern: {at: [0.85, 0.55, -0.2], size: [0.1, 0.09, 0.1], shape: [0.05, 1], taper: 0.3, material: shade}
  window:
    at: [0.3, 0.3, -0.9]
    size: [0.2, 0.15, 0.01]
    facets: [4, 1]
    material: pane
    marks:
      bar: {from: [0.1, 0.3, 0], to: [0.5, 0.3, 0], frame: world, facing: right, width: 0.05}

rigs:
  toy:
    joints:
      body: {offset: [0, 0.3, 0]}
      head: {parent: body, offset: [0, 0.25, 0], anchors: {front: [0.03, 0.26, 0], rear: [-0.02, 0.25, 0]}}
      jaw: {parent: head, offset: [0.05, -0.1, 0]}
      leg_*: {parent: body, offset: [0, -0.1, 0.07]}
      tail_1: {parent: body, offset: [-0.12, 0, 0]}
      tail_2: {parent: tail_1, offset: [-0.12, 0, 0]}
    points:
      sole_*: {joint: leg_*, at: [0, -0.2, 0]}
    parts:
      body:
        size: [0.13, 0.13, 0.13]
        shape: [0.7, 0.5]
        material: felt
        marks:
          seam: {from: [0, 0, -0.11], to: [0, 0, 0.11], facing: front, dashes: 3, width: 0.03, material: brass}
      head:
        joint: head
        size: [0.13, 0.13, 0.14]
        facets: [12, 7]
        material: carving
        marks:
          patch: {at: [0.1, 0.06, 0.06], size: [0.05, 0.07], turn: 25, ragged: 0.5, through: true, color: "#8a5229"}
          cheek_*: {at: [0.1, -0.02, 0.08], size: 0.04, soft: 0.7, opacity: 0.7, color: "#e0806c"}
          eye_*: {at: [0, 0.04, 0.05], facing: front, size: [0.02, 0.025], gloss: 0.85}
          smile: {from: [0, -0.02, -0.06], via: [0, -0.06, 0], to: [0, -0.02, 0.06], facing: front, width: 0.02, taper: 0.6}
      jaw: {joint: jaw, at: [0.04, -0.02, 0], size: [0.06, 0.015, 0.06], shape: [1.6, 2], material: worn}
      leg_*: {joint: leg_*, at: [0, -0.1, 0], size: [0.035, 0.1, 0.035], shape: [0.1, 1], material: pine}
      tail_1: {joint: tail_1, at: [-0.06, 0, 0], size: [0.07, 0.025, 0.025], material: cord}
      tail_2: {joint: tail_2, at: [-0.06, 0, 0], size: [0.07, 0.025, 0.025], material: felt}
    feet:
      foot_*: {part: leg_*, point: sole_*}
    controls:
      mouth: {jaw.pitch: -25}
    poses:
      bow: {body.pitch: -12, head.roll: 15}
    waves:
      wag: {joints: [tail_1, tail_2], axis: yaw, degrees: 30, rate: 1.3}
      trail: {joints: [tail_1, tail_2], axis: pitch, degrees: 1, follows: yaw}
    gaits:
      walk: {stride: 0.23, keys: {head.yaw: [0, 8, 0, -8]}}
  gate: # large enough to change the bounce
    parts:
      leaf: {at: [0.35, 0.4, 0], size: [0.35, 0.4, 0.02], facets: [4, 1], material: worn}
  bead:
    parts:
      bead: {size: [0.07, 0.07, 0.07], shape: [0.6, 0.6], material: brass}

actors:
  toy:
    scale: 1.1
    keys:
      x: [[0, -0.15], [1.2, 0.05, stop], [2.5, 0.15]]
      y: [[0, 0.08, 0, 0], [0.4, 0, -0.7, 0], [1.5, 0, 0, 0.9], [2, 0, -0.9, 0]]
      z: [[0, 0, linear], [2.5, 0.2]]
      yaw: [[0, -110], [2.5, -55]]
      bow: [[0.5, 0, hold], [1, 0], [2, 1]]
      wag: 1
      trail: 1
      walk: 1
  gate:
    at: [1.05, 0, -0.6]
    keys:
      yaw: [[1, 20], [2.5, -70]]
  bead:
    at: [0.5, 0, -0.1]
    keys:
      y: [[0.5, 0.6, 0, 0], [1.1, 0.125, -2, 0]]
      roll: [[0, 0], [1.1, 90]]

lights:
  moon: {kind: sun, at: [4, 4, 5], color: "#aab8ee", power: 0.6, size: 4}
  rim: {kind: sun, at: [-3, 2, -4], power: 0.3, shadows: false}
  torch: {kind: spot, at: [[1.5, [-1, 1.5, 1.6]], [2.5, [-0.4, 1.4, 1.8]]], cone: 45, power: 3, bounce: 1.5}
  lantern: {kind: lamp, at: [0.85, 0.55, -0.2], color: [[0, "#ffd9a0"], [2, "#ff7030"]], power: [[0, 0.3], [2, 0.6]]}

sky:
  {top: "#1f2b57", horizon: "#d98a62", ground: "#2a2622", light: 0.6, occlusion: 0.4, glow: "#803818",
   glow_toward: [1, 0, -1], clouds: 0.6, stars: 1, moon_size: 6, moon_toward: [-0.1, 0.2, -1]}

camera: {aperture: 0.12, vignette: 0.3, bloom: 0.4, shutter: 120}
shots:
  - {name: locked, from: 0, camera: {at: [0.05, 0.6, 2.1], target: [0, 0.42, 0], fov: 38}}
  - name: tracking # near enough for the floor to be clipped
    from: 1.5
    camera:
      at: [[1.5, [0.7, 0.45, 1.25]], [2.5, [0.2, 0.6, 1.1]]]
      target: [0, 0.38, 0]
      fov: [[1.5, 50], [2.5, 42]]
      focus: [[1.5, 0.6], [2.5, 1]]
      exposure: 0.3

voices:
  toy: {pitch: 190, tract: 0.87, drives: mouth}
  narrator: {pitch: 95, tract: 1.05}

lines:
  call: {time: 0.1, speaker: toy, manner: call, text: "Siobhan, jump!", phonemes: {Siobhan: SH AH0 V AO1 N}}
  price: {time: 0.7, speaker: narrator, text: "Is the café’s zorb £3?", stress: zorb, pace: 1.3}
  hush: {time: 1.9, speaker: toy, manner: soft, text: "Shh, nothing.", pitch: [[0, 0], [0.6, 4]]}

acoustics: {reflection: 0.25, size: 4, decay: 0.3}
sounds:
  drop: {kind: clatter, parts: bead.bead, within: 0.01}
  cloth: {kind: rustle, parts: [toy.tail_2, toy.body]}
  hinge: {kind: creak, joint: toy.tail_1}
  garden: {kind: crickets, level: [[0, -45], [2, -35]]}
  breeze: {kind: wind}
  lamp: {kind: hum, at: [0.85, 0.55, -0.2], follows: toy.bow, level: -7} # loud enough to bend the peaks
