# yaml-language-server: $schema=film.schema.json
# Metres, seconds and degrees. +Y is up. A puppet faces +X, and its own right is +Z.
dowel: 1
title: Hello
size: [960, 540]

# A moment is a time with a name. Change one, and all that is timed by it moves too.
moments:
  enter: 0.5
  arrive: enter + 1.8
  greet: 3
duration: greet + 2

# A built-in figure. `dowel figure` lists them all, and `dowel probe ann` shows what she can do.
include: [<woman>]

actors:
  ann:
    rig: woman
    at: [-1.35, 0, 0]
    actions: # Dowel works out her steps and her angles
      - {go: [0, 0], from: enter, to: arrive} # to this [x, z]
      - {look: [1.45, 1.4, 1.7], from: arrive + 0.5, to: greet + 2} # at the camera
    keys: # a key is [time, value]
      easy: 1 # a pose: 0 is none of it, and 1 is all
      glad: [[greet - 0.3, 0], [greet, 0.7]] # an expression
      raise_left: [[greet, 0], [greet + 0.4, 1], [greet + 1.4, 1], [greet + 1.9, 0]]
      wave_left: [[greet + 0.2, 0], [greet + 0.5, 1], [greet + 1.3, 1], [greet + 1.6, 0]]

voices:
  ann: {pitch: 190, tract: 0.87} # her mouth follows her words
lines:
  hello: {time: greet + 0.1, speaker: ann, text: "Hello! I am made of wood."}

# The score says when each beat is due, and its measure says how to see it in the picture.
# `dowel trace` compares the two, and `dowel conform` retimes the film until they agree.
score:
  beats:
    sets_off: {time: 0.45}
    waves: {time: 3.2}
measures:
  sets_off: {signal: {centroid: ann}, moves: 3} # pixels
  waves: {signal: {top: ann.hand_left}, rises: 0.3} # metres

shots:
  - name: stage
    from: 0
    camera: # it takes keys too
      at: [[arrive, [1.4, 1.3, 3.6]], [greet + 1, [1.45, 1.4, 1.7]]]
      target: [[arrive, [-0.6, 0.95, 0]], [greet + 1, [0, 1.33, 0]]]

# A part's size is half its extent. Shape [0.1, 0.1] is a block, [0.1, 1] a peg, and none a ball.
set:
  board: {at: [-3, -0.03, -1.5], size: [8, 0.03, 0.147], facets: [4, 1], material: oak, ground: true,
          row: {count: 12, step: [0, 0, 0.3]}}
  curtain: {at: [-11, 2, -1.3], size: [0.13, 2, 0.11], shape: [0.1, 1], material: velvet,
            row: {count: 64, step: [0.22, 0, 0]}}
  flag: {at: [-8, 1.95, -1.1], size: [0.06, 0.11, 0.004], facets: [4, 1], taper: [-0.99, 0], material: red,
         row: {count: 36, step: [0.3, 0, 0]}}
  bulb: {at: [-7.85, 2.04, -1.1], size: [0.028, 0.035, 0.028], material: lit, row: {count: 36, step: [0.3, 0, 0]}}

materials:
  oak: {kind: wood, color: "#b98a56"}
  velvet: {kind: felt, color: "#1f5a5e"}
  red: {kind: paint, color: "#c2452f"}
  lit: {kind: glow, power: 4}

lights:
  spot: {kind: spot, at: [2.4, 3.2, 3.1], target: [-0.7, 1, 0], cone: 56, power: 30}
sky: {light: 0.35}
