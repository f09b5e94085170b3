# The door stays on the left of the screen, and the dog is in every frame.
camera: {aperture: 0.03, vignette: 0.4}

shots:
  - name: porch
    from: 0
    camera: {at: [[0, [5.1, 0.62, 2.1]], [call + 0.8, [5.3, 0.6, 2.1]]], target: [2.3, 0.66, -0.1], fov: 29, aperture: 0.014, exposure: 0.5}
  - name: wary
    from: call + 0.8
    camera: {at: [2.2, 0.42, 0.8], target: {follow: dog.withers, offset: [-0.1, -0.02, 0], lag: 0.3}, fov: 22, focus: dog.skull, exposure: 0.8}
  - name: the_reach
    from: reach - 0.42
    camera: {at: [4.7, 0.45, 2.3], target: [3.05, 0.6, 0], fov: 38, aperture: 0.016, exposure: 0.5}
  # Square on to its back.
  - name: refusal
    from: down - 0.2
    camera: {at: [0.85, 0.6, -1.85], target: [4, 0.38, 0.04], fov: 14, exposure: 0.4}
  - name: hurt
    from: hurt
    camera: {at: [5.34, 0.03, -0.26], target: [0.9, 1.1, 0.02], fov: 10, exposure: -0.2, focus: person.face, aperture: 0.016}
  - name: giving_way
    from: aside + 0.2
    camera: {at: [5.95, 0.56, 1.65], target: [2.2, 0.5, -0.46], fov: 27, aperture: 0.01, focus: 3.5, exposure: 0.4}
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
    camera: {at: [5.3, 0.62, 0.85], target: [1.05, 0.49, -0.66], fov: 11, focus: person.face, aperture: 0.022}
  - name: doubt
    from: doubt + 0.05
    camera: {at: [[doubt, [2.4, 0.55, 0.72]], [dare, [2.5, 0.55, 0.66]]], target: [3.62, 0.56, 0.04], fov: 20, focus: dog.skull}
  # The whole of the way that it has to come.
  - name: daring
    from: dare + 0.05
    camera: {at: [4.9, 0.62, 2.5], target: [2.95, 0.42, -0.1], fov: 32, focus: dog.skull, aperture: 0.012, exposure: 0.4}
  # One take, which backs ahead of it as it falters, and then finds her hand.
  - name: approach
    from: come - 0.15
    camera:
      at: [[come, [3.15, 0.32, 1.8]], [falter + 0.9, [1.7, 0.3, 1.3]], [pass - 0.6, [1.85, 0.5, 2.25]]]
      target: [[come, [3.82, 0.38, 0]], [falter + 0.9, [2.75, 0.31, 0]], [falter + 2, [2.2, 0.36, -0.05]], [pass - 0.6, [1.7, 0.41, -0.15]]]
      fov: [[falter + 0.9, 26], [pass - 0.6, 29]]
      focus: dog.skull
      aperture: 0.022
      exposure: [[come, 0.35], [pass - 0.6, -0.4]]
  # The rest is seen from the room, and exposed for its lamps.
  - name: crossing
    from: pass - 0.6
    camera: {at: [-0.6, 0.36, 0.5], target: [0.6, 0.38, -0.12], fov: 37, focus: dog.skull, aperture: 0.014, exposure: &indoors -1.15}
  - name: meeting
    from: sniff + 0.1
    camera:
      at: [[sniff + 0.3, [-0.8, 0.42, -0.3]], [fold + 0.1, [-0.98, 0.63, -0.3]], [touch, [-1.15, 0.68, -0.3]]]
      target: [[flinch, [0.3, 0.41, -0.15]], [fold + 0.6, [0.3, 0.37, -0.15]]]
      fov: 33
      focus: dog.skull
      aperture: 0.012
      exposure: *indoors
  - name: half_in
    from: touch - 0.25
    camera: {at: [0.6, 1.95, 0.4], target: [0.56, 0.1, -0.14], fov: 38, aperture: 0.014, exposure: -0.6}
  - name: looking_in
    from: invite - 0.2
    camera: {at: [-0.9, 0.28, -0.36], target: {follow: dog.skull, offset: [0, -0.02, 0.07], lag: 0.15}, fov: 16, focus: dog.skull, aperture: 0.02, exposure: *indoors}
  - name: the_bed
    from: invite + 0.85
    camera: {at: [1.0, 0.56, 0.45], target: [-1.7, 0.3, -0.62], fov: 19, aperture: 0.005, exposure: 0}
  # One take, from its choice to the end.
  - name: together
    from: choose + 0.15
    camera:
      at: [[rest - 0.6, [-1.05, 0.42, -0.34]], [767f, [-0.85, 0.32, -0.36]]]
      target: [[rest - 0.6, [0.3, 0.365, -0.13]], [767f, [0.3, 0.36, -0.17]]]
      fov: 33
      focus: [[rest - 0.6, 1.5], [767f, 1.28]]
      aperture: 0.009
      exposure: *indoors
