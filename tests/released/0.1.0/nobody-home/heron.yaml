# A rig faces +X, and a star stands for both sides. With every angle at 0, legs and neck are straight.
materials:
  slate: {kind: paint, color: "#4f7fae", wear: 0.35}
  chalk: {kind: paint, color: "#f3ecdc", wear: 0.2}
  rust: {kind: paint, color: "#a8482a", wear: 0.15}
  horn: {kind: paint, color: "#ffc21f", wear: 0.1}
  plume: {kind: felt, color: "#1f2f55"}

rigs:
  heron:
    joints:
      pelvis: {offset: [0, 0.62, 0]}
      body: {parent: pelvis}  # tips without moving the hips
      wing_*: {parent: body, offset: [0.08, 0.05, 0.092]}
      neck_1: {parent: body, offset: [0.13, 0.04, 0]}
      neck_2: {parent: neck_1, offset: [0, 0.06, 0]}
      neck_3: {parent: neck_2, offset: [0, 0.06, 0]}
      neck_4: {parent: neck_3, offset: [0, 0.06, 0]}
      neck_5: {parent: neck_4, offset: [0, 0.06, 0]}
      neck_6: {parent: neck_5, offset: [0, 0.06, 0]}
      head: {parent: neck_6, offset: [0, 0.06, 0]}
      jaw: {parent: head, offset: [0.048, -0.014, 0]}
      crest: {parent: head, offset: [-0.015, 0.047, 0]}
      hip_*: {parent: pelvis, offset: [0, -0.03, 0.055]}
      knee_*: {parent: hip_*, offset: [0, -0.28, 0]}
      ankle_*: {parent: knee_*, offset: [0, -0.29, 0]}
    points:
      beak: {joint: head, at: [0.24, 0, 0]}
      sole_*: {joint: ankle_*, at: [0.03, -0.02, 0]}
    parts:
      body: {joint: body, at: [0, 0.02, 0], size: [0.17, 0.095, 0.09], facets: [12, 8], material: chalk}
      tail: {joint: body, at: [-0.18, 0.042, 0], turn: [0, 75, 0], size: [0.02, 0.09, 0.045], taper: 0.5, material: slate}
      wing_*: {joint: wing_*, at: [-0.12, -0.02, 0], turn: [0, 95, 0], size: [0.07, 0.16, 0.018], taper: 0.45, material: slate}
      neck_1: &neck {joint: neck_1, at: [0, 0.03, 0], size: [0.025, 0.052, 0.025], shape: [0.6, 1], material: chalk}
      neck_2: {<<: *neck, joint: neck_2}
      neck_3: {<<: *neck, joint: neck_3}
      neck_4: {<<: *neck, joint: neck_4}
      neck_5: {<<: *neck, joint: neck_5}
      neck_6: {<<: *neck, joint: neck_6}
      head: {joint: head, size: [0.065, 0.055, 0.05], material: slate}
      eye_*:
        joint: head
        at: [0.018, 0.016, 0.034]
        size: [0.026, 0.028, 0.022]
        material: chalk
        marks: {pupil: {at: [0.012, 0, 0.02], size: 0.012}}
      beak: {joint: head, at: [0.135, 0, 0], turn: [0, -90, 0], size: [0.011, 0.105, 0.014], shape: [0.3, 1], taper: 0.8, material: horn}
      jaw: {joint: jaw, at: [0.09, 0, 0], turn: [0, -87, 0], size: [0.006, 0.087, 0.011], shape: [0.3, 1], taper: 0.8, material: horn}
      crest: {joint: crest, at: [-0.065, 0, 0], size: [0.075, 0.011, 0.012], material: plume}
      crest_*: {joint: crest, at: [-0.05, -0.018, 0.018], turn: [20, 20, 0], size: [0.06, 0.009, 0.01], material: plume}
      thigh_*: {joint: hip_*, at: [0, -0.14, 0], size: [0.013, 0.145, 0.013], shape: [0.2, 1], taper: -0.3, material: rust}
      knee_*: {joint: knee_*, size: [0.019, 0.019, 0.019], material: rust}
      shank_*: {joint: knee_*, at: [0, -0.145, 0], size: [0.009, 0.148, 0.009], shape: [0.2, 1], material: rust}
      foot_*: {joint: ankle_*, at: [0.03, -0.01, 0], turn: [0, -90, 0], size: [0.01, 0.055, 0.028], shape: [0.4, 0.4], taper: [0, -0.6], material: rust}
    feet:
      foot_*: {part: foot_*, point: sole_*, knee: back, lift: 0.15, curl: 50}
    controls:
      gape: {jaw.pitch: -30}
      crest_up: {crest.pitch: -85}
      wings_up: {wing_*.pitch: -85, wing_*.yaw: 50, wing_*.roll: -25}

    # The pitches from body to head add up to the way the beak points.
    poses:
      stand: {neck_1.pitch: -35, neck_2.pitch: 25, neck_3.pitch: 30, neck_4.pitch: 12, neck_5.pitch: -20, neck_6.pitch: -27, head.pitch: 10}
      notice: {body.pitch: -8, neck_1.pitch: -34, neck_2.pitch: 17, neck_3.pitch: 13, neck_4.pitch: -2, neck_5.pitch: -14, neck_6.pitch: -17, head.pitch: -3}
      wind_up: {body.pitch: 10, neck_1.pitch: -15, neck_2.pitch: 25, neck_3.pitch: 22, neck_4.pitch: -2, neck_5.pitch: -28, neck_6.pitch: -27, head.pitch: -20}
      peck: {body.pitch: -33, neck_1.pitch: -60, neck_2.pitch: -7, neck_3.pitch: -8, neck_4.pitch: -8, neck_5.pitch: -8, neck_6.pitch: -7, head.pitch: 78.3}
      peer: {body.pitch: -55, neck_1.pitch: -165, neck_2.pitch: 17, neck_3.pitch: 26, neck_4.pitch: 29, neck_5.pitch: 29, neck_6.pitch: 27, head.pitch: 79, crest_up: 0.6}
      recoil: {body.pitch: 30, neck_1.pitch: -13, neck_2.pitch: -3, neck_3.pitch: -3, neck_4.pitch: -2, neck_5.pitch: -3, neck_6.pitch: -3, head.pitch: -33}
      look_down: {body.pitch: -14, neck_1.pitch: -16, neck_2.pitch: -2, neck_3.pitch: -10, neck_4.pitch: -16, neck_5.pitch: -20, neck_6.pitch: -20, head.pitch: 2}
      look_back: {body.pitch: -34, neck_1.pitch: -21, neck_2.pitch: -17, neck_3.pitch: -26, neck_4.pitch: -28, neck_5.pitch: -26, neck_6.pitch: -24, head.pitch: 30}
      look_under: {body.pitch: -54, neck_1.pitch: -68, neck_2.pitch: -28, neck_3.pitch: -30, neck_4.pitch: -30, neck_5.pitch: -24, neck_6.pitch: -16, head.pitch: 76}
    gaits:
      strut:
        stride: 0.56
        contacts: {foot_right: 0, foot_left: 0.5}
        keys:
          y: [-0.042, -0.026, -0.042, -0.026]  # a straight leg cannot reach forward, so the gait lowers the body
    waves:
      nod: {joints: [neck_1, neck_3, neck_5], axis: pitch, degrees: 13, gait: strut, rate: 2, lag: 130}
      crest_trails: {joints: [crest], axis: pitch, degrees: 1, follows: body.pitch}
