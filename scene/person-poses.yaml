# Her poses. An arm's pose gives all of that arm's angles, and is for the right arm unless it says left.
rigs:
  old_woman:
    poses:
      stoop: {spine.pitch: -10, neck.pitch: -6, head.pitch: 8}
      feet_out: {x: -0.58}
      sit_low: {y: -0.748, pelvis.pitch: 12, spine.pitch: -8, hem_*.pitch: 14}
      turn_in: {pelvis.yaw: -18, spine.yaw: -28}
      turn_out: {spine.yaw: -10, spine.roll: -5}
      bend: {pelvis.pitch: -12, spine.pitch: -16, neck.pitch: 6, head.pitch: 6, hem_*.pitch: 14}
      beckon: {shoulder_right.yaw: -11, shoulder_right.pitch: 61, shoulder_right.roll: 1,
               elbow_right.pitch: 30, wrist_right.yaw: -96, wrist_right.roll: 28}
      reach_out: {shoulder_right.yaw: 17, shoulder_right.pitch: 114, shoulder_right.roll: 3,
                  wrist_right.yaw: 83, wrist_right.pitch: -2, wrist_right.roll: -28}
      to_heart: {shoulder_right.yaw: 45, shoulder_right.roll: -43,
                 elbow_right.pitch: 115, wrist_right.yaw: -55, wrist_right.roll: 25}
      to_knob: {shoulder_right.yaw: -35, shoulder_right.pitch: 20, shoulder_right.roll: -18,
                elbow_right.pitch: 75, wrist_right.yaw: 36, wrist_right.roll: -40}
      offer_high: {shoulder_right.yaw: -3, shoulder_right.pitch: 34, shoulder_right.roll: -18, elbow_right.pitch: 59,
                   wrist_right.yaw: -107, wrist_right.pitch: 5, wrist_right.roll: 16}
      offer: {shoulder_right.yaw: -7, shoulder_right.pitch: 52, shoulder_right.roll: -11, elbow_right.pitch: 30,
              wrist_right.yaw: -94, wrist_right.pitch: -7, wrist_right.roll: 15}
      meet: {shoulder_right.yaw: 10, shoulder_right.pitch: 90, shoulder_right.roll: 10, elbow_right.pitch: 2,
             wrist_right.yaw: -81, wrist_right.pitch: 1, wrist_right.roll: 2}
      coax: {shoulder_right.yaw: -3, shoulder_right.pitch: 10,
             shoulder_right.roll: -6, elbow_right.pitch: 86, wrist_right.yaw: -91}
      hold: {shoulder_right.yaw: 6, shoulder_right.pitch: 68, shoulder_right.roll: -16, elbow_right.pitch: 83,
             wrist_right.yaw: 75, wrist_right.pitch: 3, wrist_right.roll: 31}
      spread: {shoulder_right.yaw: 4, shoulder_right.pitch: 125, shoulder_right.roll: 4, elbow_right.pitch: 13,
               wrist_right.yaw: 87, wrist_right.pitch: -1, wrist_right.roll: -6}
      withdraw: {shoulder_right.yaw: -4, shoulder_right.pitch: 12, shoulder_right.roll: -32, elbow_right.pitch: 103,
                 wrist_right.yaw: -94, wrist_right.pitch: 3, wrist_right.roll: 11}
      sniffed: {shoulder_right.yaw: 9, shoulder_right.pitch: 46, shoulder_right.roll: 6, elbow_right.pitch: 66,
                wrist_right.yaw: -80, wrist_right.pitch: 1, wrist_right.roll: -4}
      wait_low: {shoulder_right.yaw: 14, shoulder_right.pitch: 40, shoulder_right.roll: -1, elbow_right.pitch: 68,
                 wrist_right.yaw: -80, wrist_right.pitch: -7, wrist_right.roll: -18}
      show_in: {shoulder_right.yaw: -83, shoulder_right.pitch: 43, shoulder_right.roll: -17, elbow_right.pitch: 58,
                wrist_right.yaw: -108, wrist_right.pitch: -1, wrist_right.roll: -6}
      cup: {shoulder_right.yaw: 40, shoulder_right.pitch: 66, shoulder_right.roll: 1, elbow_right.pitch: 104,
            wrist_right.yaw: -9, wrist_right.pitch: 17, wrist_right.roll: -57}
      left_out: {shoulder_left.yaw: 75, shoulder_left.pitch: 88, shoulder_left.roll: 23,
                 elbow_left.pitch: 31, wrist_left.yaw: -80, wrist_left.roll: -10}
      left_heart: {shoulder_left.yaw: -59, shoulder_left.pitch: 13, shoulder_left.roll: 66, elbow_left.pitch: 110,
                  wrist_left.yaw: 60, wrist_left.pitch: 28, wrist_left.roll: -22}
      left_clear: {shoulder_left.yaw: -55, shoulder_left.pitch: 12, shoulder_left.roll: 84,
                   elbow_left.pitch: 120, wrist_left.yaw: 50, wrist_left.roll: -15}
      left_hold: {shoulder_left.yaw: -26, shoulder_left.pitch: 61, shoulder_left.roll: -7, elbow_left.pitch: 96,
                  wrist_left.yaw: -77, wrist_left.pitch: 5, wrist_left.roll: -34}
      left_spread: {shoulder_left.yaw: -11, shoulder_left.pitch: 111, shoulder_left.roll: -6, elbow_left.pitch: 43.5,
                    wrist_left.yaw: -92, wrist_left.pitch: 2, wrist_left.roll: -12}
      left_up: {shoulder_left.yaw: -4, shoulder_left.pitch: 106, shoulder_left.roll: 37,
                elbow_left.pitch: 68, wrist_left.yaw: -80, wrist_left.roll: -10}
      left_pat: {shoulder_left.yaw: -21, shoulder_left.pitch: 139, shoulder_left.roll: 9,
                 elbow_left.pitch: 28, wrist_left.yaw: -80, wrist_left.roll: -30}
      left_wall_high: {shoulder_left.yaw: 95, shoulder_left.pitch: -31, shoulder_left.roll: 124, elbow_left.pitch: 79,
                       wrist_left.yaw: -60, wrist_left.pitch: 21, wrist_left.roll: 27}
      left_low: {shoulder_left.yaw: 3, shoulder_left.pitch: 14, shoulder_left.roll: 11, elbow_left.pitch: 71,
                 wrist_left.yaw: -28, wrist_left.pitch: -1, wrist_left.roll: 2}
      left_floor: {shoulder_left.yaw: 11, shoulder_left.pitch: -29, shoulder_left.roll: 19, elbow_left.pitch: 67,
                   wrist_left.yaw: -52, wrist_left.pitch: -20, wrist_left.roll: 61}
      left_stroke: {shoulder_left.yaw: -3, shoulder_left.pitch: 112, shoulder_left.roll: 6, elbow_left.pitch: 26,
                    wrist_left.yaw: -21, wrist_left.pitch: 15, wrist_left.roll: -2}
      left_easy: {shoulder_left.yaw: -5, shoulder_left.pitch: 5, shoulder_left.roll: 17,
                  elbow_left.pitch: 39, wrist_left.yaw: -35, wrist_left.roll: -10}
      left_knee: {shoulder_left.yaw: -30, shoulder_left.pitch: -17, shoulder_left.roll: 20, elbow_left.pitch: 74,
                  wrist_left.yaw: -8, wrist_left.pitch: -22, wrist_left.roll: 17}
      left_wall: {shoulder_left.yaw: 73, shoulder_left.pitch: -39, shoulder_left.roll: 73, elbow_left.pitch: 71,
                  wrist_left.yaw: -77, wrist_left.pitch: 3, wrist_left.roll: 39}

    gaits:
      shuffle: {stride: 0.3, cadence: 2, stance: 0.66, contacts: {left: 0, right: 0.5}, lift: 0.065}
