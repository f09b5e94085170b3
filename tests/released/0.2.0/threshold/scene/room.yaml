# The room behind the door.
groups:
  stove:
    parts:
      barrel:
        {profile: [[0.2, 0.1], [0.17, 0.16], [0.25, 0.35], [0.24, 0.55], [0.17, 0.72], [0.23, 0.75], [0.23, 0.78], [0.06, 0.8], [0.06, 2.6]],
         facets: 12, material: black}
      leg: {at: [0.14, 0.06, -0.12], size: [0.025, 0.06, 0.025], taper: -0.3, facets: [6, 1], material: black, row: {count: 2, step: [0, 0, 0.24]}}
      fire: {at: [0.228, 0.42, 0], size: [0.03, 0.1, 0.11], shape: [0.4, 0.4], facets: [8, 5], material: embers}
      grate: {at: [0.262, 0.42, -0.084], size: [0.006, 0.105, 0.009], facets: [4, 1], material: black, row: {count: 5, step: [0, 0, 0.042]}}
  armchair:
    parts:
      seat: {at: [0, 0.28, 0], size: [0.33, 0.14, 0.34], shape: [0.4, 0.3], facets: [12, 5], material: upholstery}
      back: {at: [-0.3, 0.62, 0], turn: [0, 10, 0], size: [0.1, 0.42, 0.35], shape: [0.55, 0.4], facets: [12, 7], material: upholstery}
      arm_*: {at: [0, 0.4, 0.36], size: [0.33, 0.22, 0.08], shape: [0.45, 0.4], facets: [12, 5], material: upholstery}
      leg_*: {at: [0.24, 0, 0.3], profile: [[0.02, 0], [0.04, 0.1], [0.025, 0.18]], facets: 8, material: oak, row: {count: 2, step: [-0.5, 0, 0]}}
      cushion: {at: [-0.12, 0.57, 0], turn: [0, 20, 0], size: [0.06, 0.16, 0.18], shape: [0.5, 0.6], facets: [12, 5], material: fleece}
  portrait:
    parts:
      frame: {turn: [0, 90, 0], size: [0.21, 0.016, 0.17], ring: 0.016, facets: [24, 5], material: brass}
      card: {turn: [0, 90, 0], size: [0.2, 0.004, 0.16], shape: [0.1, 1], facets: [24, 1], material: china}
      silhouette:
        {at: [0.006, 0, 0], turn: [90, 0, 0], thickness: 0.004, soften: 0, material: black,
         outline: [[-0.045, -0.14], [0.03, -0.155, 0.08], [0.095, -0.11], [0.07, -0.02, 0.1], [0.055, 0.11, 0.06], [-0.03, 0.115, 0.04], [-0.05, 0.07, 0.02],
                   [-0.13, 0.06, 0.012], [-0.12, 0.005, 0.02], [-0.035, -0.01, 0.02], [-0.03, -0.07, 0.05]]}
      ear: {at: [0.009, 0.035, -0.03], turn: [0, 0, 10], size: [0.003, 0.06, 0.03], facets: [8, 7], material: oak}
      collar: {at: [0.01, -0.06, -0.022], turn: [0, 0, 14], size: [0.003, 0.011, 0.056], facets: [4, 1], material: red}
      ribbon: {at: [0.018, 0.14, 0.09], turn: [0, 0, 40], size: [0.003, 0.016, 0.085], facets: [4, 1], material: black}
  candle:
    parts:
      stick: {profile: [[0.04, 0], [0.012, 0.02], [0.02, 0.05], [0.014, 0.055], [0.014, 0.15]], facets: 8, material: wax}
      flame: {at: [0, 0.175, 0], size: [0.01, 0.022, 0.01], taper: 0.5, facets: [6, 3], material: wick}
  bookcase:
    parts:
      shelf: {at: [0, 0.06, 0], size: [0.55, 0.015, 0.15], facets: [4, 1], material: oak, row: {count: 3, step: [0, 0.33, 0]}}
      side: {at: [-0.55, 0.36, 0], size: [0.015, 0.36, 0.15], facets: [4, 1], material: oak, row: {count: 2, step: [1.1, 0, 0]}}
      red_book: {at: [-0.48, 0.52, 0.03], size: [0.025, 0.115, 0.09], facets: [4, 1], material: red, row: {count: 5, step: [0.2, 0, 0]}}
      blue_book: {at: [-0.42, 0.5, 0.02], size: [0.03, 0.095, 0.09], facets: [4, 1], material: blue, row: {count: 4, step: [0.2, 0, 0]}}
      pale_book: {at: [-0.35, 0.53, 0.03], turn: [0, 6, 0], size: [0.022, 0.125, 0.09], facets: [4, 1], material: china, row: {count: 3, step: [0.2, 0, 0]}}
      crock: {at: [-0.3, 0.075, 0], profile: [[0.06, 0], [0.11, 0.1], [0.05, 0.2], [0.07, 0.23]], facets: 10, material: clay,
              row: {count: 2, step: [0.4, 0, 0]}}
  # A place has been made ready for the dog.
  bed:
    parts:
      coil: {at: [0, 0.013, 0], size: [0.33, 0.013, 0.4], ring: 0.013, facets: [28, 3], material: wicker, row: {count: 5, step: [0, 0.025, 0]}}
      stake_a_*: {at: [0.328, 0.07, 0.06], size: [0.007, 0.07, 0.007], facets: [4, 1], material: oak}
      stake_b_*: {at: [0.295, 0.07, 0.185], size: [0.007, 0.07, 0.007], facets: [4, 1], material: oak}
      stake_c_*: {at: [0.225, 0.07, 0.295], size: [0.007, 0.07, 0.007], facets: [4, 1], material: oak}
      stake_d_*: {at: [0.125, 0.07, 0.372], size: [0.007, 0.07, 0.007], facets: [4, 1], material: oak}
      rim: {at: [0, 0.14, 0], size: [0.345, 0.022, 0.415], ring: 0.022, facets: [28, 5], material: wicker}
      cushion: {at: [-0.02, 0.11, 0], turn: [0, -7, 0], size: [0.28, 0.075, 0.36], shape: [0.85, 0.9], material: fleece}
      pillow: {at: [-0.2, 0.22, 0.03], turn: [0, 35, 6], size: [0.055, 0.12, 0.2], shape: [0.6, 0.7], material: upholstery}
      bowl:
        {at: [0.25, 0, 0.5], profile: [[0.125, 0], [0.105, 0.075], [0.092, 0.075], [0.08, 0.02], [0, 0.02]], soften: 0.005, material: blue}
      bone:
        {at: [0.25, 0.085, 0.5], turn: [80, 24, 0], thickness: 0.03, material: china,
         outline: [[-0.11, -0.035, 0.02], [-0.07, -0.035, 0.02], [-0.06, -0.013], [0.06, -0.013], [0.07, -0.035, 0.02], [0.11, -0.035, 0.02], [0.1, 0],
                   [0.11, 0.035, 0.02], [0.07, 0.035, 0.02], [0.06, 0.013], [-0.06, 0.013], [-0.07, 0.035, 0.02], [-0.11, 0.035, 0.02], [-0.1, 0]]}

set:
  floorboard:
    {at: [-1.265, -0.02, -2.2], size: [1.735, 0.02, 0.098], shape: [0.1, 0.05], facets: [8, 3],
     material: floor, ground: true, row: {count: 23, step: [0, 0, 0.2]}}
  subfloor: {at: [-1.2, -0.28, 0], size: [1.82, 0.24, 2.4], facets: [4, 1], material: shadow}
  back_wall: {at: [-3.05, 1.4, 0], size: [0.05, 1.9, 2.4], facets: [4, 1], material: paper}
  side_wall_*: {at: [-1.25, 1.4, 2.35], size: [1.8, 1.9, 0.05], facets: [4, 1], material: paper}
  ceiling: {at: [-1.25, 2.65, 0], size: [1.8, 0.05, 2.4], facets: [4, 1], material: paper}
  panel: {at: [-2.99, 0.38, -2.2], size: [0.012, 0.38, 0.096], facets: [4, 1], material: panelling, row: {count: 18, step: [0, 0, 0.2]}}
  side_panel: {at: [-2.88, 0.38, -2.29], size: [0.096, 0.38, 0.012], facets: [4, 1], material: panelling, row: {count: 17, step: [0.2, 0, 0]}}
  front_panel: {at: [0.49, 0.55, -2.27], size: [0.012, 0.55, 0.096], facets: [4, 1], material: panelling, row: {count: 9, step: [0, 0, 0.2]}}
  dado: {at: [-2.98, 0.78, 0], size: [0.025, 0.025, 2.3], facets: [4, 1], material: oak}
  side_dado: {at: [-1.25, 0.78, -2.28], size: [1.75, 0.025, 0.025], facets: [4, 1], material: oak}
  # The dog that she had before, under a black ribbon.
  portrait: {group: portrait, at: [-2.05, 0.58, 0.05], turn: [-8, 10, 0], scale: 1.15}
  vigil: {group: candle, at: [-1.93, 0.312, 0.3], row: {count: 2, step: [0, 0, -0.5]}}
  candle: {group: candle, at: [-0.66, 0.735, -2.08], row: {count: 3, step: [0.11, 0, -0.03]}}
  stool: {at: [-2.05, 0, 0.05], scale: 1.2, profile: [[0.17, 0], [0.12, 0.05], [0.1, 0.2], [0.28, 0.23], [0.28, 0.26]], facets: 12, material: oak}
  
  rug:
    {at: [-1.65, 0, 0.2], size: [0.8, 0.008, 0.85], shape: [0.2, 1], facets: [56, 3], material: rug,
     marks: {border: {facing: top, size: [0.74, 0.69], color: "#b08a48", gloss: 0}, field: {facing: top, size: [0.68, 0.63], material: rug}}}
  bed: {group: bed, at: [-1.3, 0.008, 0.3]}
  stove: {group: stove, at: [-2.5, 0, -1.15], turn: [-20, 0, 0]}
  armchair: {group: armchair, at: [-1.35, 0, -1.7], turn: [-70, 0, 0]}
  bookcase: {group: bookcase, at: [-0.2, 0, -2.12]}
  picture: {at: [-1.35, 1.2, -2.28], size: [0.15, 0.19, 0.015], facets: [4, 1], material: oak, row: {count: 2, step: [0.42, 0.08, 0]},
            marks: {mount: {from: [0, -0.05, 0], to: [0, 0.05, 0], facing: right, width: 0.22, material: china},
                    view: {facing: right, size: [0.075, 0.1], material: blue}}}
  stripe: {at: [-2.995, 1.7, -2.2], size: [0.004, 0.9, 0.035], facets: [4, 1], material: striping, row: {count: 22, step: [0, 0, 0.17]}}
  side_stripe: {at: [-2.85, 1.7, -2.297], size: [0.035, 0.9, 0.004], facets: [4, 1], material: striping, row: {count: 20, step: [0.17, 0, 0]}}
  sconce: {at: [0.36, 1.62, -1.55], size: [0.12, 0.11, 0.12], shape: [0.1, 1], taper: 0.3, material: lampshade}
  pendant: {at: [-2.5, 2.35, 0], size: [0.14, 0.11, 0.14], shape: [0.3, 1], taper: 0.5, material: lampshade}
