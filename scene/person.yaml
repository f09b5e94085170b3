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
      body: {joint: spine, at: [0, 0.215, 0], size: [0.102, 0.195, 0.163], shape: [0.5, 0.7], taper: [-0.05, -0.06], facets: [12, 5], material: cardigan}
      blouse: {joint: spine, at: [0.078, 0.34, 0], turn: [0, 10, 0], size: [0.033, 0.062, 0.028], shape: [0.2, 0.5], taper: [0, -0.9], facets: [8, 3], material: cream}
      placket: {joint: spine, at: [0.098, 0.18, 0], size: [0.009, 0.105, 0.016], shape: [0.2, 0.4], material: ribbing}
      button: {joint: spine, at: [0.107, 0.1, 0], size: [0.005, 0.01, 0.01], material: brass, row: {count: 4, step: [0, 0.055, 0]}}
      hem_*: {joint: hem_*, at: [0, -0.04, -0.004], size: [0.106, 0.09, 0.088], shape: [0.35, 0.6], taper: 0.08, facets: [12, 3], material: cardigan}

      neck: {joint: neck, at: [0, 0.035, 0], size: [0.036, 0.06, 0.036], shape: [0.3, 1], facets: [8, 3], material: limewood}
      collar: {joint: neck, at: [-0.005, 0.002, 0], turn: [0, -12, 0], size: [0.062, 0.018, 0.066], shape: [0.7, 1], material: ribbing}
      head:
        {joint: head, at: [0.008, 0.108, 0], size: [0.099, 0.112, 0.09], shape: [0.85, 0.85], facets: [20, 11], material: limewood,
         marks: {
           cheek_*: {frame: joint, at: [0.0875, 0.088, 0.05], size: 0.02, soft: 0.7, opacity: 0.6, material: blush},
           eye_*: {frame: joint, at: [0.101, 0.122, 0.036], facing: [1, 0, 0.3], size: [0.009, 0.011], material: black, gloss: 0.2},
           glint_*: {frame: joint, at: [0.101, 0.126, 0.038], facing: [1, 0, 0.3], size: 0.0026, color: "#ffffff"},
           brow_*: {frame: joint, from: [0.1, 0.147, 0.018], via: [0.1, 0.152, 0.036], to: [0.1, 0.143, 0.056], facing: front,
                    width: 0.006, taper: 0.7, material: brow},
           smile: {frame: joint, from: [0.1, 0.072, -0.031], via: [0.1, 0.06, 0], to: [0.1, 0.072, 0.031], facing: front,
                   width: 0.0075, taper: 0.6, material: lips}}}
      jaw: {joint: jaw, at: [0.031, -0.021, 0], size: [0.04, 0.027, 0.041], facets: [16, 9], material: limewood}
      # It lies inside the head, and shows as the jaw drops.
      mouth: {joint: jaw, at: [0.0735, 0.02, 0], turn: [0, 14, 0], size: [0.012, 0.017, 0.028], shape: [0.7, 0.7], material: mouth}
      nose: {joint: head, at: [0.106, 0.098, 0], turn: [0, 12, 0], size: [0.015, 0.019, 0.012], shape: [0.5, 0.8], taper: 0.4, facets: [6, 3], material: limewood}
      ear_*: {joint: head, at: [0, 0.11, 0.088], size: [0.015, 0.023, 0.009], facets: [8, 3], material: limewood}
      hair: {joint: head, at: [-0.02, 0.148, 0], turn: [0, 36, 0], size: [0.112, 0.086, 0.097], shape: [0.9, 0.9], facets: [16, 7], material: hair}
      wave_*: {joint: head, at: [0.036, 0.178, 0.044], turn: [-14, -24, 40], size: [0.062, 0.03, 0.056], facets: [10, 5], material: hair}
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

      thigh_*: {joint: hip_*, at: [0.018, -0.178, 0], turn: [0, 5.9, 0], size: [0.066, 0.222, 0.062], shape: [0.35, 0.8], taper: -0.14, facets: [8, 3], material: trousers}
      shin_*: {joint: knee_*, at: [-0.02, -0.19, 0], turn: [0, -6, 0], size: [0.049, 0.2, 0.047], shape: [0.3, 0.8], taper: -0.1, facets: [8, 3], material: trousers}
      knee_*: {joint: knee_*, size: [0.06, 0.06, 0.056], facets: [8, 5], material: trousers}
      knee_pin_*: {joint: knee_*, turn: [0, 0, 90], size: [0.014, 0.06, 0.014], shape: [0.2, 1], material: brass}
      ankle_*: {joint: ankle_*, size: [0.03, 0.036, 0.03], facets: [8, 5], material: limewood}
      shoe_*: {joint: ankle_*, at: [0.045, -0.04, 0], size: [0.11, 0.03, 0.044], shape: [0.45, 0.7], taper: 0.1, facets: [12, 3], material: leather}

    feet:
      "*": {part: shoe_*, point: sole_*, knee: forward, lift: 0.07, curl: 10}

    # +1 does what the name says.
    controls:
      lean: {pelvis.pitch: -20, spine.pitch: -22, neck.pitch: 12, head.pitch: 12, hem_*.pitch: 10}
      head_down: {neck.pitch: -20, head.pitch: -22}
      look_right: {neck.yaw: -34, head.yaw: -44}
      tilt_right: {neck.roll: 8, head.roll: 14}
      weight_right: {z: 0.03, pelvis.roll: -3, spine.roll: 4.5}
      mouth_open: {jaw.pitch: -19}
      curl_right: {fingers_right.roll: 60, wrist_right.roll: 18, thumb_right.roll: 15}

    poses:
      easy: {shoulder_*.roll: -7, elbow_*.pitch: 14, fingers_*.roll: 18}
      sit: {y: -0.752, pelvis.pitch: 14, spine.pitch: -10, hem_*.roll: -6, hem_*.pitch: 10}
      # The arms.
      beckon: {shoulder_right.pitch: 34, elbow_right.pitch: 44, wrist_right.yaw: -85, cuff_right.pitch: -8, shoulder_left.pitch: 10}
      reach: {shoulder_right.pitch: 100, elbow_right.pitch: -4, wrist_right.yaw: -60, fingers_right.roll: -14, cuff_right.pitch: -10,
              shoulder_left.pitch: 16, shoulder_left.roll: 6}
      push_door: {shoulder_right.pitch: -49, elbow_right.pitch: 16, wrist_right.yaw: 80, wrist_right.roll: -15}
      swing_right: {shoulder_right.pitch: 18, elbow_right.pitch: 14, shoulder_left.pitch: -12}
      swing_left: {mirror: swing_right}
      balance: {shoulder_*.pitch: 62, shoulder_*.roll: -10, elbow_*.pitch: 22}
      knee_left: {shoulder_left.yaw: -29, shoulder_left.pitch: 16, shoulder_left.roll: 31, elbow_left.pitch: 80,
                  wrist_left.yaw: -35, wrist_left.roll: -35}
      knee_right: {shoulder_right.yaw: 42, shoulder_right.pitch: 25, shoulder_right.roll: -25, elbow_right.pitch: 60,
                   wrist_right.yaw: 50, wrist_right.roll: 26}
      offer: {spine.pitch: -17, spine.roll: 8, shoulder_right.yaw: -15, shoulder_right.pitch: 56, shoulder_right.roll: 8,
              elbow_right.pitch: 18, wrist_right.yaw: -88, wrist_right.pitch: 8, wrist_right.roll: 18, fingers_right.roll: -8,
              shoulder_left.pitch: 19, elbow_left.pitch: -9, wrist_left.yaw: 16}
      lead_on: {spine.pitch: -4, spine.roll: 6, shoulder_right.yaw: -44, shoulder_right.pitch: 14, shoulder_right.roll: 6,
                elbow_right.pitch: 55, wrist_right.yaw: -86, wrist_right.roll: 15}
      stroke: {spine.roll: 14, hem_right.roll: -6, shoulder_right.yaw: -78, shoulder_right.pitch: 64, shoulder_right.roll: 5,
               elbow_right.pitch: 14, wrist_right.yaw: 91, wrist_right.pitch: -5, wrist_right.roll: -14,
               shoulder_left.yaw: 6, shoulder_left.pitch: -3, shoulder_left.roll: -7, elbow_left.pitch: -5, wrist_left.roll: 11}

    waves:
      breathe: {joints: [spine, neck], axis: pitch, degrees: 0.6, rate: 0.28, lag: 150}
      stroking: {joints: [shoulder_right], axis: yaw, degrees: 3.5, rate: 0.9}
      hem_trails: {joints: [hem_*], axis: pitch, degrees: 40, follows: x, delay: 0.1}
      cuff_trails: {joints: [cuff_right], axis: pitch, degrees: 25, follows: reach, delay: 0.08}
