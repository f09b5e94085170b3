# A walk up a slope of 5 degrees.
dowel: 1
size: [320, 180]
duration: 4
include: [<person>]
set:
  floor: {at: [0, -0.05, 0], size: [6, 0.05, 3], turn: [0, 5, 0], facets: [4, 1], ground: true}
shots:
  - {name: a, from: 0, camera: {at: [0, 1, 4], target: [0, 0.8, 0]}}
actors:
  ann:
    rig: person
    keys:
      x: [[0.3, -1], [3.3, 1]]
      walk: [[0.3, 0], [0.7, 1], [2.9, 1], [3.3, 0]]
      y: [[0.3, -0.087], [3.3, 0.087]]
