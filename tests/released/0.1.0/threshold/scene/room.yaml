# The room behind the door.
set:
  floorboard:
    {at: [-1.265, -0.02, -2.2], size: [1.735, 0.02, 0.099], shape: [0.1, 0.05], facets: [8, 3],
     material: oak, ground: true, row: {count: 23, step: [0, 0, 0.2]}}
  subfloor: {at: [-1.2, -0.28, 0], size: [1.82, 0.24, 2.4], facets: [4, 1], material: shadow}
  back_wall: {at: [-3.05, 1.4, 0], size: [0.05, 1.9, 2.4], facets: [4, 1], material: plaster}
  side_wall_*: {at: [-1.25, 1.4, 2.35], size: [1.8, 1.9, 0.05], facets: [4, 1], material: plaster}
  ceiling: {at: [-1.25, 2.65, 0], size: [1.8, 0.05, 2.4], facets: [4, 1], material: plaster}
  back_skirting: {at: [-2.99, 0.07, 0], size: [0.012, 0.07, 2.3], facets: [4, 1], material: trim}
  side_skirting: {at: [-1.25, 0.07, -2.29], size: [1.75, 0.07, 0.012], facets: [4, 1], material: trim}

  rug_border: {at: [-1.15, 0.004, -0.35], size: [0.85, 0.004, 0.7], shape: [0.2, 0.9], material: rug_border}
  rug: {at: [-1.15, 0.006, -0.35], size: [0.76, 0.005, 0.61], shape: [0.2, 0.9], material: rug}

  lamp_foot: {at: [-2.1, 0.02, -1.35], size: [0.15, 0.02, 0.15], shape: [0.5, 1], material: brass}
  lamp_stem: {at: [-2.1, 0.55, -1.35], size: [0.014, 0.55, 0.014], shape: [0.1, 1], material: brass}
  lamp_shade: {at: [-2.1, 1.2, -1.35], size: [0.18, 0.14, 0.18], shape: [0.1, 1], taper: 0.25, material: lampshade}

  # The pendant whose light reaches the porch.
  pendant_cord: {at: [-1.5, 2.35, -0.05], size: [0.006, 0.3, 0.006], facets: [4, 1], material: black}
  pendant_shade: {at: [-1.5, 1.93, -0.05], size: [0.14, 0.11, 0.14], shape: [0.3, 1], taper: 0.5, material: lampshade}

  chair_seat: {at: [-2.3, 0.25, -0.45], size: [0.35, 0.11, 0.38], shape: [0.25, 0.25], material: upholstery}
  chair_cushion: {at: [-2.25, 0.4, -0.45], size: [0.31, 0.06, 0.3], shape: [0.6, 0.3], material: upholstery}
  chair_back: {at: [-2.62, 0.62, -0.45], turn: [0, 10, 0], size: [0.1, 0.42, 0.36], shape: [0.45, 0.4], material: upholstery}
  chair_arm:
    {at: [-2.32, 0.4, -0.83], size: [0.34, 0.24, 0.08], shape: [0.35, 0.35], material: upholstery,
     row: {count: 2, step: [0, 0, 0.76]}}
  chair_front_leg:
    {at: [-2.08, 0.1, -0.78], size: [0.03, 0.1, 0.03], shape: [0.1, 1], taper: -0.3, material: oak,
     row: {count: 2, step: [0, 0, 0.66]}}
  chair_back_leg:
    {at: [-2.58, 0.1, -0.78], size: [0.03, 0.1, 0.03], shape: [0.1, 1], taper: -0.3, material: oak,
     row: {count: 2, step: [0, 0, 0.66]}}

  table_top: {at: [-2.4, 0.56, 0.38], size: [0.26, 0.015, 0.26], shape: [0.3, 1], facets: [16, 3], material: oak}
  table_stem: {at: [-2.4, 0.28, 0.38], size: [0.03, 0.27, 0.03], shape: [0.1, 1], taper: 0.2, facets: [8, 1], material: oak}
  table_foot: {at: [-2.4, 0.02, 0.38], size: [0.17, 0.02, 0.17], shape: [0.5, 1], facets: [16, 3], material: oak}
  book: {at: [-2.36, 0.593, 0.45], turn: [20, 0, 0], size: [0.08, 0.018, 0.11], facets: [4, 1], material: blue}
  cup: {at: [-2.3, 0.61, 0.24], size: [0.035, 0.036, 0.035], shape: [0.3, 1], taper: -0.2, material: china}

  dresser: {at: [-1.35, 0.43, -2.08], size: [0.5, 0.4, 0.2], facets: [4, 1], material: oak}
  dresser_top: {at: [-1.35, 0.845, -2.07], size: [0.54, 0.018, 0.23], facets: [4, 1], material: oak}
  drawer: {at: [-1.35, 0.19, -1.875], size: [0.45, 0.105, 0.012], facets: [4, 1], material: oak, row: {count: 3, step: [0, 0.245, 0]}}
  drawer_knob: {at: [-1.35, 0.19, -1.85], size: [0.02, 0.02, 0.02], material: brass, row: {count: 3, step: [0, 0.245, 0]}}
  jug: {at: [-1.55, 0.97, -2.05], size: [0.075, 0.11, 0.075], shape: [0.6, 1], taper: 0.25, material: blue}
  picture_frame: {at: [-2.985, 1.45, -0.5], size: [0.015, 0.22, 0.3], facets: [4, 1], material: oak}
  picture_sky: {at: [-2.97, 1.45, -0.5], size: [0.004, 0.18, 0.26], facets: [4, 1], material: blue}
  picture_field: {at: [-2.968, 1.34, -0.5], size: [0.004, 0.07, 0.26], facets: [4, 1], material: ochre}

  # A place is ready for the dog.
  basket: {at: [-1.2, 0.075, -1.3], size: [0.42, 0.075, 0.32], shape: [0.4, 1], taper: -0.1, material: wicker}
  basket_blanket: {at: [-1.2, 0.135, -1.3], size: [0.37, 0.05, 0.27], shape: [0.8, 1], material: blanket}
  bowl: {at: [-0.55, 0.04, -0.95], size: [0.1, 0.035, 0.1], shape: [0.25, 1], taper: 0.15, material: red}
  bowl_water: {at: [-0.55, 0.072, -0.95], size: [0.07, 0.004, 0.07], shape: [0.2, 1], material: china}
