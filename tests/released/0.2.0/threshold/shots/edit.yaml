# The door stays on the left of the screen, and the dog is in every frame.
camera: {aperture: 0.04, vignette: 0.45}

shots:
  # It holds still, so that the dog is seen to lose ground.
  - name: porch
    from: 0
    camera: {at: [5.6, 0.5, 3.2], target: [2.8, 0.62, -0.1], fov: 26, aperture: 0.022, focus: 4.2, exposure: 0.5}
  - name: wary
    from: halt - 0.35
    camera: {at: [2.5, 0.33, 1.7], target: [[halt - 0.35, [3.62, 0.34, 0]], [halt + 0.3, [3.8, 0.385, 0]]], fov: 23.5,
             focus: dog.skull, exposure: 0.6}
  - name: the_reach
    from: reach - 0.15
    camera: {at: [7, 0.36, 2.1], target: [2.9, 0.58, -0.05], fov: 19, focus: 4.4, aperture: 0.02, exposure: 0.5}
  # Square on to its back.
  - name: refusal
    from: down - 0.1
    camera: {at: [1.5, 0.56, -1.55], target: [4, 0.36, 0.04], fov: 18, exposure: 0.6}
  - name: hurt
    from: hurt + 0.1
    camera: {at: [8.5, -0.42, -0.5], target: [0.9, 1.04, 0.4], fov: 7.7, exposure: 0.1, focus: person.face, aperture: 0.014}
  - name: giving_way
    from: aside + 0.25
    camera:
      at: [6.8, 0.62, 1.75]
      target: [[open + 0.2, [2.2, 0.5, -0.3]], [back, [2.2, 0.42, -0.25]]]
      fov: [[open + 0.2, 22], [back, 20]]
      focus: 4.2
      aperture: 0.014
      exposure: 0.4
  - name: second_thoughts
    from: back - 0.1
    camera:
      at: [[back + 0.4, [3.65, 0.42, 1.8]], [round + 0.6, [3.0, 0.55, 1.8]]]
      target: [[back + 0.4, [4.1, 0.24, 0.08]], [round + 0.3, [3.98, 0.39, 0.05]]]
      fov: [[back + 0.4, 23], [round + 0.3, 27]]
      focus: dog.skull
      exposure: 0.3
  - name: the_offer
    from: soothe - 0.55
    camera: {at: [5.3, 0.62, 0.85], target: [1.05, 0.49, -0.66], fov: 11, focus: person.face, aperture: 0.03}
  - name: doubt
    from: doubt + 0.05
    camera: {at: [[doubt, [2.4, 0.55, 0.72]], [dare, [2.5, 0.55, 0.66]]], target: [3.62, 0.56, 0.04], fov: 20, focus: dog.skull}
  # The whole of the way that it has to come.
  - name: daring
    from: dare + 0.05
    camera: {at: [5.9, 0.36, 2.3], target: [3.05, 0.42, -0.15], fov: 19, focus: 3.6, aperture: 0.022, exposure: 0.4}
  # One take, which comes round to its face as it falters.
  - name: approach
    from: come - 0.15
    camera:
      at: [[come + 0.4, [3.05, 0.32, 1.8]], [falter - 0.3, [1.6, 0.27, 0.85]], [yield + 1.2, [1.05, 0.27, 0.5]]]
      target: [[come + 0.4, [3.72, 0.38, 0]], [falter - 0.3, [3.1, 0.33, -0.02]], [yield + 1.2, [2.5, 0.33, -0.02]]]
      fov: [[come + 0.4, 27], [falter - 0.3, 23], [yield + 1.2, 22]]
      focus: dog.skull
      exposure: [[come + 0.4, 0.35], [falter, 0]]
  - name: giving_ground
    from: yield + 1.2
    camera: {at: [3.1, 0.42, 2.5], target: [[yield + 1, [2.05, 0.44, -0.1]], [pass, [1.4, 0.44, -0.1]]], fov: 26,
             focus: person.face, aperture: 0.024, exposure: -0.1}
  # The rest is exposed for the room's lamps.
  - name: crossing
    from: pass - 0.1
    camera: {at: [-0.7, 0.13, 0.6], target: [[pass, [1.4, 0.33, -0.1]], [sniff + 0.6, [0.14, 0.3, -0.06]]], fov: 22,
             focus: dog.skull, aperture: 0.022, exposure: &indoors -1}
  - name: meeting
    from: flinch - 0.15
    camera: {at: [-0.55, 0.3, 1.6], target: [0.07, 0.45, -0.1], fov: 31, focus: dog.skull, aperture: 0.035, exposure: *indoors}
  - name: touching
    from: touch - 0.25
    camera: {at: [-0.62, 0.27, 0.8], target: [0.08, 0.25, -0.03], fov: 21, focus: dog.skull, aperture: 0.022, exposure: *indoors}
  - name: invitation
    from: touch + 0.75
    camera: {at: [1.45, 0.56, 0.3], target: [-0.6, 0.46, -0.1], fov: 27.5, focus: person.face, aperture: 0.02, exposure: *indoors}
  # One take, from its face to the whole dog across the sill.
  - name: choosing
    from: invite + 0.75
    camera:
      at: [[choose - 0.35, [-0.75, 0.3, 0.65]], [choose + 0.3, [-0.62, 0.28, 1.05]]]
      target: [[choose - 0.35, [0.16, 0.35, 0.05]], [choose + 0.3, [0.36, 0.25, 0.02]]]
      fov: [[choose - 0.35, 19], [choose + 0.3, 27]]
      focus: dog.skull
      aperture: 0.02
      exposure: *indoors
  - name: accepting
    from: accept
    camera: {at: [2.6, 0.66, 1.15], target: [0.3, 0.4, -0.07], fov: 22.5, focus: person.face, aperture: 0.02, exposure: -0.7}
  - name: together
    from: rest + 0.35
    camera:
      at: [[rest + 0.6, [-0.42, 0.3, 1.35]], [767f, [-0.8, 0.28, 1.45]]]
      target: [[rest + 0.6, [0.03, 0.42, -0.1]], [767f, [0.14, 0.4, -0.1]]]
      fov: 31
      focus: dog.skull
      aperture: 0.032
      exposure: *indoors
