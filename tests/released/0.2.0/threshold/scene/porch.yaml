# The porch, and the front of the house. The wall runs from x = 0.50 to 0.62, round an opening
# 0.92 m wide and 2 m high.
groups:
  baluster:
    parts:
      turning:
        {profile: [[0.03, 0.14], [0.03, 0.2], [0.018, 0.23], [0.046, 0.33], [0.04, 0.41], [0.017, 0.62], [0.032, 0.66], [0.018, 0.7], [0.028, 0.8]],
         facets: 8, material: rail}
  post:
    parts:
      base: {at: [0, 0.45, 0], size: [0.065, 0.45, 0.065], facets: [4, 1], material: rail}
      shaft:
        {profile: [[0.04, 0.9], [0.068, 0.95], [0.04, 1.0], [0.066, 1.15], [0.042, 2.1], [0.066, 2.15], [0.05, 2.2], [0.06, 2.6]], facets: 10, material: rail}
  lantern:
    parts:
      glass: {profile: [[0.045, -0.09], [0.07, 0.07]], facets: 6, material: flame}
      cap: {profile: [[0.1, 0.07], [0.025, 0.15], [0.01, 0.2]], facets: 6, material: black}
      foot: {profile: [[0.03, -0.12], [0.056, -0.09]], facets: 6, material: black}
  leaf:
    parts:
      blade: {outline: [[-0.05, 0], [0, 0.036, 0.04], [0.055, 0], [0, -0.036, 0.04]], thickness: 0.003, soften: 0,
              at: [0, 0.006, 0], turn: [0, 0, 83], material: fallen}
  pumpkin:
    parts:
      lobe: {at: [0, 0.1, 0], size: [0.135, 0.1, 0.085], facets: [10, 7], material: fallen}
      next_lobe: {at: [0, 0.1, 0], turn: [60, 0, 0], size: [0.135, 0.1, 0.085], facets: [10, 7], material: fallen}
      last_lobe: {at: [0, 0.1, 0], turn: [120, 0, 0], size: [0.135, 0.1, 0.085], facets: [10, 7], material: fallen}
      stalk: {at: [0, 0.215, 0], turn: [0, 15, 0], size: [0.014, 0.03, 0.014], facets: [5, 1], material: bark}
  bench:
    parts:
      seat: {at: [0, 0.4, 0], size: [0.55, 0.02, 0.17], facets: [4, 1], material: oak}
      leg: {at: [-0.45, 0, 0.1], profile: [[0.02, 0], [0.038, 0.22], [0.022, 0.3], [0.032, 0.38]], facets: 6, material: oak, row: {count: 2, step: [0.9, 0, 0]}}
      back_leg: {at: [-0.45, 0.19, -0.12], size: [0.025, 0.19, 0.025], facets: [4, 1], material: oak, row: {count: 2, step: [0.9, 0, 0]}}
      cushion: {at: [-0.25, 0.46, 0], size: [0.2, 0.045, 0.15], shape: [0.7, 0.4], facets: [12, 5], material: blanket}
  geranium:
    parts:
      pot: {profile: [[0.085, 0], [0.125, 0.19], [0.142, 0.19], [0.142, 0.24], [0.115, 0.24], [0.11, 0.21], [0, 0.21]], facets: 12, material: clay}
      leaf:
        {at: [0, 0.31, 0], size: [0.05, 0.11, 0.012], shape: [1.4, 1], facets: [4, 5], material: light_leaves,
         scatter: {count: 9, within: 0.08, lean: 35}}
      bloom: {at: [0, 0.46, 0], size: [0.04, 0.034, 0.04], facets: [6, 3], material: red, scatter: {count: 4, within: 0.1, apart: 0.08, scale: [0.8, 1.2]}}

set:
  board:
    {at: [2.76, -0.02, -2.08], size: [2.14, 0.02, 0.076], shape: [0.05, 0.05], facets: [8, 3],
     material: boards, ground: true, row: {count: 37, step: [0, 0, 0.16]}}
  joists: {at: [2.7, -0.28, 0.8], size: [2.12, 0.24, 2.9], facets: [4, 1], material: shadow}
  fascia: {at: [4.85, -0.13, 0.8], size: [0.02, 0.09, 2.95], facets: [4, 1], material: trim}
  step:
    {at: [5.04, -0.19, 0], size: [0.17, 0.02, 0.95], shape: [0.1, 0.05], facets: [8, 3],
     material: boards, ground: true, row: {count: 2, step: [0.3, -0.17, 0]}}
  riser:
    {at: [5.0, -0.37, 0], size: [0.17, 0.16, 0.9], facets: [4, 1], material: trim,
     row: {count: 2, step: [0.3, -0.17, 0]}}
  mat:
    {at: [0.93, -0.004, 0.02], size: [0.28, 0.0048, 0.4], facets: [4, 1], material: coir,
     marks: {stripe_*: {from: [-0.28, 0, 0.33], to: [0.28, 0, 0.33], facing: top, width: 0.035, material: rug},
             weave_*: {from: [-0.28, 0, 0.27], to: [0.28, 0, 0.27], facing: top, width: 0.014, dashes: 14, material: rug}}}

  post: {group: post, at: [0.72, 0, -2.05], row: {count: 2, step: [4.08, 0, 0]}}
  beam: {at: [2.75, 2.66, -2.05], size: [2.25, 0.08, 0.07], facets: [4, 1], material: rail}
  handrail: {at: [2.75, 0.82, -2.05], size: [2.05, 0.028, 0.055], shape: [0.4, 0.05], facets: [4, 5], material: rail}
  footrail: {at: [2.75, 0.12, -2.05], size: [2.05, 0.025, 0.04], facets: [4, 1], material: rail}
  baluster: {group: baluster, at: [0.975, 0, -2.05], row: {count: 15, step: [0.255, 0, 0]}}
  newel:
    {at: [4.8, 0, -1.03], facets: 10, material: rail,
     profile: [[0.07, 0], [0.07, 0.2], [0.045, 0.25], [0.07, 0.4], [0.045, 0.7], [0.07, 0.75], [0.07, 0.88], [0.09, 0.9], [0.09, 0.92]]}
  newel_lantern: {group: lantern, at: [4.8, 1.04, -1.03]}
  end_rail: {at: [4.8, 0.82, -1.54], size: [0.055, 0.028, 0.46], shape: [0.4, 0.05], facets: [4, 5], material: rail}
  end_footrail: {at: [4.8, 0.12, -1.54], size: [0.04, 0.025, 0.46], facets: [4, 1], material: rail}
  end_baluster: {group: baluster, at: [4.8, 0, -1.795], row: {count: 3, step: [0, 0, 0.255]}}

  wall_near: {at: [0.55, 1.4, 2.1], size: [0.05, 1.9, 1.6], facets: [4, 1], material: paper}
  wall_far: {at: [0.55, 1.4, -1.45], size: [0.05, 1.9, 0.95], facets: [4, 1], material: paper}
  wall_over: {at: [0.55, 2.67, 0], size: [0.05, 0.63, 0.52], facets: [4, 1], material: paper}
  clapboard_near:
    {at: [0.61, 0.085, 2.13], turn: [0, 6, 0], size: [0.009, 0.085, 1.57], facets: [4, 1],
     material: clapboard, row: {count: 13, step: [0, 0.155, 0]}}
  clapboard_far:
    {at: [0.61, 0.085, -1.48], turn: [0, 6, 0], size: [0.009, 0.085, 0.92], facets: [4, 1],
     material: clapboard, row: {count: 13, step: [0, 0.155, 0]}}
  clapboard_over:
    {at: [0.61, 2.1, 0.65], turn: [0, 6, 0], size: [0.009, 0.085, 3.05], facets: [4, 1],
     material: clapboard, row: {count: 8, step: [0, 0.155, 0]}}
  corner_board: {at: [0.58, 1.4, -2.42], size: [0.06, 1.9, 0.05], facets: [4, 1], material: trim}

  jamb_*: {at: [0.56, 1.0, 0.515], size: [0.075, 1.0, 0.055], shape: [0.05, 0.15], facets: [8, 1], material: trim}
  lintel: {at: [0.56, 2.06, 0], size: [0.085, 0.06, 0.61], shape: [0.15, 0.05], facets: [4, 3], material: trim}
  sill: {at: [0.545, -0.02, 0], size: [0.075, 0.02, 0.5], facets: [4, 1], material: sill, ground: true}
  door_lantern: {group: lantern, at: [0.95, 1.82, 0.85], scale: 1.2}
  bracket:
    {at: [0.62, 2.06, 0.85], outline: [[0, -0.25], [0.03, -0.25], [0.05, 0, 0.15], [0.36, 0], [0.36, 0.03], [0, 0.03]], thickness: 0.02, material: black}

  # A curtained window with shutters, beyond where she sits.
  curtain:
    {at: [0.628, 1.5, -1.89], size: [0.008, 0.36, 0.05], shape: [0.05, 1], facets: [8, 1], material: curtain,
     row: {count: 7, step: [0, 0, 0.085]}}
  window_stile: {at: [0.635, 1.5, -1.97], size: [0.025, 0.4, 0.04], facets: [4, 1], material: trim, row: {count: 2, step: [0, 0, 0.67]}}
  window_head: {at: [0.64, 1.91, -1.635], size: [0.035, 0.04, 0.42], facets: [4, 1], material: trim}
  window_sill: {at: [0.66, 1.11, -1.635], size: [0.055, 0.025, 0.42], facets: [4, 1], material: trim}
  window_mullion: {at: [0.64, 1.5, -1.635], size: [0.012, 0.38, 0.013], facets: [4, 1], material: trim}
  window_transom: {at: [0.64, 1.52, -1.635], size: [0.011, 0.013, 0.31], facets: [4, 1], material: trim}

  geranium: {group: geranium, at: [0.88, 0, -1.66], scale: 1.15}
  pumpkin: {group: pumpkin, at: [0.88, 0, 1.32], scale: 1.3}
  small_pumpkin: {group: pumpkin, at: [2.3, 0, -1.72], turn: [20, 0, 0], scale: 0.85}
  bench: {group: bench, at: [3.05, 0, -1.75]}
  near_geranium: {group: geranium, at: [0.85, 0, 0.9], turn: [140, 0, 0]}
  leaves: {group: leaf, at: [2.9, 0, -1.3], scatter: {count: 16, within: [1.7, 0.6], apart: 0.12, scale: [0.8, 1.3]}}
  near_leaves: {group: leaf, at: [2.6, 0, 1.05], scatter: {count: 9, within: [1.6, 0.45], apart: 0.2, scale: [0.8, 1.2]}}
  broom: {at: [0.72, 0.72, -1.32], turn: [0, 7, 4], size: [0.013, 0.5, 0.013], facets: [6, 1], material: oak}
  besom: {at: [0.79, 0.155, -1.358], turn: [0, 7, 4], size: [0.06, 0.15, 0.08], shape: [0.2, 1], taper: 0.55, facets: [10, 3], material: coir}
  # She has been putting food out.
  dish: {at: [2.1, 0, -1.0], profile: [[0.1, 0], [0.13, 0.06], [0.118, 0.06], [0.09, 0.012], [0, 0.012]], facets: 14, material: blue}
