# The door stays on the left of the screen, and no cut falls within half a second of a beat.
shots:
  - name: porch
    from: 0
    camera:
      at: [[1, [3.6, 0.8, 3.2]], [3.3, [4.2, 0.75, 3.1]], [5.4, [4.2, 0.75, 3.1]], [7.2, [4.3, 0.5, 2.75]]]
      target: [[1, [2.35, 0.76, 0]], [3.3, [3.02, 0.72, 0]], [5.4, [3.02, 0.72, 0]], [7.2, [3.05, 0.46, 0]]]
      fov: [[1, 37], [3.3, 42]]
  - name: second_thoughts
    from: 8
    camera: {at: [3.7, 0.55, 2.45], target: [3.88, 0.37, 0], fov: 27}
  - name: the_offer
    from: 10.2
    camera: {at: [5.5, 0.72, 0.85], target: [2.2, 0.47, -0.33], fov: 19}
  - name: the_wait
    from: 11.4
    camera:
      at: [[11.4, [2.7, 0.55, 1.9]], [14, [2.8, 0.55, 1.75]]]
      target: [3.85, 0.39, 0]
      fov: 26
  - name: approach
    from: 14.1
    camera:
      at: [[14.6, [4.0, 0.6, 2.6]], [19.6, [2.2, 0.8, 2.2]], [22, [1.9, 0.9, 2.0]]]
      target: [[14.6, [3.7, 0.38, 0]], [19.6, [1.65, 0.44, -0.1]], [22, [1.0, 0.44, -0.1]]]
      fov: 30
  - name: sill
    from: 21.9
    camera: {at: [2.5, 1.15, 1.15], target: [0.55, 0.42, -0.2], fov: 30}
  - name: over_the_shoulder
    from: 25.3
    camera: {at: [1.45, 0.62, 0.5], target: [-0.3, 0.33, -0.2], fov: 36}
  - name: half_in
    from: 28.6
    camera:
      at: [[28.6, [2.2, 1.05, 1.0]], [31.9, [2.6, 1.2, 1.2]]]
      target: [0.55, 0.38, -0.25]
      fov: 31
