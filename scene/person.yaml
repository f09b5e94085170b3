# The old woman: the built-in human's 25 joints, with a stoop, spectacles and a knitted cardigan.
materials:
  person_skin: {color: "#e9bd92", grain: 0.8, figure: 0.4, bevel: 0.012, gouge: 0, gloss: 0.3}
  person_cardigan: {kind: paint, color: "#c08830", gouge: 0.012, bevel: 0.006, wear: 0.25, gloss: 0.14}
  person_ribbing: {kind: paint, color: "#96601e", gouge: 0.009, bevel: 0.006, wear: 0.25, gloss: 0.14}
  person_scarf: {kind: felt, color: "#8a2f28", grain: 0.6}
  person_trousers: {kind: paint, color: "#4a4c68", gouge: 0.02, bevel: 0.006, wear: 0.3, gloss: 0.18}
  person_hair: {color: "#cfcbc4", gouge: 0.012, wear: 0.3, gloss: 0.2}
  person_brows: {color: "#6f645c"}
  human_iris: {color: "#4a3624"}
  person_beads: {kind: paint, color: "#f6eedc", grain: 0, gloss: 0.9, bevel: 0.02}
  person_lips: {color: "#9c453c"}
  person_wool: {kind: felt, color: "#e3d6b8"}
  person_shoes: {color: "#8a2f28", wear: 0.5, gouge: 0.015}
  person_lines: {kind: paint, color: "#a26c48", gloss: 0.1}

rigs:
  old_woman:
    extends: human
    proportions: {height: 0.93, neck: {height: 0.75}, head: {width: 1.34, depth: 1.24, height: 1.76}, hands: 1.12}
    joints:
      neck: {offset: [0.03, 0.385, 0]}
      head: {offset: [0.014, 0.03, 0]}
      shoulder_*: {offset: [0.012, 0.295, 0.162]}

    parts:
      hips: {at: [-0.008, -0.012, 0], size: [0.122, 0.108, 0.168], shape: [0.8, 0.8], facets: [16, 9]}
      body:
        at: [0, 0.15, 0]
        size: [0.128, 0.236, 0.168]
        shape: [0.65, 0.85]
        taper: [0.05, 0.04]
        facets: [16, 9]
        marks:
          band: {from: [0, 0.085, -0.17], to: [0, 0.085, 0.17], facing: front, through: true, width: 0.044, color: "#7c3524", gloss: 0}
          checks: {from: [0, 0.085, -0.17], to: [0, 0.085, 0.17], facing: front, through: true, width: 0.013, dashes: 14, material: person_wool}
          seeds: {from: [0, 0.047, -0.17], to: [0, 0.047, 0.17], facing: front, through: true, width: 0.007, dashes: 22, material: person_wool}
          cable_*: {from: [0, -0.19, 0.06], to: [0, 0.03, 0.06], facing: front, width: 0.016, dashes: 9, material: person_ribbing}
          opening: {from: [0, -0.22, 0], to: [0, 0.03, 0], facing: front, width: 0.04, material: person_ribbing}
          rib_*: {from: [0, -0.19, 0.105], to: [0, 0.03, 0.105], facing: front, width: 0.009, dashes: 14, material: person_ribbing}
      yoke: {joint: spine, at: [-0.008, 0.31, 0], size: [0.106, 0.106, 0.168], material: person_cardigan}
      collar: {at: [0, -0.004, 0], turn: [0, -16, 0], size: [0.092, 0.03, 0.088], shape: [1, 1], ring: 0.026, material: person_scarf}
      blouse: {joint: neck, at: [0.012, 0.008, 0], turn: [0, -16, 0], size: [0.08, 0.045, 0.07], shape: [1, 1], taper: 0,
               facets: [16, 9], material: person_scarf}
      brooch: {joint: neck, at: [0.098, -0.036, 0], size: [0.008, 0.016, 0.014], facets: [10, 5], material: person_pins}
      placket: {at: [0.118, 0.25, 0], turn: [0, 5, 0], size: [0.011, 0.065, 0.02], bend: -12, facets: [6, 5]}
      button: {at: [0.135, 0.18, 0], size: [0.005, 0.012, 0.012], facets: [8, 5], row: {count: 3, step: [-0.004, 0.045, 0]}}
      hem_*:
        {at: [0, -0.045, -0.012], size: [0.13, 0.06, 0.11], shape: [0.4, 0.85], taper: 0.04, facets: [16, 9], material: person_ribbing,
         marks: {ribs: {from: [0, -0.02, -0.06], to: [0, -0.02, 0.11], facing: front, width: 0.006, dashes: 10, material: person_cardigan}}}

      neck: {size: [0.046, 0.08, 0.044]}
      head:
        facets: [28, 15]
        marks:
          rim_*: {size: 0.017, material: person_lines}
          white_*: {size: 0.012}
          lips: {from: [0, -0.045, -0.029], to: [0, -0.045, 0.029]}
          cheek_*: {size: 0.024, opacity: 0.8}
          eyebrow_*: {width: 0.0075}
          furrow: {from: [0, 0.066, -0.03], via: [0, 0.069, 0], to: [0, 0.066, 0.03], facing: front, width: 0.0022, taper: 0.8, material: person_lines}
          fold_*: {from: [0, -0.02, 0.02], via: [0, -0.032, 0.034], to: [0, -0.052, 0.04], facing: front, width: 0.0026, taper: 0.8, material: person_lines}
          bag_*: {from: [0, -0.007, 0.028], via: [0, -0.011, 0.042], to: [0, -0.005, 0.056], facing: front, width: 0.002, taper: 0.8, material: person_lines}
          crease_*: {from: [0.06, 0.013, 0.066], to: [0.048, 0.02, 0.08], facing: [1, 0, 1], width: 0.002, taper: 0.8, material: person_lines}
          wrinkle_*: {from: [0.06, 0.008, 0.066], to: [0.048, 0.002, 0.08], facing: [1, 0, 1], width: 0.002, taper: 0.8, material: person_lines}
      # A glazed bead over each painted eye.
      eye_*:
        joint: head
        at: [0.0865, 0.1205, 0.0345]
        turn: [-12, 0, 0]
        size: [0.021, 0.021, 0.021]
        facets: [14, 9]
        material: person_beads
        marks:
          iris: {at: [0, 0, -0.002], facing: front, size: 0.0115, material: human_iris, gloss: 0.9}
          pupil: {at: [0, 0, -0.002], facing: front, size: 0.0075, color: "#0b0808", gloss: 0.9}
          spark: {at: [0, 0.004, -0.005], facing: front, size: 0.0022, color: "#ffffff"}
          lash: {at: [0, 0.034, 0], facing: front, size: [0.04, 0.025], color: "#3a2820", gloss: 0.2}
          lid: {at: [0, 0.0365, 0], facing: front, size: [0.04, 0.025], color: "#d8a07c", gloss: 0.2}
      nose: {at: [0.108, 0.097, 0], size: [0.018, 0.019, 0.015], shape: [0.9, 0.9], taper: 0.3, facets: [10, 7]}
      jaw: {joint: jaw, at: [0.024, -0.012, 0], size: [0.038, 0.024, 0.032], material: person_skin}
      lens_*: {joint: head, at: [0.11, 0.119, 0.038], turn: [-10, 90, 0], size: [0.0255, 0.0014, 0.027], ring: 0.0014, facets: [18, 3], material: person_pins}
      bridge: {joint: head, at: [0.115, 0.124, 0], size: [0.0014, 0.0014, 0.013], facets: [4, 1], material: person_pins}
      temple_*: {joint: head, at: [0.056, 0.124, 0.082], turn: [20, 0, 0], size: [0.053, 0.0014, 0.0014], facets: [4, 1], material: person_pins}
      hair: {joint: head, at: [-0.024, 0.14, 0], turn: [0, 42, 0], size: [0.112, 0.088, 0.098], shape: [0.9, 0.9], facets: [16, 9], material: person_hair}
      nape: {joint: head, at: [-0.04, 0.104, 0], size: [0.068, 0.062, 0.086], facets: [12, 7], material: person_hair}
      wave_*:
        {joint: head, at: [0.026, 0.182, 0.046], turn: [-20, -18, 42], size: [0.062, 0.027, 0.062], facets: [14, 7], material: person_hair,
         marks: &combed {
           strand: {from: [0.04, 0, -0.05], via: [0.03, 0, 0.01], to: [-0.01, 0, 0.06], facing: top, width: 0.003, taper: 0.8,
                    material: person_brows, opacity: 0.5},
           wisp: {from: [0.015, 0, -0.05], via: [0.005, 0, 0], to: [-0.035, 0, 0.05], facing: top, width: 0.003, taper: 0.8,
                  material: person_brows, opacity: 0.5}}}
      earring_*: {joint: head, at: [0.004, 0.083, 0.092], size: [0.007, 0.007, 0.007], facets: [6, 3], material: person_pins}
      roll_*: {joint: head, at: [-0.022, 0.142, 0.08], turn: [-14, 28, 8], size: [0.056, 0.028, 0.026], facets: [10, 5], material: person_hair}
      bun: {joint: head, at: [-0.06, 0.238, 0], turn: [0, 28, 0], size: [0.054, 0.042, 0.054], facets: [10, 7], material: person_hair, marks: *combed}

      shoulder_*: {at: [0, -0.002, -0.01], size: [0.05, 0.054, 0.05], facets: [12, 7]}
      upper_arm_*:
        {size: [0.049, 0.165, 0.046], shape: [0.55, 1], taper: 0.04, facets: [12, 7],
         marks: &ribs {rib_*: {from: [0, -0.15, 0.018], to: [0, 0.15, 0.018], facing: front, through: true, width: 0.008, dashes: 20, material: person_ribbing},
                       cable: {from: [0, -0.15, 0], to: [0, 0.15, 0], facing: right, through: true, width: 0.014, dashes: 14, material: person_ribbing}}}
      forearm_*:
        {at: [0, -0.07, 0], size: [0.046, 0.12, 0.044], shape: [0.55, 1], facets: [12, 7],
         marks: *ribs}
      cuff_*: {at: [0, -0.03, 0], size: [0.037, 0.034, 0.035], shape: [0.4, 1], taper: -0.12, facets: [12, 7]}
      elbow_pin_*: {size: [0.011, 0.052, 0.011], facets: [8, 3]}
      hand_*: {size: [0.039, 0.052, 0.016], shape: [0.7, 0.65], facets: [12, 7]}
      finger_*: false
      index_*: {joint: fingers_*, at: [0.028, -0.03, -0.005], turn: [90, 20, -6], size: [0.0098, 0.041, 0.0095], shape: [0.6, 1],
                taper: -0.14, bend: 36, facets: [10, 7], material: person_skin}
      middle_*: {joint: fingers_*, at: [0.009, -0.034, -0.007], turn: [90, 23, -1], size: [0.0098, 0.045, 0.0095],
                 shape: [0.6, 1], taper: -0.14, bend: 42, facets: [10, 7], material: person_skin}
      third_*: {joint: fingers_*, at: [-0.01, -0.03, -0.008], turn: [90, 27, 3], size: [0.0095, 0.042, 0.009], shape: [0.6, 1],
                taper: -0.14, bend: 48, facets: [10, 7], material: person_skin}
      little_*: {joint: fingers_*, at: [-0.027, -0.021, -0.008], turn: [90, 30, 8], size: [0.0088, 0.035, 0.008], shape: [0.6, 1],
                 taper: -0.14, bend: 52, facets: [10, 7], material: person_skin}
      thumb_*: {shape: [0.6, 1], bend: -24, facets: [10, 7]}

      thigh_*: {size: [0.078, 0.235, 0.074], shape: [0.5, 1], facets: [16, 9]}
      knee_*: {size: [0.063, 0.064, 0.06], facets: [16, 9]}
      knee_pin_*: {size: [0.013, 0.064, 0.013], facets: [8, 3]}
      shin_*: {at: [-0.017, -0.16, 0], size: [0.058, 0.18, 0.056], shape: [0.35, 1], taper: -0.04, facets: [12, 7]}
      sock_*: {joint: knee_*, at: [-0.036, -0.335, 0], size: [0.042, 0.06, 0.04], shape: [0.6, 1], facets: [12, 7], material: person_wool}
      ankle_*: {at: [0, -0.005, 0], size: [0.042, 0.04, 0.039], shape: [1, 1], facets: [12, 7], material: person_wool}
      shoe_*: {size: [0.105, 0.03, 0.047], shape: [0.6, 0.85], facets: [16, 5]}
      pompom_*: {joint: ankle_*, at: [0.09, -0.004, 0], size: [0.02, 0.02, 0.02], facets: [8, 5], material: person_wool}

    controls:
      mouth_open: {jaw.pitch: -10, head.mouth.tall: 10}
      eyes_right:
        {eye_right.iris.z: 0.008, eye_right.pupil.z: 0.009, eye_right.spark.z: 0.008, eye_left.iris.z: 0.008, eye_left.pupil.z: 0.009, eye_left.spark.z: 0.008}
      eyes_up: {eye_*.iris.y: 0.007, eye_*.pupil.y: 0.008, eye_*.spark.y: 0.006}
      lids_down: {eye_*.lid.y: -0.013, eye_*.lash.y: -0.013}
      lids_slant: {eye_*.lid.turn: 18, eye_*.lash.turn: 18, eye_*.lid.z: 0.008, eye_*.lash.z: 0.008}
      relaxed: {fingers_*.roll: 20, thumb_*.roll: 12}
      blink: {eye_*.lid.y: -0.008, eye_*.lash.y: -0.008}
