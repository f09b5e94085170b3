# The porch, and the front of the house. The wall runs from x = 0.50 to 0.62, round an opening
# 0.92 m wide and 2 m high.
set:
  board:
    {at: [2.76, -0.02, -2.08], size: [2.14, 0.02, 0.074], shape: [0.05, 0.05], facets: [8, 3],
     material: boards, ground: true, row: {count: 37, step: [0, 0, 0.16]}}
  joists: {at: [2.7, -0.28, 0.8], size: [2.12, 0.24, 2.9], facets: [4, 1], material: shadow}
  fascia: {at: [4.85, -0.13, 0.8], size: [0.02, 0.09, 2.95], facets: [4, 1], material: trim}
  step:
    {at: [5.04, -0.19, 0], size: [0.17, 0.02, 0.95], shape: [0.1, 0.05], facets: [8, 3],
     material: boards, ground: true, row: {count: 2, step: [0.3, -0.17, 0]}}
  riser:
    {at: [5.0, -0.37, 0], size: [0.17, 0.16, 0.9], facets: [4, 1], material: trim,
     row: {count: 2, step: [0.3, -0.17, 0]}}

  post:
    {at: [0.7, 1.3, -2.05], size: [0.055, 1.3, 0.055], shape: [0.05, 0.25], facets: [8, 1],
     material: rail, row: {count: 3, step: [2.05, 0, 0]}}
  beam: {at: [2.75, 2.66, -2.05], size: [2.25, 0.08, 0.07], facets: [4, 1], material: rail}
  handrail: {at: [2.75, 0.86, -2.05], size: [2.05, 0.022, 0.045], shape: [0.3, 0.05], facets: [4, 3], material: rail}
  footrail: {at: [2.75, 0.12, -2.05], size: [2.05, 0.02, 0.03], facets: [4, 1], material: rail}
  baluster:
    {at: [0.905, 0.49, -2.05], size: [0.017, 0.36, 0.017], shape: [0.05, 0.4], facets: [8, 1],
     material: rail, row: {count: 19, step: [0.205, 0, 0]}}
  newel: {at: [4.8, 0.48, -1.0], size: [0.05, 0.48, 0.05], shape: [0.05, 0.25], facets: [8, 1], material: rail}
  newel_ball: {at: [4.8, 1.01, -1.0], size: [0.06, 0.06, 0.06], material: rail}
  end_rail: {at: [4.8, 0.86, -1.52], size: [0.045, 0.022, 0.5], shape: [0.3, 0.05], facets: [4, 3], material: rail}
  end_footrail: {at: [4.8, 0.12, -1.52], size: [0.03, 0.02, 0.5], facets: [4, 1], material: rail}
  end_baluster:
    {at: [4.8, 0.49, -1.84], size: [0.017, 0.36, 0.017], shape: [0.05, 0.4], facets: [8, 1],
     material: rail, row: {count: 4, step: [0, 0, 0.21]}}

  wall_near: {at: [0.55, 1.4, 2.1], size: [0.05, 1.9, 1.6], facets: [4, 1], material: plaster}
  wall_far: {at: [0.55, 1.4, -1.45], size: [0.05, 1.9, 0.95], facets: [4, 1], material: plaster}
  wall_over: {at: [0.55, 2.67, 0], size: [0.05, 0.63, 0.52], facets: [4, 1], material: plaster}
  clapboard_near:
    {at: [0.61, 0.085, 2.13], turn: [0, 5, 0], size: [0.008, 0.085, 1.57], facets: [4, 1],
     material: clapboard, row: {count: 13, step: [0, 0.155, 0]}}
  clapboard_far:
    {at: [0.61, 0.085, -1.48], turn: [0, 5, 0], size: [0.008, 0.085, 0.92], facets: [4, 1],
     material: clapboard, row: {count: 13, step: [0, 0.155, 0]}}
  clapboard_over:
    {at: [0.61, 2.1, 0.65], turn: [0, 5, 0], size: [0.008, 0.085, 3.05], facets: [4, 1],
     material: clapboard, row: {count: 8, step: [0, 0.155, 0]}}
  corner_board: {at: [0.58, 1.4, -2.42], size: [0.06, 1.9, 0.05], facets: [4, 1], material: trim}

  jamb_*: {at: [0.56, 1.0, 0.515], size: [0.075, 1.0, 0.055], shape: [0.05, 0.15], facets: [8, 1], material: trim}
  lintel: {at: [0.56, 2.06, 0], size: [0.085, 0.06, 0.61], shape: [0.15, 0.05], facets: [4, 3], material: trim}
  sill: {at: [0.545, -0.02, 0], size: [0.075, 0.02, 0.5], facets: [4, 1], material: oak, ground: true}

  # A curtained window, above where the person sits.
  curtain:
    {at: [0.628, 1.5, -1.77], size: [0.008, 0.42, 0.05], shape: [0.05, 1], material: curtain,
     row: {count: 8, step: [0, 0, 0.085]}}
  window_stile: {at: [0.635, 1.5, -1.85], size: [0.025, 0.46, 0.04], facets: [4, 1], material: trim, row: {count: 2, step: [0, 0, 0.76]}}
  window_head: {at: [0.64, 1.97, -1.47], size: [0.035, 0.04, 0.46], facets: [4, 1], material: trim}
  window_sill: {at: [0.66, 1.05, -1.47], size: [0.055, 0.025, 0.47], facets: [4, 1], material: trim}
  window_mullion: {at: [0.64, 1.5, -1.47], size: [0.012, 0.44, 0.013], facets: [4, 1], material: trim}
  window_transom: {at: [0.64, 1.52, -1.47], size: [0.011, 0.013, 0.36], facets: [4, 1], material: trim}

  pot: {at: [1.0, 0.12, -1.78], size: [0.115, 0.12, 0.115], shape: [0.1, 1], taper: -0.2, facets: [12, 1], material: clay}
  pot_rim: {at: [1.0, 0.24, -1.78], size: [0.15, 0.022, 0.15], shape: [0.3, 1], facets: [12, 3], material: clay}
  geranium_1: {at: [1.0, 0.36, -1.78], size: [0.15, 0.12, 0.15], facets: [7, 3], material: light_leaves}
  geranium_2: {at: [1.07, 0.45, -1.74], turn: [20, 15, 0], size: [0.09, 0.08, 0.09], facets: [6, 3], material: leaves}
  bloom: {at: [0.93, 0.5, -1.8], size: [0.035, 0.03, 0.035], facets: [6, 3], material: red, row: {count: 3, step: [0.1, 0.02, 0.06]}}
