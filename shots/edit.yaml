# The door stays on the left of the screen, and no cut falls within half a second of a beat.
shots:
  - name: porch
    from: 0
    camera: {at: [4.0, 0.85, 3.3], target: [2.75, 0.72, 0], fov: 40}
  - name: second_thoughts
    from: 8.5
    camera: {at: [3.9, 0.55, 2.3], target: [3.85, 0.4, 0], fov: 30}
  - name: the_offer
    from: 10.3
    camera: {at: [5.7, 0.8, 1.35], target: [2.4, 0.5, -0.3], fov: 26}
  - name: approach
    from: 13.6
    camera:
      at: [[14.7, [4.1, 0.6, 2.7]], [22.8, [2.4, 0.7, 2.1]]]
      target: [[14.7, [3.6, 0.42, 0]], [22.8, [0.85, 0.5, -0.1]]]
      fov: 32
  - name: threshold
    from: 25.2
    camera: {at: [2.3, 0.85, 0.75], target: [0.2, 0.42, -0.32], fov: 34}
