# The line-up in figures.md, which scripts/figure_picture draws.
dowel: 1
size: [1000, 380]
duration: 1
include: [<person>, <dog>]

materials:
  blue_wool: {kind: felt, color: "#4a6c9b"}
  green_wool: {kind: felt, color: "#55743f"}
  red_wool: {kind: felt, color: "#a8382c"}
  chestnut: {kind: paint, color: "#6e3f22"}

rigs:
  child:
    extends: person
    proportions: {height: 0.62, width: 0.68, depth: 0.72, head: 1.35}
    materials: {person_cardigan: red_wool, person_ribbing: red_wool, person_hair: chestnut}
  wide: {extends: person, proportions: {width: 1.45, depth: 1.3, head: {width: 0.75, depth: 0.8}}}
  lanky:
    extends: person
    proportions: {width: 0.85, depth: 0.9, legs: 1.25, arms: 1.15}
    materials: {person_cardigan: green_wool, person_ribbing: green_wool}
  portly:
    extends: person
    proportions: {height: 0.92, width: 1.15, legs: 0.85}
    materials: {person_cardigan: blue_wool, person_ribbing: blue_wool}
    parts:
      belly: {joint: spine, at: [0, 0.1, 0], size: [0.22, 0.2, 0.16], behind: 0.08, facets: [12, 7], material: blue_wool}
  dachshund: {extends: dog, proportions: {length: 1.35, legs: 0.5, ears: 1.4}, materials: {dog_coat: chestnut}}
  hound: {extends: dog, proportions: {height: 1.15, length: 1.1, legs: 1.45}}

set:
  floor: {at: [0, -0.05, 0], size: [30, 0.05, 30], facets: [4, 1], ground: true}

actors:
  person: {at: [-2.5, 0, 0], keys: {yaw: -60, easy: 1}}
  wide: {at: [-1.7, 0, 0], keys: {yaw: -60, easy: 1}}
  lanky: {at: [-0.9, 0, 0], keys: {yaw: -60, easy: 1}}
  portly: {at: [-0.25, 0, 0], keys: {yaw: -20, easy: 1}}
  child: {at: [0.5, 0, 0], keys: {yaw: -70, raise_right: 1}}
  dog: {at: [1.2, 0, -1], keys: {yaw: -35}}
  dachshund: {at: [1.65, 0, 0.9], keys: {yaw: -15}}
  hound: {at: [2.45, 0, -0.6], keys: {yaw: -35}}

shots:
  - {from: 0, camera: {at: [0.1, 2.2, 14], target: [0.1, 0.88, 0], fov: 9.3}}
