# The room behind the door.
groups:
  stove:
    parts:
      barrel:
        {profile: [[0.2, 0.1], [0.17, 0.16], [0.25, 0.35], [0.24, 0.55], [0.17, 0.72], [0.23, 0.75], [0.23, 0.78], [0.06, 0.8], [0.06, 2.6]],
         facets: 12, material: black}
      leg: {at: [0.14, 0.06, -0.12], size: [0.025, 0.06, 0.025], taper: -0.3, facets: [6, 1], material: black, row: {count: 2, step: [0, 0, 0.24]}}
      fire: {at: [0.235, 0.42, 0], size: [0.03, 0.1, 0.11], shape: [0.4, 0.4], facets: [8, 5], material: embers}
      flame:
        {at: [0.262, 0.4, 0], size: [0.008, 0.06, 0.022], taper: 0.85, facets: [6, 5], material: tongues,
         scatter: {count: 5, within: [0, 0.055], apart: 0.01, scale: [0.7, 1.15], spin: 0, lean: 10}}
      bar: {at: [0.276, 0.33, 0], size: [0.005, 0.007, 0.1], facets: [4, 1], material: black, row: {count: 2, step: [0, 0.035, 0]}}
  boot:
    parts:
      leg: {profile: [[0.05, 0.02], [0.044, 0.1], [0.058, 0.27], [0.05, 0.27], [0.04, 0.15], [0, 0.15]], facets: 10, material: blue}
      foot: {at: [0.045, 0.035, 0], size: [0.105, 0.035, 0.05], shape: [0.6, 0.8], facets: [10, 5], material: blue}
  armchair:
    parts:
      seat: {at: [0, 0.28, 0], size: [0.33, 0.14, 0.34], shape: [0.4, 0.3], facets: [12, 5], material: upholstery}
      back: {at: [-0.3, 0.62, 0], turn: [0, 10, 0], size: [0.1, 0.42, 0.35], shape: [0.55, 0.4], facets: [12, 7], material: upholstery}
      arm_*: {at: [0, 0.4, 0.36], size: [0.33, 0.22, 0.08], shape: [0.45, 0.4], facets: [12, 5], material: upholstery}
      leg_*: {at: [0.24, 0, 0.3], profile: [[0.02, 0], [0.04, 0.1], [0.025, 0.18]], facets: 8, material: oak, row: {count: 2, step: [-0.5, 0, 0]}}
      cushion: {at: [-0.12, 0.57, 0], turn: [0, 20, 0], size: [0.06, 0.16, 0.18], shape: [0.5, 0.6], facets: [12, 5], material: fleece}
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
      pillow: {at: [-0.2, 0.22, 0.03], turn: [0, 35, 6], size: [0.055, 0.12, 0.2], shape: [0.6, 0.7], material: blanket}
      blanket:
        {at: [0.292, 0.163, 0.17], turn: [-22, -128, 0], size: [0.012, 0.21, 0.14], shape: [0.3, 0.5], bend: 118, facets: [8, 11], material: blanket,
         marks: {warp_*: {from: [0, -0.25, 0.07], to: [0, 0.25, 0.07], facing: back, width: 0.025, material: fleece, opacity: 0.6},
                 weft: {from: [0, 0.12, -0.13], to: [0, 0.12, 0.13], facing: back, width: 0.008, dashes: 9, color: "#f0c23c"}}}
      bowl:
        {at: [0.45, 0, -0.22], profile: [[0.125, 0], [0.105, 0.075], [0.092, 0.075], [0.08, 0.02], [0, 0.02]], soften: 0.005, material: blue}
      bone:
        {at: [0.45, 0.085, -0.22], turn: [80, 24, 0], thickness: 0.03, material: china,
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
  side_panel: {at: [-2.88, 0.38, -2.29], size: [0.096, 0.38, 0.012], facets: [4, 1], material: panelling, row: {count: 12, step: [0.2, 0, 0]}}
  front_panel: {at: [0.49, 0.55, -1.67], size: [0.012, 0.55, 0.096], facets: [4, 1], material: panelling, row: {count: 6, step: [0, 0, 0.2]}}
  scarf:
    {at: [0.462, 0.72, -0.68], size: [0.012, 0.32, 0.055], shape: [0.15, 0.6], taper: [0, 0.3], facets: [8, 3], material: blanket,
     marks: {stripe: {from: [0, -0.22, -0.1], to: [0, -0.22, 0.1], facing: back, width: 0.03, material: fleece},
             fringe: {from: [0, -0.3, -0.07], to: [0, -0.3, 0.07], facing: back, width: 0.01, dashes: 7, material: fleece}}}
  boot: {group: boot, at: [0.38, 0, -0.78], turn: [190, 0, 0], row: {count: 2, step: [0, 0, 0.14]}}
  dado: {at: [-2.98, 0.78, 0], size: [0.025, 0.025, 2.3], facets: [4, 1], material: oak}
  side_dado: {at: [-1.25, 0.78, -2.28], size: [1.75, 0.025, 0.025], facets: [4, 1], material: oak}
  # Herself with the dog that she had before, under a black ribbon.
  frame: {at: [-2.45, 0.48, -0.2], turn: [-12, 12, 0], size: [0.014, 0.19, 0.155], scale: 1.15, facets: [4, 1], material: brass}
  portrait:
    at: [-2.432, 0.484, -0.196]
    turn: [-12, 12, 0]
    size: [0.002, 0.165, 0.13]
    scale: 1.15
    facets: [4, 1]
    material: china
    marks:
      sepia: {at: [0, 0, 0], facing: front, size: [0.3, 0.3], color: "#b9a27c"}
      cardigan: {at: [0, -0.13, 0.05], facing: front, size: [0.085, 0.14], color: "#9a6a26"}
      bun: {at: [0, 0.135, 0.055], facing: front, size: 0.022, color: "#e8e2d6"}
      hair: {at: [0, 0.068, 0.05], facing: front, size: [0.054, 0.056], color: "#e8e2d6"}
      face: {at: [0, 0.05, 0.047], facing: front, size: [0.045, 0.047], color: "#e0b088"}
      smile: {from: [0, 0.034, 0.028], via: [0, 0.022, 0.047], to: [0, 0.034, 0.066], facing: front, width: 0.005, color: "#7a3028"}
      eyes: {from: [0, 0.058, 0.018], to: [0, 0.058, 0.076], facing: front, width: 0.009, dashes: 2}
      chest: {at: [0, -0.15, -0.055], facing: front, size: [0.06, 0.1], color: "#4a2e1a"}
      head: {at: [0, -0.035, -0.05], facing: front, size: [0.046, 0.052], color: "#6b4226"}
      ear: {at: [0, -0.045, -0.1], facing: front, size: [0.017, 0.046], color: "#2d1a10"}
      other_ear: {at: [0, -0.045, 0], facing: front, size: [0.017, 0.046], color: "#2d1a10"}
      muzzle: {at: [0, -0.06, -0.05], facing: front, size: 0.024, material: china}
      nose: {at: [0, -0.052, -0.05], facing: front, size: [0.011, 0.008]}
      dog_eyes: {from: [0, -0.02, -0.08], to: [0, -0.02, -0.02], facing: front, width: 0.01, dashes: 2}
      ribbon: {from: [0, 0.08, -0.15], to: [0, 0.19, -0.04], facing: front, width: 0.028}
  shelf: {at: [-2.92, 1.1, -0.3], size: [0.08, 0.015, 0.7], facets: [4, 1], material: oak}
  plate:
    {at: [-2.95, 1.24, -0.7], turn: [0, -80, 0], size: [0.125, 0.008, 0.125], shape: [0.3, 1], facets: [14, 1], material: blue, row: {count: 4, step: [0, 0, 0.3]},
     marks: {well: {facing: top, size: 0.085, material: china}}}
  stool: {at: [-2.45, 0, -0.2], profile: [[0.17, 0], [0.12, 0.05], [0.1, 0.2], [0.2, 0.23], [0.2, 0.26]], facets: 12, material: oak}
  wool: {at: [-1.7, 0.06, 0.4], size: [0.06, 0.06, 0.06], material: blue_wool, row: {count: 2, step: [-0.1, 0, -0.1]}}

  rug:
    {at: [-1.7, 0, -0.35], size: [0.8, 0.008, 0.85], shape: [0.2, 1], facets: [56, 3], material: rug,
     marks: {border: {facing: top, size: [0.74, 0.69], color: "#b08a48", gloss: 0}, field: {facing: top, size: [0.68, 0.63], material: rug}}}
  bed: {group: bed, at: [-1.8, 0.008, -0.32], turn: [-10, 0, 0]}
  stove: {group: stove, at: [-2.5, 0, -1.0], turn: [-20, 0, 0]}
  armchair: {group: armchair, at: [-2.2, 0, 1.0], turn: [20, 0, 0]}
  lamp_stem:
    {at: [-1.1, 0, -1.75], profile: [[0.14, 0], [0.13, 0.03], [0.025, 0.07], [0.04, 0.4], [0.016, 0.5], [0.016, 1.1]], facets: 10, material: oak}
  lamp_shade: {at: [-1.1, 1.22, -1.75], size: [0.2, 0.15, 0.2], shape: [0.1, 1], taper: 0.3, material: lampshade}
  pendant: {at: [-2.5, 2.35, 0], size: [0.14, 0.11, 0.14], shape: [0.3, 1], taper: 0.5, material: lampshade}
