# The stray: the built-in dog's 31 joints under a rounder carving, with a face that acts and the
# broken rope that it was tied by.
materials:
  dog_coat: {color: "#ecdcb9", wear: 0.5, gouge: 0.016, bevel: 0.004, gloss: 0.3, under: "#a8743f"}
  dog_dark: {color: "#28201e", wear: 0.3, gouge: 0.014, gloss: 0.4, under: "#8a5c33"}
  dog_face: {kind: paint, color: "#ecdcb9", wear: 0.25, gouge: 0.011, bevel: 0.01, gloss: 0.3}
  dog_nose: {kind: paint, color: "#181313", wear: 0, gloss: 0.8}
  dog_eyes: {kind: paint, color: "#f6eedc", grain: 0, gloss: 0.9, bevel: 0.02}
  dog_tongue: {kind: felt, color: "#d8606a", grain: 0.4}
  dog_patch: {color: "#a4632c"}
  dog_rope: {kind: cord, color: "#8a6a3e", grain: 1.6}

rigs:
  stray:
    extends: dog
    joints:
      neck: {offset: [0.188, 0.022, 0]}
      nape: {offset: [0.04, 0.056, 0]}
      head:
        offset: [0.04, 0.056, 0]
        anchors: {profile: [0.04, 0.056, 0], three_quarter: [0.034, 0.061, 0], rear: [0.026, 0.066, 0]}
      ear_*: {offset: [0.004, 0.064, 0.052]}
      ear_tip_*: {offset: [-0.004, -0.046, 0.027]}
      shoulder_*: {offset: [0.165, 0.005, 0.077]}
      hip_*: {offset: [-0.14, -0.005, 0.069]}
      saddle: {offset: [-0.008, 0.081, 0]}
      flap_*: {offset: [0, -0.02, 0.073]}

    points:
      withers: {at: [0.11, 0.086, 0]}
      skull: {at: [0.03, 0.016, 0]}
      head_top: {at: [0.03, 0.083, 0]}
      nose: {at: [0.168, 0.006, 0]}
      chin: {joint: head, at: [0.1, -0.048, 0]}

    parts:
      chest: {at: [0.102, -0.008, 0], size: [0.12, 0.094, 0.066], shape: [0.75, 0.7], facets: [14, 7]}
      hind:
        {at: [-0.098, 0.004, 0], size: [0.118, 0.074, 0.063], shape: [0.7, 0.7], facets: [14, 7],
         marks: {patch: {at: [-0.04, 0.06, 0], size: [0.058, 0.05]}}}
      belly: {at: [0, 0, 0], size: [0.075, 0.075, 0.061], shape: [0.7, 0.8], facets: [12, 5]}
      waist_pin: {at: [0, 0.02, 0], facets: [8, 3]}
      saddle: {at: [0, -0.024, 0], size: [0.03, 0.048, 0.073]}
      neck: {at: [0.02, 0.028, 0], turn: [0, -35.5, 0], size: [0.052, 0.07, 0.05], shape: [0.6, 1], facets: [10, 5]}
      neck_ball: false
      neck_pin: {size: [0.007, 0.06, 0.007], facets: [8, 3]}
      nape: {at: [0.015, 0.021, 0], turn: [0, -35.5, 0], size: [0.043, 0.064, 0.04], shape: [0.6, 1], facets: [10, 5]}
      nape_ball: false
      collar: {at: [0.009, 0.013, 0], turn: [0, -28, 0], size: [0.053, 0.007, 0.052], shape: [1, 1], ring: 0.007, facets: [16, 5], material: dog_rope}
      knot: {joint: nape, at: [0.03, -0.004, -0.048], size: [0.015, 0.016, 0.014], facets: [8, 5], material: dog_rope}
      rope: {joint: nape, at: [0.052, -0.016, -0.048], turn: [0, 64, -6], size: [0.007, 0.024, 0.007], shape: [0.3, 1], facets: [8, 3], material: dog_rope}
      fray:
        {joint: nape, at: [0.079, -0.032, -0.043], turn: [0, 55, -6], size: [0.0028, 0.014, 0.0028], facets: [4, 3], material: dog_rope,
         scatter: {count: 6, within: 0.005, spin: 25, lean: 28}}

      skull:
        at: [0.03, 0.016, 0]
        size: [0.074, 0.067, 0.071]
        shape: [0.82, 0.82]
        facets: [18, 11]
        material: dog_face
        marks:
          eye_*: false
          glint_*: false
          brow_*: false
          patch: {at: [0.05, 0.02, -0.05], facing: [1, 0, -1], size: [0.036, 0.04], ragged: 0.2, material: dog_patch}
          socket_*: {at: [0.0615, 0.018, 0.0445], facing: &aslant [1, 0.1, 0.66], size: 0.034, soft: 0.5, opacity: 0.55, color: "#7a4a24"}
          rim_*: {at: [0.0615, 0.018, 0.0445], facing: *aslant, size: 0.022, color: "#2a1a10", gloss: 0.2}
          shut_*: {from: [0.069, 0.02, 0.025], via: [0.0615, 0.009, 0.0445], to: [0.048, 0.021, 0.062], facing: *aslant,
                   width: 0.0065, taper: 0.6, color: "#2a1a10", gloss: 0.2, hidden: true}
          eyebrow_*: {from: [0.064, 0.049, 0.028], via: [0.056, 0.052, 0.039], to: [0.047, 0.047, 0.052], facing: *aslant,
                      width: 0.007, taper: 0.5, color: "#3d2414", gloss: 0.2}
      # A glazed bead, with the lid painted over the iris.
      eye_*:
        joint: head
        at: [0.075, 0.031, 0.0338]
        turn: [-33, 6, 0]
        size: [0.027, 0.027, 0.027]
        facets: [16, 11]
        material: dog_eyes
        marks:
          iris: {at: [0, 0, -0.0055], facing: front, size: 0.017, color: "#6a3410", gloss: 0.9}
          pupil: {at: [0, 0.0005, -0.0068], facing: front, size: 0.0125, color: "#0b0808", gloss: 0.9}
          spark: {at: [0, 0.006, -0.008], facing: front, size: 0.003, color: "#ffffff"}
          lash: {at: [0, 0.0495, 0], facing: front, size: [0.05, 0.033], color: "#2a1a10", gloss: 0.2}
          lid: {at: [0, 0.053, 0], facing: front, size: [0.05, 0.033], color: "#a8763e", gloss: 0.2}
      muzzle:
        at: [0.112, -0.011, 0]
        size: [0.03, 0.05, 0.038]
        shape: [0.6, 0.8]
        facets: [14, 7]
        material: dog_face
        marks:
          mouth: false
          lip: {frame: joint, from: [0.094, -0.021, 0], via: [0.118, -0.0235, 0], to: [0.165, -0.024, 0], facing: right, through: true,
                width: 0.0036, taper: 0.3, color: "#84231b"}
          cleft: {frame: joint, from: [0.16, -0.005, 0], to: [0.16, -0.024, 0], facing: front, width: 0.0028, color: "#84231b"}
          whisker_*: {frame: joint, from: [0.126, -0.009, 0.03], to: [0.148, -0.012, 0.03], facing: right, dashes: 3, width: 0.003, material: dog_patch}
      chin: {joint: head, at: [0.1, -0.034, 0], size: [0.046, 0.014, 0.026], shape: [0.8, 0.8], facets: [10, 5], material: dog_face}
      open_chin: {joint: head, at: [0.096, -0.05, 0], turn: [0, -22, 0], size: [0.046, 0.012, 0.026], shape: [0.8, 0.8],
                  facets: [10, 5], material: dog_face, hidden: true}
      throat: {joint: head, at: [0.09, -0.038, 0], size: [0.032, 0.013, 0.023], facets: [10, 5], material: dog_dark, hidden: true}
      tongue: {joint: head, at: [0.126, -0.052, 0], turn: [0, -118, 0], size: [0.0055, 0.03, 0.014], shape: [0.85, 1], bend: 50,
               facets: [8, 7], material: dog_tongue, hidden: true}
      nose: {at: [0.156, 0.006, 0], size: [0.015, 0.015, 0.021], shape: [0.8, 0.8], taper: -0.2, material: dog_nose}
      ear_*: {at: [-0.002, -0.02, 0.015], turn: [0, -5, -30], size: [0.028, 0.037, 0.009], shape: [0.8, 0.6], facets: [10, 5]}
      ear_tip_*: {at: [0, -0.024, 0.001], size: [0.033, 0.04, 0.008], shape: [0.9, 0.6], facets: [10, 7]}
      cord_1: {facets: [5, 3]}
      cord_2: {facets: [5, 3]}
      cord_3: {facets: [5, 3]}
      cord_4: {facets: [5, 3]}
      cord_5: {facets: [5, 3]}
      ear_pin_*: {at: [0, 0.002, 0.009], facets: [8, 3]}

      # A foreleg is a straight post under a narrow blade. A hind leg is a ham over a thin shank.
      upper_front_*: {at: [-0.022, -0.045, -0.01], size: [0.036, 0.083, 0.023], shape: [0.7, 0.5], taper: [-0.2, -0.1], facets: [8, 7]}
      lower_front_*:
        {at: [0.014, -0.078, 0.004], size: [0.029, 0.104, 0.023], shape: [0.5, 0.8], taper: [-0.06, 0.08], facets: [10, 5],
         marks: &mud {mud: {at: [0, -0.1, 0], facing: right, through: true, size: [0.12, 0.09], soft: 0.5, ragged: 0.4, opacity: 0.6, color: "#6a4a2c"}}}
      upper_hind_*:
        {at: [-0.014, -0.04, -0.003], size: [0.06, 0.098, 0.023], shape: [0.9, 0.55], taper: [-0.36, -0.2], facets: [10, 9],
         marks: {patch: {at: [-0.012, 0.02, 0], size: [0.034, 0.042]}}}
      lower_hind_*: {size: [0.025, 0.094, 0.02], shape: [0.5, 0.8], taper: [-0.15, 0.08], facets: [10, 5], marks: *mud}
      paw_front_*: &paw
        {at: [0.015, -0.005, 0.002], size: [0.041, 0.023, 0.032], shape: [0.7, 0.9], taper: 0.1, facets: [12, 7],
         marks: {toe_*: {from: [0.018, 0, 0.01], to: [0.046, 0, 0.012], facing: top, width: 0.0025, color: "#8a6a4a"}}}
      paw_hind_*: *paw
      shoulder_pin_*: {at: [0, 0, 0.004], facets: [8, 3]}
      elbow_pin_*: {at: [0, -0.002, 0.002], facets: [8, 3]}
      wrist_pin_*: {size: [0.0045, 0.032, 0.0045], facets: [8, 3]}
      hip_pin_*: {at: [0, 0, 0.011], facets: [8, 3]}
      hock_pin_*: {at: [0, -0.002, -0.001], facets: [8, 3]}
      ankle_pin_*: {size: [0.0045, 0.032, 0.0045], facets: [8, 3]}

    controls:
      head_down: {neck.pitch: -86, nape.pitch: -14, head.pitch: 87}
      eyes_right:
        {eye_right.iris.z: 0.011, eye_right.pupil.z: 0.012, eye_right.spark.z: 0.01, eye_left.iris.z: 0.011, eye_left.pupil.z: 0.012, eye_left.spark.z: 0.01}
      eyes_up: {eye_*.iris.y: 0.007, eye_*.pupil.y: 0.008, eye_*.spark.y: 0.004, lids_down: -0.15}
      lids_down: {eye_*.lid.y: -0.02, eye_*.lash.y: -0.02}
      blink: {eye_*.lid.y: -0.026, eye_*.lash.y: -0.026, eye_*.hidden: 0.7, skull.rim_*.hidden: 0.7, skull.shut_*.shown: 0.7}
      worry: {skull.eyebrow_*.turn: 32, skull.eyebrow_*.y: 0.002, skull.eyebrow_*.bend: -0.005, eye_*.lid.turn: 16, eye_*.lash.turn: 16,
              eye_*.lid.z: 0.01, eye_*.lash.z: 0.01, lids_down: 0.15, smile: -0.75}
      fright: {lids_down: -0.3, skull.eyebrow_*.y: 0.003, eye_*.iris.wide: -0.24, eye_*.iris.tall: -0.24, eye_*.pupil.wide: -0.33, eye_*.pupil.tall: -0.33}
      wonder: {lids_down: -0.1, skull.eyebrow_*.y: 0.004, skull.eyebrow_*.turn: 10, eye_*.pupil.wide: 0.18, eye_*.pupil.tall: 0.18,
               eye_*.spark.wide: 0.4, eye_*.spark.tall: 0.4}
      pant: {chin.hidden: 1, open_chin.shown: 1, throat.shown: 1, tongue.shown: 1, muzzle.lip.hidden: 1}
      smile: {muzzle.lip.bend: -0.005, muzzle.lip.turn: -18, muzzle.lip.y: 0.007}

    poses:
      afraid: {worry: 1, fright: 1, ears_back: 1}
      torn: {worry: 1.3, ears_back: 0.7}
      curious: {worry: 0.6, wonder: 0.6, ears_out: 0.85}
      brave: {worry: 0.75, ears_out: 0.55}
      content: {smile: 0.9, ears_back: 0.2}
      delighted: {wonder: 1, smile: 1, ears_out: 1}
      lie: {y: -0.19}
      chin_on_paws: {neck.pitch: -52, nape.pitch: -10, head.pitch: 56}
      # The shoulders go a quarter of the way round, and the head goes low on the dog's right.
      look_behind: {flap_right.roll: -9, waist.yaw: -15, saddle.yaw: 7, neck.yaw: -48, neck.pitch: 2, nape.yaw: -42, head.yaw: -34}
      curl_right: {waist.yaw: -12, saddle.yaw: 7}
      recoil: {neck.yaw: 30, neck.pitch: 9, nape.yaw: 8, nape.pitch: 4, head.pitch: -28, head.yaw: 26}

    gaits:
      walk: {roll: [0, 20]}
    waves:
      sway: {joints: [waist, neck], axis: yaw, degrees: 3, gait: walk, lag: 160}
      tremble: {joints: [ear_*, ear_tip_*], axis: roll, degrees: 2, rate: 7}
    blink: blink
