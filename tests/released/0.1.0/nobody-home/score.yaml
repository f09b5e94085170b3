# The score says when each beat is due. Its measure finds it in the picture, without seeing the score.
score:
  beats:
    knocks: {time: 3.15, tolerance: 0.1}
    pops_out: {time: 4.65, tolerance: 0.1}
    hides: {time: 7.3, tolerance: 0.1}
    leaves: {time: 8.15}

signals:
  face: {pixels: {from: tortoise.head}}
  beak: {position: heron.beak, plane: {z: 0}, axis: y}
measures:
  knocks: {signal: beak, falls: 0.3, within: 0.15}
  pops_out: {after: knocks, signal: face, rises: 500}
  hides: {after: pops_out, signal: face, falls: 20000, within: 0.2}
  leaves: {after: hides, signal: {centroid: tortoise.shell, plane: {z: 0}, axis: x}, falls: 0.03, rest: 0.2}

invariants:
  unseen: {says: The shell looks empty until the heron has peered in, signal: face, at_most: 0, to: 4.5}

proof:
  actors:
    heron: {rigid: true, slip: 0.002, overlap: 0.005}
    tortoise: {slip: 0.002, feet_down: 2}
  sound:
    calls: [-17, -13]
    onsets: 0.005
    knocks: 0.002
    true_peak: -1
    answers: {answer: hides}
  unknown: [Whether it is funny.]
