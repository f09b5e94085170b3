# A sample of each shape, a second apart. scripts/shape_pictures draws them for the manual.
dowel: 1
title: Shapes
fps: 1
size: [480, 300]
duration: 6

materials:
  pine: {kind: wood, color: "#e2bc8c", grain: 0.5}
  walnut: {kind: wood, color: "#8a5a38", grain: 0.5, gloss: 0.5}
  red: {kind: paint, color: "#b8382c", wear: 0}
  blue: {kind: paint, color: "#3f7a8c", wear: 0}
  green: {kind: paint, color: "#4c7a48", wear: 0}
  brass: {kind: brass}
  baize: {kind: felt, color: "#8fa468", grain: 0.3}
  cloth: {kind: felt, color: "#cfc6b6", grain: 0.3}

groups:
  fir:
    parts:
      trunk: {profile: [[0.008, -0.01], [0.006, 0.03]], material: walnut}
      crown:
        profile: [[0.034, 0.025], [0.016, 0.055], [0.026, 0.055], [0.01, 0.082], [0.017, 0.082], [0, 0.115]]
        soften: 0.001
        material: green
  house:
    parts:
      walls: {outline: [[-0.03, -0.01], [0.03, -0.01], [0.03, 0.04], [0, 0.065], [-0.03, 0.04]], thickness: 0.07, soften: 0.002, material: pine}
      roof:
        outline: [[-0.038, 0.033], [0, 0.065], [0.038, 0.033], [0.038, 0.041], [0, 0.073], [-0.038, 0.041]]
        thickness: 0.08
        soften: 0.002
        material: red

set:
  table: {at: [5, -0.05, -1], size: [9, 0.05, 3], facets: [4, 1], material: cloth, ground: true}

  egg: {at: [-0.21, 0.09, 0], size: [0.065, 0.09, 0.065], taper: 0.2, material: pine}
  block: {at: [-0.06, 0.06, 0], turn: [30, 0, 0], size: [0.06, 0.06, 0.06], shape: [0.15, 0.15], material: red}
  peg: {at: [0.08, 0.1, 0], size: [0.04, 0.1, 0.04], shape: [0.1, 1], material: walnut}
  bead: {at: [0.21, 0.07, 0], size: [0.07, 0.07, 0.07], facets: 8, material: blue}

  hoop: {at: [1.83, 0.11, -0.03], turn: [20, 0, 90], size: [0.11, 0.022, 0.11], ring: 0.022, material: pine}
  link: {at: [2.02, 0.1, -0.08], turn: [-20, 0, 90], size: [0.06, 0.012, 0.1], ring: 0.012, shape: [1, 0.5], material: brass}
  tyre: {at: [2.2, 0.03, 0], size: [0.09, 0.03, 0.09], ring: 0.02, shape: [0.3, 1], material: red}
  nut: {at: [2.02, 0.018, 0.1], size: [0.052, 0.018, 0.06], ring: 0.014, facets: [6, 1], material: blue}

  arch: {at: [3.83, 0.115, 0], turn: [0, -90, 0], size: [0.02, 0.18, 0.035], shape: [0.1, 0.2], bend: 180, material: red}
  horn: {at: [4.03, 0.11, 0], turn: [0, -15, 0], size: [0.025, 0.125, 0.025], shape: [0.5, 1], taper: 0.8, bend: 100, material: pine}
  claw: {at: [4.22, 0.1, 0], turn: [180, 0, 0], size: [0.03, 0.12, 0.03], taper: 0.5, facets: 8, bend: 120, material: blue}

  bowl:
    at: [5.85, 0, 0.02]
    profile: [[0.05, 0], [0.05, 0.008], [0.122, 0.008, 0.07], [0.125, 0.085], [0.115, 0.085], [0.112, 0.016, 0.065], [0, 0.016]]
    soften: 0.004
    material: walnut
  ball: {at: [5.85, 0.056, 0.02], size: [0.04, 0.04, 0.04], material: red}
  skittle:
    at: [6.06, 0, 0]
    profile: [[0.03, 0, 0.003], [0.055, 0.08], [0.01, 0.16], [0.034, 0.215], [0.02, 0.24], [0, 0.24]]
    soften: 0.2
    material: pine
    marks:
      collar: {from: [-0.05, 0.16, 0], to: [0.05, 0.16, 0], width: 0.014, facing: right, through: true, color: "#b8382c"}
  cup:
    at: [6.21, 0, 0.02]
    profile: [[0.04, 0], [0.01, 0.015], [0.01, 0.05], [0.05, 0.08], [0.055, 0.14], [0.048, 0.14], [0.043, 0.085], [0, 0.065]]
    facets: 10
    material: blue

  duck:
    at: [7.87, 0, 0]
    turn: [-15, 0, 0]
    outline: [[-0.1, 0, 0.06], [0.1, 0, 0.05], [0.11, 0.08, 0.04], [0.065, 0.115, 0.02], [0.085, 0.135], [0.135, 0.14], [0.09, 0.165],
              [0.075, 0.2, 0.03], [0.01, 0.2, 0.04], [0.025, 0.09, 0.025], [-0.07, 0.09, 0.05], [-0.135, 0.13]]
    thickness: 0.03
    soften: 0.005
    material: pine
    marks:
      eye: {at: [0.06, 0.167, 0.015], size: 0.007, facing: right}
  star:
    at: [8.15, 0.081, 0]
    turn: [-25, 0, 0]
    outline: [[0, 0.1], [-0.026, 0.036], [-0.095, 0.031], [-0.043, -0.014], [-0.059, -0.085],
              [0, -0.045], [0.059, -0.085], [0.043, -0.014], [0.095, 0.031], [0.026, 0.036]]
    thickness: 0.03
    material: red

  hill: {at: [10, 0, -0.08], size: [0.32, 0.07, 0.2], material: baize, ground: true}
  wood:
    group: fir
    at: [10, 0, -0.1]
    scatter: {count: 14, within: [0.22, 0.1], apart: 0.06, scale: [0.7, 1.25], lean: 4, on_ground: true}
  street: {group: house, at: [9.8, 0.008, 0.17], turn: [20, 0, 0], scale: 0.7, row: {count: 3, step: [0.08, 0, 0]}}
  barn: {group: house, at: [10.17, 0.01, 0.135], turn: [-50, 0, 0]}

sky: {occlusion: 0.12}

shots:
  - from: 0
    camera:
      at: [[0, [0, 0.42, 0.85], linear], [5, [10, 0.42, 0.85]]]
      target: [[0, [0, 0.09, 0], linear], [5, [10, 0.09, 0]]]
      fov: 24
