# An artist's wooden right hand, life size. Its fingers point up and its palm faces forward (+X), so
# its thumb is on its left (-Z). `dowel probe hand` draws it, and says what each control does.
materials:
  maple: {kind: wood, color: "#e6bd88", grain: 0.45, figure: 0.5, gloss: 0.5}
  walnut: {kind: wood, color: "#96623a", grain: 0.3, figure: 0.5, gloss: 0.55}

rigs:
  hand:
    joints:
      wrist: {}
      thumb_1: {parent: wrist, offset: [0.008, 0.03, -0.025]}
      thumb_2: {parent: thumb_1, offset: [0, 0.0352, -0.0296]}
      thumb_3: {parent: thumb_2, offset: [0, 0.026, -0.0219]}
      index_1: {parent: wrist, offset: [0, 0.104, -0.0309]}
      index_2: {parent: index_1, offset: [0, 0.042, 0]}
      index_3: {parent: index_2, offset: [0, 0.026, 0]}
      middle_1: {parent: wrist, offset: [0, 0.107, -0.0103]}
      middle_2: {parent: middle_1, offset: [0, 0.045, 0]}
      middle_3: {parent: middle_2, offset: [0, 0.029, 0]}
      ring_1: {parent: wrist, offset: [0, 0.104, 0.0103]}
      ring_2: {parent: ring_1, offset: [0, 0.042, 0]}
      ring_3: {parent: ring_2, offset: [0, 0.027, 0]}
      little_1: {parent: wrist, offset: [0, 0.099, 0.0299]}
      little_2: {parent: little_1, offset: [0, 0.034, 0]}
      little_3: {parent: little_2, offset: [0, 0.022, 0]}

    points:
      palm: {joint: wrist, at: [0.013, 0.065, 0]}
      thumb_tip: {joint: thumb_3, at: [0, 0.0222, -0.0186]}
      index_tip: {joint: index_3, at: [0, 0.024, 0]}
      middle_tip: {joint: middle_3, at: [0, 0.025, 0]}
      ring_tip: {joint: ring_3, at: [0, 0.024, 0]}
      little_tip: {joint: little_3, at: [0, 0.021, 0]}

    parts:
      wrist: {joint: wrist, size: [0.019, 0.019, 0.019], material: walnut}
      palm: {joint: wrist, at: [0, 0.0505, 0], size: [0.015, 0.0515, 0.037], shape: [0.36, 0.6], taper: [0.26, -0.22],
             material: maple}
      thumb_knuckle_1: {joint: thumb_1, size: [0.0138, 0.0138, 0.0138], material: walnut}
      thumb_1: {joint: thumb_1, at: [0, 0.0176, -0.0148], turn: [0, 0, -40],
                size: [0.0145, 0.0212, 0.0145], <<: &bone {shape: [0.4, 1], taper: 0.06, material: maple}}
      thumb_knuckle_2: {joint: thumb_2, size: [0.0104, 0.0104, 0.0104], material: walnut}
      thumb_2: {joint: thumb_2, at: [0, 0.013, -0.0109], turn: [0, 0, -40],
                size: [0.011, 0.0152, 0.011], <<: *bone}
      thumb_knuckle_3: {joint: thumb_3, size: [0.0096, 0.0096, 0.0096], material: walnut}
      thumb_3: {joint: thumb_3, at: [0, 0.0118, -0.0099], turn: [0, 0, -40],
                size: [0.0101, 0.0136, 0.0101], <<: &tip {shape: [0.6, 1], taper: 0.1, material: maple}}
      index_knuckle_1: {joint: index_1, size: [0.0087, 0.0087, 0.0087], material: walnut}
      index_1: {joint: index_1, at: [0, 0.021, 0], size: [0.0092, 0.0192, 0.0092], <<: *bone}
      index_knuckle_2: {joint: index_2, size: [0.0082, 0.0082, 0.0082], material: walnut}
      index_2: {joint: index_2, at: [0, 0.013, 0], size: [0.0086, 0.0112, 0.0086], <<: *bone}
      index_knuckle_3: {joint: index_3, size: [0.0077, 0.0077, 0.0077], material: walnut}
      index_3: {joint: index_3, at: [0, 0.0129, 0], size: [0.0081, 0.0111, 0.0081], <<: *tip}
      middle_knuckle_1: {joint: middle_1, size: [0.009, 0.009, 0.009], material: walnut}
      middle_1: {joint: middle_1, at: [0, 0.0225, 0], size: [0.0095, 0.0207, 0.0095], <<: *bone}
      middle_knuckle_2: {joint: middle_2, size: [0.0085, 0.0085, 0.0085], material: walnut}
      middle_2: {joint: middle_2, at: [0, 0.0145, 0], size: [0.0089, 0.0127, 0.0089], <<: *bone}
      middle_knuckle_3: {joint: middle_3, size: [0.0079, 0.0079, 0.0079], material: walnut}
      middle_3: {joint: middle_3, at: [0, 0.0134, 0], size: [0.0084, 0.0116, 0.0084], <<: *tip}
      ring_knuckle_1: {joint: ring_1, size: [0.0086, 0.0086, 0.0086], material: walnut}
      ring_1: {joint: ring_1, at: [0, 0.021, 0], size: [0.0091, 0.0192, 0.0091], <<: *bone}
      ring_knuckle_2: {joint: ring_2, size: [0.0081, 0.0081, 0.0081], material: walnut}
      ring_2: {joint: ring_2, at: [0, 0.0135, 0], size: [0.0086, 0.0117, 0.0086], <<: *bone}
      ring_knuckle_3: {joint: ring_3, size: [0.0076, 0.0076, 0.0076], material: walnut}
      ring_3: {joint: ring_3, at: [0, 0.0129, 0], size: [0.008, 0.0111, 0.008], <<: *tip}
      little_knuckle_1: {joint: little_1, size: [0.0079, 0.0079, 0.0079], material: walnut}
      little_1: {joint: little_1, at: [0, 0.017, 0], size: [0.0083, 0.0152, 0.0083], <<: *bone}
      little_knuckle_2: {joint: little_2, size: [0.0074, 0.0074, 0.0074], material: walnut}
      little_2: {joint: little_2, at: [0, 0.011, 0], size: [0.0078, 0.0092, 0.0078], <<: *bone}
      little_knuckle_3: {joint: little_3, size: [0.0069, 0.0069, 0.0069], material: walnut}
      little_3: {joint: little_3, at: [0, 0.0114, 0], size: [0.0073, 0.0096, 0.0073], <<: *tip}

    controls:
      thumb_across: {thumb_1.yaw: -28, thumb_1.pitch: -29, thumb_1.roll: -9,
                     thumb_2.yaw: -8, thumb_2.pitch: -26, thumb_2.roll: 47,
                     thumb_3.yaw: -5, thumb_3.pitch: -15, thumb_3.roll: 45}
      index_curl: {index_1.pitch: -88, index_2.pitch: -98, index_3.pitch: -58}
      middle_curl: {middle_1.pitch: -88, middle_2.pitch: -100, middle_3.pitch: -60}
      ring_curl: {ring_1.pitch: -88, ring_2.pitch: -98, ring_3.pitch: -58}
      little_curl: {little_1.pitch: -86, little_2.pitch: -96, little_3.pitch: -52}
      spread: {thumb_1.roll: -16, index_1.roll: -13, middle_1.roll: -3, ring_1.roll: 8, little_1.roll: 21}
      wrist_forward: {wrist.pitch: -45}
      tilt_right: {wrist.roll: 25}
      turn_left: {wrist.yaw: 90}
