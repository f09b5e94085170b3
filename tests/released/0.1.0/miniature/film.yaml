# A plain walk, by a figure 8 cm tall.
dowel: 1
size: [320, 180]
duration: 4
include: [<person>]
set:
  floor: {at: [0, -0.0025, 0], size: [0.3, 0.0025, 0.15], facets: [4, 1], ground: true}
shots:
  - {name: a, from: 0, camera: {at: [0, 0.05, 0.2], target: [0, 0.04, 0]}}
actors:
  ann:
    rig: person
    scale: 0.05
    keys:
      x: [[0.3, -0.05], [3.3, 0.05]]
      walk: [[0.3, 0], [0.7, 1], [2.9, 1], [3.3, 0]]
