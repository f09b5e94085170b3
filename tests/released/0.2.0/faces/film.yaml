# Keyed marks, masks, a hidden part, a blink and a spoken line. The head turns only in frame 4.
dowel: 1
size: [96, 64]
fps: 8
duration: 1

rigs:
  egg:
    proportions: {width: 1.2}
    joints: {head: {}}
    parts:
      head:
        at: [0, 0.1, 0]
        size: [0.08, 0.1, 0.08]
        facets: [12, 7]
        marks:
          lid_*: {at: [0, 0.055, 0.03], facing: front, size: [0.05, 0.02], opacity: 0}
          eye_*: {at: [0, 0.02, 0.03], facing: front, size: 0.02, color: "#ffffff", outside: lid_*}
          pupil_*: {at: [0, 0.02, 0.03], facing: front, size: 0.009, within: eye_*}
          brow_*: {from: [0, 0.05, 0.01], to: [0, 0.05, 0.05], facing: front, width: 0.008, ragged: 0.3}
          mouth: {at: [0, -0.03, 0], facing: front, size: [0.03, 0.003], bend: -0.004}
          blush: {at: [0, -0.01, 0], facing: front, size: 0.05, soft: 1, color: "#e04030", opacity: 0.5, hidden: true}
      hat: {at: [0, 0.2, 0], size: [0.11, 0.015, 0.11], hidden: true}
    controls:
      shut: {head.lid_*.y: -0.03}
      gape: {head.mouth.tall: 6}
      spread: {head.mouth.wide: 0.5}
      press: {head.mouth.hidden: 1}
      sad: {head.mouth.bend: 0.015, head.brow_*.turn: 25, head.brow_*.bend: -0.005, head.blush.shown: 1, head.brow_*.opacity: -0.3}
    waves:
      dart: {joints: [head.pupil_*], axis: z, degrees: 0.008, rate: 1.3}
    blink: shut
    visemes: {open: gape, closed: press, wide: spread}

set:
  floor: {at: [0, -0.05, 0], size: [1, 0.05, 1], facets: [4, 1]}

actors:
  egg:
    keys: {yaw: [[3f, -105], [4f, -75]], dart: 1, sad: [[0, 0], [7f, 1]], hat.shown: [[5f, 0], [6f, 1]]}

lines:
  hello: {time: 0.05, speaker: egg, text: Maybe a map.}

shots:
  - {from: 0, camera: {at: [0, 0.15, 1], target: [0, 0.11, 0], fov: 15}}
