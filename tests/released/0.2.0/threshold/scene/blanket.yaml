# The blanket from the dog's bed. When it will not come to the bed, she brings this to it.
rigs:
  blanket:
    joints:
      middle: {}
      flap_*: {parent: middle, offset: [0, 0, 0.06]}
      hem_*: {parent: flap_*, offset: [0, 0, 0.11]}
    parts:
      middle:
        size: [0.19, 0.013, 0.072]
        shape: [0.9, 0.35]
        facets: [16, 7]
        material: plaid
        marks: &check
          warp: {from: [-0.2, 0, 0], to: [0.2, 0, 0], facing: top, width: 0.03, material: fleece, opacity: 0.3}
          weft: {from: [-0.11, 0, -0.08], to: [-0.11, 0, 0.08], facing: top, width: 0.04, material: fleece, opacity: 0.5}
          next_weft: {from: [0.11, 0, -0.08], to: [0.11, 0, 0.08], facing: top, width: 0.04, material: fleece, opacity: 0.5}
      flap_*: &panel {joint: flap_*, at: [0, 0, 0.055], size: [0.19, 0.013, 0.07], shape: [0.9, 0.35], facets: [16, 7], material: plaid, marks: *check}
      hem_*: {<<: *panel, joint: hem_*}
    controls:
      drape: {flap_*.roll: 42, hem_*.roll: 34}
    waves:
      flutter: {joints: [flap_*, hem_*], axis: roll, degrees: 12, rate: 2.5, lag: 80}

actors:
  blanket:
    rig: blanket
    pivot: [-0.19, 0, 0] # the edge that she holds
    # She fetches it during the cut.
    keys:
      x: [[0, -1.41, hold], [accept, -0.1], [accept + 0.5, 0.19], [rest + 0.1, 0.42]]
      y: [[0, 0.242, hold], [accept, 0.482], [accept + 0.3, 0.462], [accept + 0.5, 0.408], [rest + 0.1, 0.294]]
      z: [[0, 0.3, hold], [accept, 0]]
      pitch: [[0, 0, hold], [accept, -22], [accept + 0.5, 2], [rest + 0.1, 3]]
      drape: [[0, 0.25, hold], [accept, 0.7], [accept + 0.65, 0.35], [rest + 0.25, 1]]
      flutter: [[0, 0, hold], [accept, 1], [accept + 0.6, 1], [rest, 0]]
