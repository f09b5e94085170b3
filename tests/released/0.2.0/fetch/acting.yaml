# Every time counts from a moment, and each moment from the one before. Move one, and the rest follow.
moments:
  pick_up: 6.4
  throw: pick_up + 4.4
  catch: throw + 3.8
  back: catch + 5.4
  pat: back + 2

actors:
  ann:
    rig: child
    at: [-2.7, 0, -1.4]
    keys:
      yaw: -70
      easy: 1
      breathe: 1
      smile: 0.4
      glad: [[throw, 0], [throw + 0.4, 1], [back - 1, 0.6], [back + 1, 1], [pat + 0.6, 0.5], [pat + 2, 0.5], [pat + 2.4, 1]]
      kneel: [[back - 0.2, 0], [back + 0.8, 1]]
    actions:
      - {go: [[-2.1, -0.4], [-0.9, 0], [0.6, 0], ball], from: 0, to: pick_up - 0.6}
      - {look: ball, from: pick_up - 1.6, to: pick_up + 0.1}
      - {take: ball, with: palm_right, time: pick_up}
      - {look: dog, from: pick_up + 1.1, to: throw - 1}
      - {reach: [1.55, 0.98, 0.1], with: palm_right, from: throw - 2.4, to: throw - 1.5} # shows it
      - {throw: ball, time: throw, lands: [4.8, 0.1]}
      - {look: ball, from: throw + 0.3, to: catch - 1}
      - {look: dog, from: catch - 0.5, to: pat + 3}
      - {reach: dog.head_top, with: palm_left, from: pat, to: pat + 0.2}
      - {reach: dog.head_top, with: palm_left, from: pat + 0.5, to: pat + 0.7}
      - {reach: dog.head_top, with: palm_left, from: pat + 1, to: pat + 1.2}
      - {reach: dog.head_top, with: palm_left, from: pat + 1.5, to: pat + 3}
  dog:
    rig: hound
    at: [3.1, 0.22, -1.1]
    keys:
      yaw: 200
      tail_trails: 1
      wag: [[pick_up - 3, 0.3], [pick_up - 2, 1], [throw, 1], [throw + 1, 0.2], [back - 1, 0.3], [back, 1]]
      mouth_open: [[throw, 0.3], [catch - 0.6, 0.3], [catch - 0.15, 0.9], [catch + 0.15, 0.75], [back + 0.8, 0.75],
                   [back + 1, 1], [back + 1.5, 0]]
      bow: [[throw - 2.1, 0], [throw - 1.6, 1], [throw - 0.8, 1], [throw - 0.2, 0]]
      sit: [[back, 0], [back + 0.6, 1]]
      look_left: [[back + 1.1, 0], [back + 1.7, 0.4]]
      trusting: [[back + 1.2, 0], [pat, 1]]
    actions:
      - {look: ann, from: 0, to: pick_up - 0.8}
      - {go: [2.3, -0.6], from: pick_up - 2.4, to: pick_up + 0.2}
      - {look: ball, from: pick_up - 0.3, to: throw + 0.05}
      - {go: [[2.6, -0.1], [3.4, 0.1], ball], gait: gallop, from: throw - 0.1, to: catch - 0.4}
      - {look: ball, from: throw + 0.7, to: catch}
      - {take: ball, with: mouth, time: catch}
      - {go: [[4, 0.2], [2.8, 0], ann], gait: trot, near: 0.82, from: catch + 0.4, to: back}
      - {drop: ball, time: back + 1}
  ball: {at: [1.45, 0.256, 0.06]}
