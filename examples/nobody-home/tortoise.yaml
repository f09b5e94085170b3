# Built standing, head out. The pose `indoors` slides the neck back into the shell.
materials:
  shell: {kind: wood, color: "#7d4a26", grain: 0.6, figure: 0.5, bevel: 0.006}
  scute: {kind: wood, color: "#d9a04e"}
  skin: {kind: paint, color: "#7fa844", wear: 0.15}

rigs:
  tortoise:
    joints:
      body: {offset: [0, 0.17, 0]}
      neck: {parent: body, offset: [0.15, -0.01, 0]}
      head: {parent: neck, offset: [0.14, 0, 0]}
      jaw: {parent: head, offset: [-0.01, -0.018, 0]}
      hip_fore_*: {parent: body, offset: [0.095, 0.01, 0.08]}
      knee_fore_*: {parent: hip_fore_*, offset: [0, -0.08, 0]}
      ankle_fore_*: {parent: knee_fore_*, offset: [0, -0.08, 0]}
      hip_hind_*: {parent: body, offset: [-0.095, 0.01, 0.08]}
      knee_hind_*: {parent: hip_hind_*, offset: [0, -0.08, 0]}
      ankle_hind_*: {parent: knee_hind_*, offset: [0, -0.08, 0]}
    points:
      sole_fore_*: {joint: ankle_fore_*, at: [0, -0.02, 0]}
      sole_hind_*: {joint: ankle_hind_*, at: [0, -0.02, 0]}
    parts:
      shell:
        joint: body
        at: [0, 0.035, 0]
        size: [0.2, 0.11, 0.155]
        shape: [0.7, 1]
        taper: 0.25
        material: shell
        marks:  # painted on from the side that each faces
          crown: {at: [0, 0.1, 0], size: [0.05, 0.06], material: scute}
          middle_*: {at: [0, 0.02, 0.15], facing: right, size: [0.048, 0.058], material: scute}
          fore_*: {at: [0.11, 0.02, 0.12], size: [0.042, 0.052], material: scute}
          hind_*: {at: [-0.11, 0.02, 0.12], size: [0.042, 0.052], material: scute}
          door: {at: [0.2, -0.03, 0], facing: front, size: [0.06, 0.075], color: "#120c08", gloss: 0}
      rim: {joint: body, at: [0, -0.06, 0], size: [0.215, 0.018, 0.175], shape: [0.6, 1], material: scute}
      neck: {joint: neck, at: [0.05, 0, 0], turn: [0, -90, 0], size: [0.03, 0.1, 0.03], shape: [0.4, 1], material: skin}
      head:
        joint: head
        at: [0.02, 0.008, 0]
        size: [0.062, 0.036, 0.046]
        material: skin
        marks: {nostril_*: {at: [0.06, 0.012, 0.01], facing: front, size: 0.003}}
      jaw:
        joint: jaw
        at: [0.032, -0.004, 0]
        size: [0.055, 0.017, 0.04]
        material: skin
        marks: {mouth: {at: [0, 0.017, 0], size: [0.032, 0.047], color: "#a3282c"}}
      eye_*:
        joint: head
        at: [0.03, 0.036, 0.024]
        size: [0.02, 0.021, 0.02]
        material: chalk
        marks:
          pupil: {at: [0.018, 0, 0.008], size: 0.008}
          frown: {from: [0, 0.01, -0.02], to: [0, 0.025, 0.02], facing: front, width: 0.018, through: true, color: "#46621f"}
      leg_fore_*: &leg {joint: knee_fore_*, at: [0, -0.036, 0], size: [0.029, 0.056, 0.029], shape: [0.5, 1], material: skin}
      leg_hind_*: {<<: *leg, joint: knee_hind_*}
      foot_fore_*: &foot {joint: ankle_fore_*, at: [0.003, 0.008, 0], size: [0.035, 0.028, 0.033], shape: [0.4, 1], taper: 0.15, material: skin}
      foot_hind_*: {<<: *foot, joint: ankle_hind_*}
    feet:
      fore_*: {part: foot_fore_*, point: sole_fore_*, knee: back, lift: 0.018}
      hind_*: {part: foot_hind_*, point: sole_hind_*, knee: forward, lift: 0.018}
    controls:
      mouth_open: {jaw.pitch: -38}
    poses:
      indoors: {neck.x: -0.23}
      glare: {neck.pitch: 40, head.pitch: -18}
    gaits:
      trot:
        stride: 0.27
        stance: 0.5
        contacts: {fore_right: 0, hind_left: 0.02, fore_left: 0.5, hind_right: 0.52}
        keys:
          y: [-0.032]
          body.roll: [0, 3, 0, -3]
