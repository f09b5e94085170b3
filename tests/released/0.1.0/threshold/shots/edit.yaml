# The door stays on the left of the screen, and no cut falls within half a second of a beat.
camera: {aperture: 0.022, vignette: 0.3}

shots:
  # The two of them, and the distance between.
  - name: porch
    from: 0
    camera:
      at: [[1, [3.6, 0.8, 3.1]], [3.2, [4.25, 0.66, 2.75]]]
      target: [[1, [2.35, 0.76, 0]], [3.2, [3.0, 0.68, 0]]]
      fov: [[1, 38], [3.2, 43]]
  - name: refusal
    from: 95f
    camera: {at: [3.6, 0.46, 2.3], target: [4.02, 0.27, 0], fov: 24}
  - name: giving_way
    from: 5.0
    camera:
      at: [[5, [4.5, 0.8, 2.85]], [6.9, [4.5, 0.66, 2.75]]]
      target: [[5, [3.0, 0.66, 0]], [6.9, [3.0, 0.52, 0]]]
      fov: 41
  - name: second_thoughts
    from: 166f
    camera:
      at: [[7.7, [3.6, 0.42, 2.3]], [8.4, [3.6, 0.52, 2.45]]]
      target: [[7.7, [3.98, 0.26, 0]], [8.4, [3.92, 0.37, 0]]]
      fov: [[7.7, 23], [8.4, 26]]
  - name: the_offer
    from: 9.6
    camera: {at: [5.6, 0.7, 1.15], target: [2.3, 0.45, -0.28], fov: 20}
  # One take, from the long wait to the sill.
  - name: approach
    from: 11.4
    camera:
      at: [[11.4, [3.0, 0.52, 1.95]], [14.5, [3.3, 0.52, 2.1]], [17, [2.9, 0.55, 2.35]], [19.8, [1.75, 0.7, 2.15]],
           [21.2, [1.9, 0.88, 1.85]], [23.2, [2.3, 1.05, 1.2]]]
      target: [[11.4, [3.85, 0.39, 0]], [14.5, [3.78, 0.39, 0]], [17, [2.95, 0.38, 0]], [18.6, [2.13, 0.41, -0.1]], [19.8, [1.68, 0.43, -0.15]],
               [21.2, [1.2, 0.43, -0.15]], [23.2, [0.55, 0.38, -0.2]]]
      fov: [[14.5, 26], [17, 29], [18.6, 33], [19.8, 33], [23.2, 34]]
      exposure: [[16, 0], [19.5, -0.45], [23, -0.3]]
  - name: over_the_shoulder
    from: 25.4
    camera:
      at: [[25.4, [1.4, 0.58, 0.45]], [28.2, [1.25, 0.56, 0.42]]]
      target: [-0.3, 0.31, -0.13]
      fov: 32
      focus: 1.3
      aperture: 0.012
      exposure: -0.15
  - name: settling
    from: 28.2
    camera: {at: [-1.25, 0.3, 0.36], target: [0.3, 0.27, -0.02], fov: 26, focus: 1.35, aperture: 0.014, exposure: -0.1}
  - name: half_in
    from: 29.7
    camera:
      at: [[29.7, [2.1, 0.8, 0.95]], [31.9, [2.4, 0.9, 1.1]]]
      target: [0.55, 0.42, -0.25]
      fov: 32
