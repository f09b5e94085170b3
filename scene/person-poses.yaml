# Her poses. An arm's pose gives all of that arm's angles, and is for the right arm unless it says left.
rigs:
  old_woman:
    poses:
      stoop: {spine.pitch: -10, neck.pitch: -6, head.pitch: 8}
      sit_low: {y: -0.748, pelvis.pitch: 12, spine.pitch: -8, hem_*.pitch: 14}
      turn_in: {spine.yaw: -34, spine.pitch: -15, spine.roll: 4, neck.pitch: 6}
      lean_over: {spine.pitch: -3, spine.roll: 7}
      beckon: {shoulder_right.yaw: 55, shoulder_right.pitch: 44, shoulder_right.roll: -60,
               wrist_right.yaw: -108, wrist_right.pitch: -22, wrist_right.roll: 52}
      reach_out: {shoulder_right.yaw: 67, shoulder_right.pitch: 103, shoulder_right.roll: -48, elbow_right.pitch: 28,
                  wrist_right.yaw: 86, wrist_right.pitch: -8, wrist_right.roll: -39}
      to_heart: {shoulder_right.yaw: 42, shoulder_right.pitch: -2, shoulder_right.roll: -31, elbow_right.pitch: 120,
                 wrist_right.yaw: -48, wrist_right.pitch: 12, wrist_right.roll: 14}
      knob: {shoulder_right.yaw: -98, shoulder_right.pitch: 17, shoulder_right.roll: -30, elbow_right.pitch: 58,
             wrist_right.yaw: 92, wrist_right.pitch: 23, wrist_right.roll: -68}
      offer_high: {shoulder_right.yaw: -6, shoulder_right.pitch: 50, shoulder_right.roll: 11, elbow_right.pitch: 54,
                   wrist_right.yaw: -82, wrist_right.pitch: -1, wrist_right.roll: 10}
      offer: {shoulder_right.yaw: -7, shoulder_right.pitch: 64, shoulder_right.roll: 2,
              elbow_right.pitch: 19, wrist_right.yaw: -90, wrist_right.roll: 19}
      draw_in: {shoulder_right.yaw: -18, shoulder_right.pitch: -35, shoulder_right.roll: -13, elbow_right.pitch: 99,
                wrist_right.yaw: -87, wrist_right.pitch: -12, wrist_right.roll: 40}
      lead_in: {shoulder_right.yaw: -89, shoulder_right.pitch: 82,
                shoulder_right.roll: -9, wrist_right.yaw: -108, wrist_right.roll: 6}
      wait_low: {shoulder_right.yaw: -96, shoulder_right.pitch: 77, shoulder_right.roll: -6,
                 wrist_right.yaw: -108, wrist_right.pitch: 2, wrist_right.roll: -5}
      show_in: {shoulder_right.yaw: -98, shoulder_right.pitch: 75, shoulder_right.roll: -9,
                wrist_right.yaw: -108, wrist_right.pitch: -4, wrist_right.roll: 12}
      cup: {shoulder_right.yaw: -82, shoulder_right.pitch: 85, shoulder_right.roll: -15, elbow_right.pitch: 7,
            wrist_right.yaw: -104, wrist_right.pitch: -26, wrist_right.roll: -1}
      left_to_heart: {shoulder_left.yaw: -8, shoulder_left.pitch: -29, shoulder_left.roll: 15, elbow_left.pitch: 145,
                      wrist_left.yaw: 55, wrist_left.pitch: 12, wrist_left.roll: -23}
      cup_low: {shoulder_right.yaw: -87, shoulder_right.pitch: 81, shoulder_right.roll: -10, elbow_right.pitch: 13,
                wrist_right.yaw: -108, wrist_right.pitch: -9, wrist_right.roll: 15}
      left_wall_high: {shoulder_left.yaw: 66, shoulder_left.pitch: 47, shoulder_left.roll: 86, elbow_left.pitch: 42,
                       wrist_left.yaw: -106, wrist_left.pitch: 11, wrist_left.roll: 36}
      left_off: {shoulder_left.yaw: 57, shoulder_left.pitch: 8, shoulder_left.roll: 22, elbow_left.pitch: 137,
                 wrist_left.yaw: 15, wrist_left.pitch: -10, wrist_left.roll: -22}
      left_floor: {shoulder_left.yaw: 22, shoulder_left.pitch: -22, shoulder_left.roll: 21, elbow_left.pitch: 72,
                   wrist_left.yaw: -64, wrist_left.pitch: -10, wrist_left.roll: 44}
      left_stroke: {shoulder_left.yaw: -70, shoulder_left.pitch: 46, shoulder_left.roll: 37, elbow_left.pitch: 80,
                    wrist_left.yaw: -62, wrist_left.pitch: 33, wrist_left.roll: 10}
      left_easy: {shoulder_left.yaw: -47, shoulder_left.pitch: -23, shoulder_left.roll: 37, elbow_left.pitch: 99,
                  wrist_left.yaw: 28, wrist_left.pitch: -4, wrist_left.roll: -19}
      left_knee: {shoulder_left.yaw: -18, shoulder_left.pitch: -8, shoulder_left.roll: 24, elbow_left.pitch: 69,
                  wrist_left.yaw: -31, wrist_left.pitch: 2, wrist_left.roll: -9}
      left_wall: {shoulder_left.yaw: 48, shoulder_left.pitch: -42, shoulder_left.roll: 58, elbow_left.pitch: 21,
                  wrist_left.yaw: -48, wrist_left.pitch: -1, wrist_left.roll: 61}
    waves:
      stroking: {joints: [shoulder_left], axis: yaw, degrees: 7, rate: 0.9}
