# The garden and the hills are sawn from boards, as in a toy theatre.
groups:
  # Two boards, slotted together.
  fir:
    parts:
      face: &fir
        outline: [[0.09, 0], [0.09, 0.3], [0.8, 0.25], [0.33, 0.9], [0.62, 0.85], [0.22, 1.5], [0.42, 1.46], [0, 2.3],
                  [-0.42, 1.44], [-0.22, 1.48], [-0.62, 0.87], [-0.33, 0.92], [-0.8, 0.27], [-0.09, 0.3], [-0.09, 0]]
        thickness: 0.08
        soften: 0
        material: leaves
      cross: {<<: *fir, turn: [90, 0, 0]}
  apple_tree:
    parts:
      trunk:
        {at: [0, 0, 0.16], thickness: 0.1, soften: 0, material: bark,
         outline: [[0.22, 0], [0.1, 0.35], [0.1, 1], [0.62, 1.6], [0.55, 1.66], [0.08, 1.25], [0.02, 2.1], [-0.06, 2.1], [-0.1, 1.3], [-0.6, 1.75],
                   [-0.66, 1.68], [-0.12, 0.95], [-0.12, 0.35], [-0.25, 0]]}
      crown: &crown
        at: [0, 1.85, 0]
        outline: [[0.5, -0.6], [1.2, -0.7, 0.3], [1.05, -0.1], [1.4, 0.35, 0.3], [0.8, 0.5], [0.65, 1.1, 0.3], [0.1, 0.8], [-0.45, 1.15, 0.3],
                  [-0.7, 0.55], [-1.35, 0.45, 0.3], [-1.05, -0.05], [-1.25, -0.65, 0.3], [-0.5, -0.55]]
        thickness: 0.1
        soften: 0
        material: leaves
      bough: {<<: *crown, at: [0.25, 2.1, 0.1], scale: 0.55, material: light_leaves}
  bush:
    parts:
      back: {<<: *crown, at: [0, 0.25, 0], scale: 0.55}
      front: {<<: *crown, at: [0.25, 0.15, 0.14], scale: 0.36, material: light_leaves}
  hills:
    parts:
      near:
        {outline: [[-32, -1], [32, -1], [32, 0.6], [22, 1.9, 20], [13, 0.5, 20], [4, 1.5, 20], [-4, 0.4, 20], [-14, 2, 20], [-23, 0.6, 20], [-32, 1.4]],
         thickness: 0.3, soften: 0, material: near_hill}
      far:
        {at: [0, 0, -6], thickness: 0.3, soften: 0, material: far_hill,
         outline: [[-40, -1], [40, -1], [40, 2.5], [30, 1.4, 20], [17, 3.4, 15], [8, 1.4, 20], [-3, 2.6, 15], [-12, 1.4, 20], [-26, 3.8, 15], [-40, 1.5]]}

set:
  lawn: {at: [0, -0.6, 0], size: [120, 0.08, 120], facets: [4, 1], material: lawn}
  west_hills: {group: hills, at: [4, 0, -26]}
  north_hills: {group: hills, at: [30, 0, 0], turn: [-90, 0, 0]}
  firs: {group: fir, at: [4, -0.55, -17], scatter: {count: 12, within: [18, 3], apart: 1.6, scale: [0.8, 1.5], spin: 30, lean: 3, seed: 3}}
  north_firs: {group: fir, at: [19, -0.55, -3], scatter: {count: 10, within: [3, 12], apart: 1.6, scale: [0.9, 1.7], spin: 30, lean: 3}}
  apple_tree: {group: apple_tree, at: [-3, -0.55, -9], turn: [25, 0, 0], scale: 1.2}
  pear_tree: {group: apple_tree, at: [13, -0.55, -4.6], turn: [-35, 0, 0], scale: 1.15}
  gate_tree: {group: apple_tree, at: [13, -0.55, 8.3], turn: [-100, 0, 0], scale: 1.1}
  bush: {group: bush, at: [0.2, -0.5, -4], row: {count: 5, step: [1.9, 0.02, -0.15]}}
  hedge: {group: bush, at: [10, -0.5, -4.5], turn: [-90, 0, 0], scale: 1.2, row: {count: 6, step: [0.1, 0, 1.7]}}
  low_firefly: {at: [5, 0.3, -4.5], size: [0.012, 0.012, 0.012], facets: [6, 3], material: firefly, scatter: {count: 9, within: [4.5, 1.8], apart: 0.7}}
  firefly: {at: [8, 0.65, -1.5], size: [0.012, 0.012, 0.012], facets: [6, 3], material: firefly,
            scatter: {count: 8, within: [2, 4], apart: 0.7, scale: [0.7, 1.2]}}
