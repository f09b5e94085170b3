# What the person does only in this film, added to the built-in figure.
rigs:
  person:
    poses:
      sit_low: {y: -0.752, pelvis.pitch: 14, spine.pitch: -10, hem_*.roll: -6, hem_*.pitch: 10}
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
      stroking: {joints: [shoulder_right], axis: yaw, degrees: 3.5, rate: 0.9}
      cuff_trails: {joints: [cuff_right], axis: pitch, degrees: 25, follows: reach, delay: 0.08}
