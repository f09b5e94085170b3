# Lawn and trees, out to the horizon.
set:
  lawn: {at: [0, -0.6, 0], size: [90, 0.08, 90], facets: [4, 1], material: lawn}
  trunk:
    {at: [-2.5, 0.3, -12], size: [0.13, 0.9, 0.13], shape: [0.1, 1], facets: [7, 1], material: bark,
     row: {count: 6, step: [4.3, 0, 0.9]}}
  crown:
    {at: [-2.5, 2.2, -12], size: [1.15, 1.4, 1.15], taper: 0.2, facets: [7, 5], material: leaves,
     row: {count: 6, step: [4.3, 0, 0.9]}}
  fir:
    {at: [-16, 1.4, -19], size: [0.75, 2, 0.75], shape: [0.1, 1], taper: 0.95, facets: [7, 1],
     material: far_leaves, row: {count: 20, step: [2.9, 0, 0.2]}}
  bush:
    {at: [0.5, -0.15, -4.2], size: [0.75, 0.6, 0.65], facets: [7, 5], material: leaves,
     row: {count: 7, step: [1.7, -0.03, -0.1]}}
  hill:
    {at: [-34, -1, -44], size: [17, 3.2, 9], material: far_leaves, row: {count: 6, step: [21, 0.1, 3]}}
