# The door stays on the left of the screen, and no cut falls within half a second of a beat.
shots:
  - name: porch
    from: 0
    camera:
      at: [[1, [3.6, 0.8, 3.2]], [3.3, [4.15, 0.75, 3.05]], [5.4, [4.15, 0.75, 3.05]], [7.2, [4.25, 0.62, 2.8]]]
      target: [[1, [2.35, 0.76, 0]], [3.3, [2.85, 0.72, 0]], [5.4, [2.85, 0.72, 0]], [7.2, [2.92, 0.5, 0]]]
      fov: [[1, 37], [3.3, 41]]
  - name: second_thoughts
    from: 8.3
    camera: {at: [3.85, 0.55, 2.4], target: [3.85, 0.38, 0], fov: 28}
  - name: the_offer
    from: 10.3
    camera: {at: [6.0, 0.8, 1.75], target: [2.6, 0.46, -0.2], fov: 23}
  - name: approach
    from: 13.2
    camera:
      at: [[14.6, [4.1, 0.6, 2.7]], [22.4, [2.3, 0.7, 2.0]]]
      target: [[14.6, [3.65, 0.4, 0]], [22.4, [0.95, 0.48, -0.1]]]
      fov: 30
  - name: sill
    from: 22.2
    camera: {at: [2.5, 1.15, 1.25], target: [0.55, 0.42, -0.2], fov: 30}
  - name: over_the_shoulder
    from: 25.3
    camera: {at: [1.6, 0.62, 0.55], target: [-0.3, 0.33, -0.22], fov: 36}
  - name: half_in
    from: 28.7
    camera:
      at: [[28.7, [2.5, 1.15, 1.2]], [31.9, [2.9, 1.25, 1.4]]]
      target: [0.55, 0.42, -0.25]
      fov: 30
