# carve.py writes both models, and `dowel probe stag.vox` prints the slices that these regions follow.
# The rig's origin is at [10, 19, 0] in either file, and a voxel is 0.04 m.
rigs:
  stag:
    joints:
      body: {offset: [0, 0.84, 0]}
      neck: {parent: body, offset: [0.28, 0.16, 0], limits: {yaw: [-40, 40], pitch: [-50, 25]}}
      head: {parent: neck, offset: [0.14, 0.28, 0], limits: {yaw: [-50, 50], pitch: [-30, 45]}}
      tail: {parent: body, offset: [-0.64, 0.14, 0]}
      shoulder_*: {parent: body, offset: [0.22, -0.12, 0.12]}
      knee_*: {parent: shoulder_*, offset: [0.025, -0.36, 0]}
      fore_hoof_*: {parent: knee_*, offset: [-0.005, -0.28, 0]}
      hip_*: {parent: body, offset: [-0.5, -0.1, 0.12]}
      hock_*: {parent: hip_*, offset: [-0.1, -0.34, 0]}
      hind_hoof_*: {parent: hock_*, offset: [0, -0.32, 0]}
    voxels:
      file: stag.vox
      size: 0.04
      regions:
        neck: [[[6, 5, 22], [13, 9, 31]], [[6, 10, 26], [13, 14, 31]]]
        head: [[0, 0, 32], [19, 15, 49]]
        tail: [[[9, 35, 24], [10, 35, 24]], [[9, 36, 22], [10, 37, 24]]]
        shoulder_*: [[6, 11, 9], [7, 15, 15]]
        knee_*: [[6, 11, 2], [7, 15, 8]]
        fore_hoof_*: [[6, 11, 0], [7, 15, 1]]
        hip_*: [[6, 29, 10], [7, 34, 15]]
        hock_*: [[6, 29, 2], [7, 34, 9]]
        hind_hoof_*: [[6, 29, 0], [7, 34, 1]]
    gaze: eyes
    points:
      eyes: {joint: head, at: [0.12, 0.14, 0]}
      fore_sole_*: {joint: fore_hoof_*, at: [0.02, -0.08, 0]}
      hind_sole_*: {joint: hind_hoof_*, at: [0.02, -0.08, 0]}
    feet:
      fore_*: {part: fore_hoof_*, point: fore_sole_*, knee: forward, lift: 0.09, curl: 25}
      hind_*: {part: hind_hoof_*, point: hind_sole_*, knee: back, lift: 0.08, curl: 15}
    gaits:
      walk:
        stride: 0.8
        stance: 0.62
        cadence: 1.1
        contacts: {hind_left: 0, fore_left: 0.25, hind_right: 0.5, fore_right: 0.75}
        roll: [0, 20]
        keys:
          y: -0.02
          neck.pitch: [[0.1, -6], [0.35, -2], [0.6, -6], [0.85, -2]]
          tail.yaw: [[0, 12], [0.5, -12]]
      gallop:
        stride: 2.3
        stance: 0.22
        cadence: 1.8
        contacts: {hind_left: 0, hind_right: 0.1, fore_left: 0.45, fore_right: 0.55}
        lift: 0.2
        roll: [0, 35]
        keys:
          y: [[0.16, -0.05], [0.38, -0.01], [0.6, -0.05], [0.88, 0.02]]
          body.pitch: [[0.1, 5], [0.62, -4]]
          neck.pitch: [[0.15, -22], [0.65, -12]]
          head.pitch: 18
          tail.pitch: -60

  # Each leg is one rigid column, which swings about a hip two voxels inside the body.
  stumpy:
    joints:
      body: {offset: [0, 0.28, 0]}
      neck: {parent: body, offset: [0.28, 0.16, 0], limits: {yaw: [-40, 40], pitch: [-50, 25]}}
      head: {parent: neck, offset: [0.14, 0.28, 0], limits: {yaw: [-50, 50], pitch: [-30, 45]}}
      fore_leg_*: {parent: body, offset: [0.2, -0.12, 0.08]}
      hind_leg_*: {parent: body, offset: [-0.52, -0.12, 0.08]}
    voxels:
      file: stumpy.vox
      size: 0.04
      regions:
        neck: [[[6, 5, 8], [13, 9, 17]], [[6, 10, 12], [13, 14, 17]]]
        head: [[0, 0, 18], [19, 15, 35]]
        fore_leg_*: [[7, 13, 0], [8, 14, 1]]
        hind_leg_*: [[7, 31, 0], [8, 32, 1]]
    gaze: eyes
    points:
      eyes: {joint: head, at: [0.12, 0.14, 0]}
      fore_sole_*: {joint: fore_leg_*, at: [0, -0.16, 0]}
      hind_sole_*: {joint: hind_leg_*, at: [0, -0.16, 0]}
    feet:
      fore_*: {part: fore_leg_*, point: fore_sole_*, knee: none, lift: 0.02}
      hind_*: {part: hind_leg_*, point: hind_sole_*, knee: none, lift: 0.02}
    gaits:
      walk:
        stride: 0.2
        stance: 0.6
        cadence: 2
        contacts: {hind_left: 0, fore_left: 0.25, hind_right: 0.5, fore_right: 0.75}
        keys: {neck.pitch: [[0.1, -3], [0.6, 1]]}
      gallop:
        stride: 0.5
        stance: 0.25
        cadence: 2.4
        contacts: {hind_left: 0, hind_right: 0.08, fore_left: 0.45, fore_right: 0.53}
        lift: 0.035
        keys:
          y: [[0.16, -0.008], [0.39, 0.004], [0.62, -0.008], [0.89, 0.012]]
          body.pitch: [[0.15, 1.5], [0.62, -1.5]]
          neck.pitch: [[0.15, -14], [0.65, -6]]
          head.pitch: 10
