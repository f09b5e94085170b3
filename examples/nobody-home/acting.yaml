# Who does what, and when. The legs follow by themselves.
actors:
  heron:
    poses:  # each blends into the next; the same pose twice is a hold
      - [1.9, stand]
      - [2.3, notice]
      - [2.6, notice]
      - [2.9, wind_up]  # away from the shell first, so that the blow is expected
      - [3.0, wind_up]
      - [77f, peck]     # three knocks, and the beak rests on the shell after each
      - [80f, peck]
      - [82f, {peck: 0.88, wind_up: 0.12}]
      - [84f, peck]
      - [85f, peck]
      - [87f, {peck: 0.88, wind_up: 0.12}]
      - [89f, peck]
      - [93f, peck]
      - [4.15, {peer: 0.8, notice: 0.2}]
      - [4.35, peer]
      - [5.05, peer]
      - [5.3, recoil]
      - [5.6, {recoil: 0.7, stand: 0.3}]
      - [6.6, stand]    # it recovers while the tortoise speaks
      - [7.3, {stand: 0.6, notice: 0.4}]
      - [7.65, {notice: 1, peck: 0.1}]
      - [7.95, {stand: 0.4, notice: 0.6}]  # startled by the legs
      - [8.35, notice]
      - [8.95, look_down]  # the beak follows the shell
      - [9.55, look_back]
      - [10.0, {look_back: 0.6, look_under: 0.4}]
      - [10.6, {look_under: 1.02}]  # past the pose, and back
      - [10.85, look_under]
    keys:
      x: [[0, -1.12, 0.55, 0.55], [1.7, -0.17, 0.55, 0.55], [2.3, 0, 0, 0], [93f, 0], [4.1, -0.07], [4.4, -0.01], [4.55, -0.01], [4.7, -0.07], [5.1, -0.08], [5.45, -0.12]]
      # Knees a little bent; a crouch to peer; a leap; a landing that gives.
      y: [[2.1, 0], [2.4, -0.04], [4.0, -0.04], [4.3, -0.1], [4.9, -0.1], [5.03, -0.12], [5.25, 0.1], [5.5, -0.11], [5.7, -0.065]]
      strut: [[2.1, 1], [2.4, 0]]
      nod: [[1.7, 1], [2.2, 0]]
      crest_trails: 1
      head.roll: [[2.3, 0], [2.45, 25], [2.65, 25], [2.9, 0]]
      head.yaw: [[10.3, 0], [10.7, 20]]
      crest_up: [[2.05, 0], [2.25, 0.5], [2.5, 0.35], [2.95, 0], [4.8, 0], [4.95, 0.5], [5.3, 1], [5.8, 1], [6.8, 0.1], [7.7, 0.1], [7.9, 0.7], [8.5, 0.2], [11, 0.2], [11.15, 0.5]]
      wings_up: [[5.02, 0], [5.2, 1], [5.35, 0.4], [5.5, 0.9], [6.6, 0]]
      gape: [[4.82, 0], [4.95, 0.6], [5.2, 1], [5.8, 0.8], [6.3, 0], [11, 0], [11.15, 1]]
    steps:  # it lands astride, which leaves the tortoise a way out
      foot_right: [{lift: 5.1, land: 5.42, shift: [0, 0, 0.25]}]
      foot_left: [{lift: 5.1, land: 5.46, shift: [0, 0, -0.25]}]

  tortoise:
    keys:
      yaw: 180
      x: [[8.0, 0.68, 0, 0], [8.3, 0.595, -0.57, -0.57], [10.5, -0.66, -0.57, -0.57], [10.9, -0.775, 0, 0]]
      y: [[7.6, -0.09], [7.8, -0.004], [7.9, -0.02], [8.0, 0], [10.9, 0], [11.0, -0.025]]
      trot: [[7.9, 0], [8.0, 1], [10.9, 1], [11.0, 0]]
      indoors: [[4.55, 1], [4.7, 0.35], [5.15, 0.35], [5.35, -0.1], [5.5, 0], [7.05, 0], [7.2, -0.1], [7.35, 1], [10.7, 1], [10.9, -0.1], [11.05, 0]]
      glare: [[5.2, 0], [5.5, 1], [7.15, 1], [7.3, 0], [10.85, 0], [11.15, 0.6]]
      mouth_open: [[11.2, 0], [11.35, 0.55]]  # a grin; the line adds keys of its own
      head.yaw: [[5.9, 0], [6.1, 14], [6.3, -10], [6.55, 12], [6.8, 0], [11, 0], [11.25, 45]]  # shakes its head; looks at us
