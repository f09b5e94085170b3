# Lawn, hedge and trees, out to the hills. Each tree is a trunk and three carved lumps.
set:
  lawn: {at: [0, -0.6, 0], size: [120, 0.08, 120], facets: [4, 1], material: lawn}

  trunk_1: {at: [-3.6, 0.35, -12], turn: [0, 1, 0], size: [0.13, 1.00, 0.13], shape: [0.1, 1], taper: 0.25, facets: [7, 1], material: bark}
  crown_1a: {at: [-4.15, 1.60, -11.76], turn: [47, 10, 0], size: [0.86, 0.70, 0.78], facets: [9, 5], material: leaves}
  crown_1b: {at: [-3.00, 1.83, -12.38], turn: [23, 18, 0], size: [0.79, 0.65, 0.72], facets: [9, 5], material: leaves}
  crown_1c: {at: [-3.60, 2.48, -11.68], turn: [6, -1, 0], size: [0.94, 0.77, 0.85], facets: [9, 5], material: light_leaves}
  trunk_2: {at: [1.2, 0.17, -13.5], turn: [0, -2, 0], size: [0.13, 0.80, 0.13], shape: [0.1, 1], taper: 0.25, facets: [7, 1], material: bark}
  crown_2a: {at: [0.76, 1.21, -13.44], turn: [1, -11, 0], size: [0.69, 0.56, 0.62], facets: [9, 5], material: leaves}
  crown_2b: {at: [1.68, 1.32, -13.17], turn: [38, -14, 0], size: [0.63, 0.52, 0.58], facets: [9, 5], material: leaves}
  crown_2c: {at: [1.20, 1.98, -13.79], turn: [31, -15, 0], size: [0.75, 0.61, 0.68], facets: [9, 5], material: light_leaves}
  trunk_3: {at: [6.6, 0.44, -11], turn: [0, -4, 0], size: [0.13, 1.10, 0.13], shape: [0.1, 1], taper: 0.25, facets: [7, 1], material: bark}
  crown_3a: {at: [5.99, 1.80, -11.23], turn: [11, 19, 0], size: [0.94, 0.77, 0.86], facets: [9, 5], material: leaves}
  crown_3b: {at: [7.26, 2.02, -11.17], turn: [48, 2, 0], size: [0.87, 0.71, 0.79], facets: [9, 5], material: leaves}
  crown_3c: {at: [6.60, 2.75, -11.24], turn: [47, 8, 0], size: [1.03, 0.84, 0.94], facets: [9, 5], material: light_leaves}
  trunk_4: {at: [12.5, 0.26, -12], turn: [0, 4, 0], size: [0.13, 0.90, 0.13], shape: [0.1, 1], taper: 0.25, facets: [7, 1], material: bark}
  crown_4a: {at: [12.01, 1.45, -12.16], turn: [18, -13, 0], size: [0.77, 0.63, 0.70], facets: [9, 5], material: leaves}
  crown_4b: {at: [13.04, 1.48, -12.35], turn: [15, 4, 0], size: [0.71, 0.58, 0.65], facets: [9, 5], material: leaves}
  crown_4c: {at: [12.50, 2.09, -11.86], turn: [17, -8, 0], size: [0.84, 0.69, 0.77], facets: [9, 5], material: light_leaves}
  trunk_5: {at: [15, 0.40, -5.5], turn: [0, 3, 0], size: [0.13, 1.05, 0.13], shape: [0.1, 1], taper: 0.25, facets: [7, 1], material: bark}
  crown_5a: {at: [14.42, 1.63, -5.65], turn: [24, 8, 0], size: [0.90, 0.74, 0.82], facets: [9, 5], material: leaves}
  crown_5b: {at: [15.63, 1.76, -5.12], turn: [1, 10, 0], size: [0.83, 0.68, 0.76], facets: [9, 5], material: leaves}
  crown_5c: {at: [15.00, 2.65, -5.89], turn: [39, -5, 0], size: [0.98, 0.80, 0.89], facets: [9, 5], material: light_leaves}
  trunk_6: {at: [17, 0.30, 2.5], turn: [0, 1, 0], size: [0.13, 0.95, 0.13], shape: [0.1, 1], taper: 0.25, facets: [7, 1], material: bark}
  crown_6a: {at: [16.48, 1.36, 2.14], turn: [9, 18, 0], size: [0.82, 0.67, 0.74], facets: [9, 5], material: leaves}
  crown_6b: {at: [17.57, 1.59, 2.70], turn: [46, 18, 0], size: [0.75, 0.62, 0.68], facets: [9, 5], material: leaves}
  crown_6c: {at: [17.00, 2.29, 2.38], turn: [26, 11, 0], size: [0.89, 0.73, 0.81], facets: [9, 5], material: light_leaves}
  trunk_7: {at: [-9, 0.44, -10], turn: [0, -3, 0], size: [0.13, 1.10, 0.13], shape: [0.1, 1], taper: 0.25, facets: [7, 1], material: bark}
  crown_7a: {at: [-9.61, 1.77, -9.76], turn: [43, -19, 0], size: [0.94, 0.77, 0.86], facets: [9, 5], material: leaves}
  crown_7b: {at: [-8.34, 2.03, -10.33], turn: [17, 4, 0], size: [0.87, 0.71, 0.79], facets: [9, 5], material: leaves}
  crown_7c: {at: [-9.00, 2.80, -10.13], turn: [46, 2, 0], size: [1.03, 0.84, 0.94], facets: [9, 5], material: light_leaves}

  # A fir is three cones, one above another.
  fir_1:
    {at: [-13, 0.40, -17], size: [0.50, 0.75, 0.50], shape: [0.1, 1], taper: 0.95, facets: [8, 1], material: far_leaves,
     row: {count: 3, step: [0, 0.85, 0]}}
  fir_2:
    {at: [-7.5, 0.59, -19], size: [0.62, 0.94, 0.62], shape: [0.1, 1], taper: 0.95, facets: [8, 1], material: far_leaves,
     row: {count: 3, step: [0, 1.06, 0]}}
  fir_3:
    {at: [-1.6, 0.33, -20], size: [0.45, 0.68, 0.45], shape: [0.1, 1], taper: 0.95, facets: [8, 1], material: far_leaves,
     row: {count: 3, step: [0, 0.77, 0]}}
  fir_4:
    {at: [3.6, 0.51, -19], size: [0.57, 0.86, 0.57], shape: [0.1, 1], taper: 0.95, facets: [8, 1], material: far_leaves,
     row: {count: 3, step: [0, 0.98, 0]}}
  fir_5:
    {at: [5.2, 0.25, -21], size: [0.40, 0.60, 0.40], shape: [0.1, 1], taper: 0.95, facets: [8, 1], material: far_leaves,
     row: {count: 3, step: [0, 0.68, 0]}}
  fir_6:
    {at: [10.4, 0.40, -19], size: [0.50, 0.75, 0.50], shape: [0.1, 1], taper: 0.95, facets: [8, 1], material: far_leaves,
     row: {count: 3, step: [0, 0.85, 0]}}
  fir_7:
    {at: [17, 0.63, -16], size: [0.65, 0.98, 0.65], shape: [0.1, 1], taper: 0.95, facets: [8, 1], material: far_leaves,
     row: {count: 3, step: [0, 1.10, 0]}}
  fir_8:
    {at: [21, 0.40, -11], size: [0.50, 0.75, 0.50], shape: [0.1, 1], taper: 0.95, facets: [8, 1], material: far_leaves,
     row: {count: 3, step: [0, 0.85, 0]}}
  fir_9:
    {at: [24, 0.55, -4], size: [0.60, 0.90, 0.60], shape: [0.1, 1], taper: 0.95, facets: [8, 1], material: far_leaves,
     row: {count: 3, step: [0, 1.02, 0]}}
  fir_10:
    {at: [25, 0.40, 6], size: [0.50, 0.75, 0.50], shape: [0.1, 1], taper: 0.95, facets: [8, 1], material: far_leaves,
     row: {count: 3, step: [0, 0.85, 0]}}

  bush: {at: [0.2, -0.15, -4.2], size: [0.75, 0.62, 0.65], facets: [9, 5], material: leaves, row: {count: 5, step: [2.3, -0.03, -0.1]}}
  low_bush: {at: [1.3, -0.3, -3.7], turn: [25, 8, 0], size: [0.62, 0.5, 0.55], facets: [9, 5], material: light_leaves, row: {count: 4, step: [2.4, 0.03, -0.12]}}
  far_hedge: {at: [11.5, -0.1, -3.6], size: [0.7, 0.7, 1.1], facets: [9, 5], material: leaves, row: {count: 7, step: [0.05, 0, 1.7]}}
  hill: {at: [-44, -1, -46], size: [19, 3.4, 9], facets: [16, 7], material: far_leaves, row: {count: 6, step: [21, 0.1, 1]}}
  east_hill: {at: [62, -1, -30], size: [10, 3.8, 20], facets: [16, 7], material: far_leaves, row: {count: 4, step: [-2, -0.1, 24]}}
