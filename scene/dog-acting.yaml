# What the dog does. Run `dowel bake` after changing anything that moves its body or its steps.
actors:
  dog:
    rig: dog
    scale: 1.4
    pivot: [0, 0.3, 0] # its middle
    at: [0, 0.42, 0]
    keys:
      x: {csv: path.csv, frame: frame, value: dog_x_m}
      yaw: [[3.47, 180], [4.05, 335], [8.1, 335], [10.1, 180]]
      walk: [[0.95, 0], [1.15, 1], [2.4, 1], [2.6, 0], [14.65, 0], [14.9, 1], [22.7, 1], [23, 0]]
      walk.phase: [[0, 0.2, hold], [12, 0.77]]
      crouch: [[0.9, 0], [1.2, 1], [2.35, 1], [2.8, 0.3], [3.4, 0.3], [3.7, 0.8], [4.1, 0.8], [4.8, 0],
               [7.72, 0], [8.1, 0.5], [10, 0.5], [10.6, 0.1], [14.4, 0.1], [14.8, 0], [22.7, 0], [23.1, 0.4], [23.74, 0.4], [24.5, 0]]
      lie: [[4.1, 0], [4.8, 1], [7.72, 1], [8.1, 0], [23.7, 0], [24.45, 1]]

      head_down: [[0.85, 0], [1.3, 0.6], [2.25, 0.6], [2.65, 0.15], [3.4, 0.15], [3.7, 0.4], [4.3, 0.3], [5, 0],
                  [10.1, 0], [13.9, 0.1], [14.8, 1], [22.8, 1], [23.7, 0.8], [24.5, 0.55], [26.3, 0.55], [26.9, 0.15], [28, 0.15], [29.5, 0]]
      chin_on_paws: [[4.4, 0], [5.1, 1], [7.3, 1], [7.65, 0.2], [10, 0], [28, 0], [29.5, 0.9]]
      look_left: [[3.35, 0], [3.66, 0.9], [4.15, 0], [26.3, 0], [27, -0.35], [28, -0.35], [29.5, 0]]
      look_behind: [[7.33, 0], [7.67, 1], [8.1, 1], [10.1, 0]]
      ears_back: [[0.9, 0], [1.2, 0.8], [2.3, 0.8], [2.7, 0.3], [3.4, 0.3], [3.6, 1], [7.3, 0.6], [7.7, 0], [14, 0], [15, 0.4], [24, 0.3], [26.4, 0]]
      tail_down: [[0.9, 0.3], [1.3, 1], [4.1, 1], [4.7, 0], [7.72, 0], [8.1, 0.9], [14, 0.5], [23.7, 0.3], [24.4, 0]]
      tail_laid: [[4.1, 0], [4.7, 1], [7.72, 1], [8.1, 0], [23.7, 0], [24.4, 1]]

    steps:
      front_left:
        - {lift: 83f, land: 86f, under: 87.5f}
        - {lift: 89f, land: 92f, under: 93.5f}
        - {lift: 95f, land: 98f, shift: [0.147, 0, 0]}
        - {lift: 199f, land: 203f, under: 208f}
        - {lift: 215f, land: 219f, under: 225f}
        - {lift: 231f, land: 235f, under: 243f}
        - {lift: 23.4, land: 23.68, under: 24, shift: [0.147, 0, 0]}
      front_right:
        - {lift: 86f, land: 89f, under: 90.5f}
        - {lift: 92f, land: 95f, under: 96.5f}
        - {lift: 98f, land: 101f, shift: [0.147, 0, 0]}
        - {lift: 195f, land: 199f, under: 206f}
        - {lift: 207f, land: 211f, under: 217f}
        - {lift: 223f, land: 227f, under: 232f}
        - {lift: 239f, land: 243f}
        - {lift: 23.68, land: 23.92, under: 24, shift: [0.147, 0, 0]}
      hind_left:
        - {lift: 86f, land: 89f, under: 90.5f}
        - {lift: 92f, land: 95f, under: 96.5f}
        - {lift: 98f, land: 101f}
        - {lift: 203f, land: 207f, under: 213f}
        - {lift: 219f, land: 223f, under: 228f}
        - {lift: 235f, land: 239f, under: 243f}
        - {lift: 23.0, land: 23.25, under: 24}
      hind_right:
        - {lift: 83f, land: 86f, under: 87.5f}
        - {lift: 89f, land: 92f, under: 93.5f}
        - {lift: 95f, land: 98f}
        - {lift: 199f, land: 203f, under: 208f}
        - {lift: 211f, land: 215f, under: 221f}
        - {lift: 227f, land: 231f, under: 236f}
        - {lift: 243f, land: 247f}
        - {lift: 23.3, land: 23.55, under: 24}
