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

  chair_seat: {at: [-2.3, 0.3, -0.45], size: [0.34, 0.13, 0.32], shape: [0.35, 0.3], material: upholstery}
  chair_back: {at: [-2.62, 0.62, -0.45], turn: [0, 10, 0], size: [0.1, 0.42, 0.36], shape: [0.45, 0.4], material: upholstery}
  chair_arm:
    {at: [-2.32, 0.42, -0.83], size: [0.34, 0.22, 0.08], shape: [0.45, 0.35], material: upholstery,
     row: {count: 2, step: [0, 0, 0.76]}}
  chair_leg:
    {at: [-2.04, 0.1, -0.8], size: [0.028, 0.1, 0.028], shape: [0.1, 1], taper: -0.3, material: oak,
     row: {count: 2, step: [0, 0, 0.7]}}
