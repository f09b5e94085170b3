# The person: a carved figure of 25 joints, 1.65 m tall. At rest the palms face the thighs.
rigs:
  person:
    joints:
      pelvis: {offset: [0, 0.88, 0]}
      spine: {parent: pelvis, offset: [0, 0.07, 0]}
      neck: {parent: spine, offset: [0, 0.41, 0]}
      head: {parent: neck, offset: [0.005, 0.06, 0]}
      jaw: {parent: head, offset: [0.015, 0.05, 0]}
      hem_*: {parent: spine, offset: [0, 0.03, 0.075]}

      shoulder_*: {parent: spine, offset: [0, 0.345, 0.195]}
      elbow_*: {parent: shoulder_*, offset: [0, -0.27, 0.015]}
      cuff_*: {parent: elbow_*, offset: [0, -0.165, 0]}
      wrist_*: {parent: elbow_*, offset: [0, -0.245, 0]}
      fingers_*: {parent: wrist_*, offset: [0, -0.09, 0]}
      thumb_*: {parent: wrist_*, offset: [0.033, -0.03, -0.004]}

      hip_*: {parent: pelvis, offset: [0, -0.04, 0.088]}
      knee_*: {parent: hip_*, offset: [0.04, -0.39, 0]}
      ankle_*: {parent: knee_*, offset: [-0.04, -0.38, 0]}

    points:
      face: {joint: head, at: [0.11, 0.1, 0]}
      wrist_*: {joint: wrist_*}
      palm_*: {joint: wrist_*, at: [0, -0.05, -0.016]}
      back_*: {joint: wrist_*, at: [0, -0.05, 0.016]}
      fingertip_*: {joint: fingers_*, at: [0, -0.08, 0]}
      sole_*: {joint: ankle_*, at: [0.045, -0.07, 0]}

    parts:
      hips: {joint: pelvis, at: [0, -0.02, 0], size: [0.1, 0.1, 0.15], shape: [0.6, 0.7], facets: [12, 5], material: trousers}
      body: {joint: spine, at: [0, 0.195, 0], size: [0.108, 0.215, 0.165], shape: [0.45, 0.7], taper: [0, -0.06], facets: [12, 5], material: cardigan}
      blouse: {joint: spine, at: [0.078, 0.34, 0], turn: [0, 10, 0], size: [0.033, 0.062, 0.028], shape: [0.2, 0.5], taper: [0, -0.9], facets: [8, 3], material: cream}
      placket: {joint: spine, at: [0.102, 0.14, 0], size: [0.009, 0.14, 0.016], shape: [0.2, 0.4], material: ribbing}
      button: {joint: spine, at: [0.111, 0.05, 0], size: [0.005, 0.01, 0.01], material: brass, row: {count: 4, step: [0, 0.065, 0]}}
      hem_*: {joint: hem_*, at: [0, -0.06, 0.004], size: [0.112, 0.075, 0.086], shape: [0.3, 0.6], taper: 0.06, facets: [12, 3], material: cardigan}

      neck: {joint: neck, at: [0, 0.035, 0], size: [0.036, 0.06, 0.036], shape: [0.3, 1], facets: [8, 3], material: limewood}
      collar: {joint: neck, at: [-0.005, 0.002, 0], turn: [0, -12, 0], size: [0.062, 0.018, 0.066], shape: [0.7, 1], material: ribbing}
      head: {joint: head, at: [0.008, 0.112, 0], size: [0.097, 0.108, 0.088], shape: [0.8, 0.8], facets: [12, 7], material: limewood}
      jaw: {joint: jaw, at: [0.034, -0.021, 0], size: [0.046, 0.024, 0.044], shape: [0.8, 0.9], taper: -0.15, facets: [12, 5], material: limewood}
      lips: {joint: jaw, at: [0.056, 0.004, 0], size: [0.028, 0.0045, 0.03], shape: [0.6, 0.9], material: red}
      nose: {joint: head, at: [0.106, 0.098, 0], turn: [0, 12, 0], size: [0.015, 0.019, 0.012], shape: [0.5, 0.8], taper: 0.4, facets: [6, 3], material: limewood}
      eye_*: {joint: head, at: [0.101, 0.125, 0.036], turn: [-16, 0, 0], size: [0.005, 0.011, 0.009], material: black}
      brow_*: {joint: head, at: [0.1, 0.148, 0.037], turn: [-16, 0, 12], size: [0.005, 0.004, 0.018], material: hair}
      ear_*: {joint: head, at: [0, 0.11, 0.088], size: [0.015, 0.023, 0.009], facets: [8, 3], material: limewood}
      hair: {joint: head, at: [-0.016, 0.15, 0], turn: [0, 32, 0], size: [0.108, 0.085, 0.096], shape: [0.85, 0.85], facets: [12, 7], material: hair}
      bun: {joint: head, at: [-0.115, 0.195, 0], size: [0.045, 0.045, 0.048], facets: [8, 5], material: hair}

      shoulder_*: {joint: shoulder_*, at: [0, 0, -0.008], size: [0.056, 0.054, 0.054], facets: [8, 5], material: cardigan}
      upper_arm_*: {joint: shoulder_*, at: [0, -0.135, 0.007], size: [0.048, 0.155, 0.045], shape: [0.4, 0.9], taper: -0.08, facets: [8, 3], material: cardigan}
      forearm_*: {joint: elbow_*, at: [0, -0.075, 0], size: [0.042, 0.11, 0.04], shape: [0.45, 0.9], facets: [8, 3], material: cardigan}
      cuff_*: {joint: cuff_*, at: [0, -0.022, 0], size: [0.043, 0.032, 0.041], shape: [0.3, 0.9], taper: 0.1, facets: [8, 3], material: ribbing}
      wrist_*: {joint: elbow_*, at: [0, -0.215, 0], size: [0.022, 0.045, 0.019], shape: [0.5, 1], facets: [8, 3], material: limewood}
      hand_*: {joint: wrist_*, at: [0, -0.05, 0], size: [0.04, 0.05, 0.016], shape: [0.5, 0.5], taper: [0.12, 0], facets: [8, 3], material: limewood}
      finger_*:
        {joint: fingers_*, at: [-0.03, -0.036, 0], size: [0.0095, 0.044, 0.0105], shape: [0.4, 0.8], facets: [8, 3],
         material: limewood, row: {count: 4, step: [0.02, 0, 0]}}
      thumb_*: {joint: thumb_*, at: [0.018, -0.024, 0], turn: [0, 36, 0], size: [0.012, 0.037, 0.012], shape: [0.5, 0.9], facets: [8, 3], material: limewood}
      elbow_pin_*: {joint: elbow_*, turn: [0, 0, 90], size: [0.011, 0.045, 0.011], shape: [0.2, 1], material: brass}

      thigh_*: {joint: hip_*, at: [0.02, -0.19, 0], turn: [0, 5.9, 0], size: [0.066, 0.235, 0.062], shape: [0.35, 0.8], taper: -0.14, facets: [8, 3], material: trousers}
      shin_*: {joint: knee_*, at: [-0.019, -0.165, 0], turn: [0, -6, 0], size: [0.049, 0.205, 0.047], shape: [0.3, 0.8], taper: -0.1, facets: [8, 3], material: trousers}
      knee_pin_*: {joint: knee_*, turn: [0, 0, 90], size: [0.014, 0.058, 0.014], shape: [0.2, 1], material: brass}
      ankle_*: {joint: ankle_*, size: [0.03, 0.036, 0.03], facets: [8, 5], material: limewood}
      shoe_*: {joint: ankle_*, at: [0.045, -0.04, 0], size: [0.11, 0.03, 0.044], shape: [0.45, 0.7], taper: 0.1, facets: [12, 3], material: leather}

    feet:
      "*": {part: shoe_*, point: sole_*, knee: forward, lift: 0.07, curl: 10}

    controls:
      lean: {pelvis.pitch: -18, spine.pitch: -26, neck.pitch: 12, head.pitch: 12}
      head_down: {neck.pitch: -20, head.pitch: -22}
      look_right: {spine.yaw: -12, neck.yaw: -30, head.yaw: -40}
      tilt_right: {neck.roll: 8, head.roll: 14}
      mouth_open: {jaw.pitch: -22}
      curl_right: {fingers_right.roll: 75, wrist_right.roll: 25}

    poses:
      easy: {shoulder_*.roll: -5, elbow_*.pitch: 14, fingers_*.roll: 18}
      beckon: {shoulder_right.pitch: 28, elbow_right.pitch: 55, wrist_right.yaw: -85}
      reach: {shoulder_right.pitch: 98, elbow_right.pitch: -4, wrist_right.yaw: -50, shoulder_left.pitch: 18}
      sit: {y: -0.755, pelvis.pitch: 14, spine.pitch: -14, shoulder_*.pitch: 30, elbow_*.pitch: 56, hem_*.roll: -10,
            shoulder_left.yaw: -14, wrist_left.yaw: -70}
      offer: {spine.pitch: -14, spine.roll: 5, shoulder_right.yaw: -24, shoulder_right.pitch: 22, elbow_right.pitch: -36,
              wrist_right.yaw: -90, wrist_right.pitch: 14}
