# What the dog does. In each choice the eyes go first, then the head, and then the body.
actors:
  dog:
    rig: stray
    scale: 1.4
    pivot: [0, 0.3, 0] # its middle
    at: [0, 0.42, 0]
    blinks: false
    keys:
      # The body.
      x: {csv: path.csv, frame: frame, value: dog_x_m}
      yaw: [[reach + 0.13, 180], [reach + 0.26, 207], [reach + 0.58, 308], [reach + 0.71, 335], [round, 335], [round + 2, 180]]
      pitch: [[call, 0], [call + 0.35, -3], [halt, -3], [halt + 0.5, 0], [down, 0], [down + 0.3, -4], [down + 0.65, 0], [round - 0.38, 0],
              [round - 0.2, 5], [round + 0.05, 0]]
      walk: [[call, 0], [call + 0.2, 1], [halt + 0.1, 1], [halt + 0.3, 0], [come + 0.15, 0], [come + 0.4, 1], [sniff + 0.45, 1], [sniff + 0.75, 0]]
      walk.phase: [[0, 0.2, hold], [doubt + 0.5, 0.77]]
      crouch: [[call, 0.15], [call + 0.27, 1], [halt + 0.05, 1], [halt + 0.5, 0.3], [reach, 0.3], [reach + 0.26, 0.75], [down, 0.75],
               [down + 0.65, 0], [round - 0.38, 0], [round, 0.45], [soothe - 0.6, 0.4], [soothe, 0.08], [doubt, 0.08], [doubt + 0.4, 0.3],
               [dare - 0.5, 0.3], [dare, 0.05], [come, 0.05], [come + 1, 0.5], [falter - 0.2, 0.5], [falter + 0.3, 0.85], [falter + 1, 0.85],
               [falter + 1.8, 0.3], [sniff - 0.5, 0.2], [sniff + 0.3, 0], [flinch, 0.05], [flinch + 0.15, 0.3], [fold - 0.1, 0.05], [fold + 0.68, 0]]
      lie: [[down, 0], [down + 0.65, 1], [round - 0.38, 1], [round, 0], [fold, 0], [fold + 0.16, 0.15], [fold + 0.5, 0.82], [fold + 0.68, 1],
            [choose - 0.7, 1], [choose - 0.3, 0.92], [choose + 0.9, 0.92], [choose + 1.25, 1]]
      curl_right: [[down - 0.4, 0], [down, 1], [round, 1], [round + 2, 0]]

      # The eyes.
      eyes_right: [[reach - 0.15, 0], [reach - 0.03, -1], [down, 0], [open + 0.3, 0], [open + 0.45, 1], [back + 0.2, 1], [back + 0.45, 0], [doubt, 0],
                   [doubt + 0.12, -1], [doubt + 0.6, -0.3], [dare - 0.75, -0.3], [dare - 0.62, 1], [dare - 0.15, 0.15], [falter - 0.1, 0.2],
                   [falter, -0.7], [falter + 0.8, -0.5], [falter + 0.95, 0.7], [falter + 1.6, 0.2], [sniff, 0], [flinch, 0], [flinch + 0.1, 0.8],
                   [touch, 0], [invite - 0.15, 0], [invite, -0.8], [invite + 0.7, -0.2], [choose + 0.1, -0.2], [choose + 0.25, -1],
                   [choose + 0.7, -0.6], [choose + 0.9, 0.3], [rest, 0.2]]
      eyes_up: [[0, 0.5], [call + 0.4, 0.9], [halt + 0.4, 0.5], [reach, 0.5], [down + 0.6, -0.2], [open + 0.3, -0.2], [open + 0.45, 0.3],
                [soothe, 0.1], [come, 0.1], [come + 0.6, 0.45], [sniff - 0.3, 0.45], [sniff, -0.4], [flinch - 0.1, -0.4], [flinch, 0.9], [touch, 0.6],
                [invite + 0.5, 0], [choose + 0.9, 0], [choose + 1.2, 0.9], [rest + 0.6, 0.3]]
      blink: [[halt + 0.4, 0], [halt + 0.48, 1], [halt + 0.6, 0], [aside - 0.2, 0], [aside + 0.2, 1], [open + 0.1, 1], [open + 0.25, 0],
              [round + 0.6, 0], [round + 0.68, 1], [round + 0.8, 0], [dare - 0.05, 0], [dare + 0.03, 1], [dare + 0.15, 0], [falter + 1.2, 0],
              [falter + 1.28, 1], [falter + 1.4, 0], [flinch + 0.02, 0], [flinch + 0.1, 1], [flinch + 0.58, 1], [flinch + 0.7, 0], [touch + 0.25, 0],
              [touch + 0.38, 1], [touch + 0.8, 1], [touch + 0.95, 0], [rest + 1, 0], [rest + 1.15, 1]]
      lids_down: [[sniff - 0.1, 0], [sniff + 0.15, 0.55], [flinch - 0.2, 0.55], [flinch - 0.05, 0]]
      pant: [[0, 0, hold], [invite + 0.95, 1, hold], [choose - 0.1, 0]]

      # The head.
      head_down: [[0.3, 0.1], [call - 0.03, 0.05], [call + 0.35, 0.56], [halt - 0.06, 0.56], [halt + 0.32, 0.1], [halt + 0.55, 0.2], [reach, 0.2],
                  [reach + 0.28, 0.5], [down + 0.1, 0.3], [down + 0.65, 0], [soothe + 0.1, 0], [soothe + 0.4, -0.05], [doubt + 0.1, 0],
                  [doubt + 0.6, 0.15], [dare, 0.1], [dare + 0.5, 0.35], [come - 0.05, 0.1], [come + 0.5, 1], [fold, 1], [fold + 0.55, 0.58],
                  [fold + 0.66, 0.58], [touch - 0.1, 0.32], [touch + 0.15, 0.32], [touch + 0.4, 0.48], [invite + 0.02, 0.48], [invite + 0.6, 0.08],
                  [choose + 0.7, 0.08], [choose + 1.2, 0], [rest + 0.4, 0], [rest + 1, 0.24]]
      chin_on_paws: [[down + 0.1, 0], [down + 0.7, 1], [back + 0.06, 1], [back + 0.22, 0.65], [back + 0.4, 0], [choose + 0.75, 0],
                     [choose + 1.25, 1.25], [rest + 0.3, 1.25], [rest + 0.95, -0.12]]
      nose_up: [[0.1, 0.2], [call, 0.25], [call + 0.35, 0.15], [reach, 0.2], [reach + 0.16, -0.6], [down - 0.3, -0.3], [down + 0.3, 0], [soothe, 0],
                [dare + 0.1, 0.15], [come + 0.55, 0], [falter, 0], [falter + 0.4, -0.12], [falter + 1, -0.12], [falter + 1.6, 0.08],
                [sniff - 0.3, 0.07], [sniff + 0.15, -0.22], [flinch - 0.2, -0.22], [flinch, 0.05], [fold, 0.05],
                [touch, 0.15], [invite + 0.05, 0.15], [invite + 0.7, 0.1], [choose + 0.5, 0], [rest + 0.4, 0], [rest + 1, 0.86]]
      look_left: [[halt + 0.3, 0], [halt + 0.6, 0.2], [reach + 0.02, 0.2], [reach + 0.32, 0.9], [down - 0.1, 0.15], [down + 0.5, 0.45],
                  [back + 0.03, 0.45], [back + 0.37, 0], [soothe, 0], [soothe + 0.4, -0.12], [doubt + 0.2, -0.12], [doubt + 0.6, 0.9],
                  [dare - 0.55, 0.9], [dare - 0.15, -0.1], [come, -0.08], [falter + 0.1, 0], [falter + 0.5, 0.3], [falter + 1, 0.3],
                  [falter + 1.5, -0.15], [pass - 0.6, -0.15], [sniff - 0.6, 0], [sniff, -0.15], [invite + 0.05, -0.15], [invite + 0.6, 0.2],
                  [choose + 0.1, 0.2], [choose + 0.45, 1.3], [choose + 0.7, 1.3], [choose + 1.15, 0.2], [rest + 0.2, 0.2], [rest + 0.8, -0.25]]
      look_behind: [[back + 0.03, 0], [back + 0.37, 1], [round, 1], [round + 2, 0]]
      tilt_right: [[0.1, 0], [0.5, 0.3], [call, 0.3], [call + 0.25, 0], [soothe + 0.1, 0], [soothe + 0.45, 0.85], [doubt, 0.75], [doubt + 0.4, 0],
                   [invite + 0.5, 0], [invite + 0.9, -0.5], [choose - 0.3, -0.5], [choose + 0.3, 0]]
      recoil: [[flinch, 0], [flinch + 0.15, 1], [flinch + 0.55, 1], [fold + 0.12, 0]]
      sniff: [[dare + 0.2, 0], [dare + 0.3, 1], [dare + 0.7, 1], [dare + 0.8, 0], [sniff + 0.1, 0], [sniff + 0.25, 1.6], [flinch - 0.1, 1.6],
              [flinch, 0]]

      # The tail, and what trembles or swings.
      tremble: [[call, 0], [call + 0.3, 1], [reach, 1], [down, 0], [flinch, 0], [flinch + 0.1, 1.5], [fold - 0.1, 0]]
      tail_down: [[call, 0.4], [call + 0.4, 1], [reach + 0.06, 1], [reach + 0.3, 0.55], [down, 0.7], [down + 0.6, 0], [round - 0.38, 0],
                  [round + 0.1, 0.4], [doubt + 0.4, 0.9], [dare + 0.6, 0.45], [falter, 0.5], [falter + 0.4, 1], [falter + 1, 1], [falter + 2.2, -0.2],
                  [flinch, -0.2], [flinch + 0.2, 0.8], [fold + 0.6, 0], [accept + 0.4, 0], [rest + 0.1, -1]]
      tail_laid: [[down, 0], [down + 0.7, 1], [round - 0.38, 1], [round + 0.1, 0], [fold + 0.05, 0], [fold + 0.8, 1]]
      wag: [[dare + 0.2, 0], [dare + 0.6, 0.45], [come, 0], [falter + 1.6, 0], [falter + 2.3, 0.7], [flinch, 0.6], [flinch + 0.1, 0], [touch, 0],
            [touch + 0.5, 0.7], [choose, 0.4], [accept + 0.55, 0.5], [rest + 0.15, 1.5]]

      breathe: [[touch, 1], [touch + 0.5, 0], [invite + 0.3, 0], [choose, 1]] # it holds its breath
      nod: [[come + 0.4, 0], [come + 0.9, 1], [sniff - 0.5, 1], [sniff, 0]] # in the retreat it holds its head still
      ear_swing: &walking [[call + 0.05, 0], [call + 0.35, 1], [halt - 0.2, 1], [halt + 0.1, 0], [come + 0.3, 0], [come + 0.8, 1], [sniff, 1],
                           [flinch, 0]]
      tail_sway: *walking
      sway: *walking
      flap_swing: *walking
      tail_trails: 1
      ears_trail: [[halt + 0.3, 0.3], [reach, 1]]
      ears_fly: [[round - 0.2, 1], [round, 0]]
      flaps_trail: [[back - 0.3, 1], [back + 0.2, 0], [round + 0.9, 0], [round + 1.9, 1]]

    # Its mood, in brows, lids, mouth and ears.
    poses:
      [[call, {torn: 0.3, curious: 0.4}], [call + 0.17, afraid], [halt, afraid], [halt + 0.4, {torn: 0.7, afraid: 0.1}],
       [reach + 0.2, {torn: 0.3, afraid: 0.4}], [down + 1, {torn: 0.7}], [open + 0.08, {torn: 0.7}], [open + 0.25, curious],
       [back, {torn: 0.5, curious: 0.3}], [back + 0.3, {curious: 0.5}], [soothe, {curious: 0.3}], [soothe + 0.3, curious], [doubt, curious],
       [doubt + 0.3, torn], [dare - 0.6, torn], [dare, brave], [come + 0.6, {torn: 0.6}], [falter, {torn: 0.6}], [falter + 0.25, afraid],
       [falter + 1, afraid], [falter + 1.6, brave], [flinch, brave], [flinch + 0.12, afraid], [flinch + 0.55, afraid], [fold + 0.2, {torn: 0.6}],
       [touch, {torn: 0.5}], [touch + 0.5, content], [invite + 0.03, content], [invite + 0.4, delighted], [choose - 0.1, delighted],
       [choose + 0.4, {torn: 0.7, curious: 0.3}], [accept + 0.3, {torn: 0.6}], [rest + 0.6, {content: 1.5}]]

    # The walk finds its own steps. It spins away in diagonal pairs, and steps back round one paw at a
    # time. Before it lies down, the paws go forward to where the folded legs will need them.
    steps:
      front_left:
        - {lift: halt + 0.45, land: reach - 0.05, height: 0.08} # frozen, with a paw up
        - {lift: spin, land: spin + 3f, under: spin + 4.5f, shift: [0, 0, -0.03], height: 0.028}
        - {lift: spin + 6f, land: spin + 9f, under: spin + 10.5f, shift: [0, 0, -0.01], height: 0.028}
        - {lift: spin + 12f, land: spin + 16f, under: down, shift: [0.15, 0, 0.06], turn: -18, height: 0.03}
        - {lift: steps + 8f, land: steps + 12f, under: steps + 18f, shift: [0.02, 0, 0.05], turn: -12, height: 0.03}
        - {lift: steps + 24f, land: steps + 28f, under: steps + 34f, shift: [0, 0, 0.01], height: 0.03}
        - {lift: steps + 40f, land: steps + 44f, under: steps + 48f, height: 0.03}
        - {lift: dare + 0.3, land: dare + 1.2, height: 0.085} # a paw raised, and thought better of
        - {lift: fold - 0.28, land: fold, under: fold + 0.3, shift: [0.15, 0, 0.012]}
        - {lift: choose - 0.2, land: choose + 1, under: fold + 0.3, shift: [0.15, 0, 0.012], height: 0.06} # for the bed, and put back
      front_right:
        - {lift: spin + 3f, land: spin + 6f, under: spin + 7.2f, shift: [0, 0, 0.02], height: 0.028}
        - {lift: spin + 9f, land: spin + 12f, under: spin + 13f, shift: [0, 0, 0.03], height: 0.028}
        - {lift: spin + 16f, land: spin + 20f, shift: [0.065, 0, 0.125], turn: -18, height: 0.03}
        - {lift: steps, land: steps + 4f, under: steps + 11f, shift: [0, 0, 0.07], turn: -16, height: 0.03}
        - {lift: steps + 16f, land: steps + 20f, under: steps + 26f, shift: [0, 0, 0.03], turn: -8, height: 0.03}
        - {lift: steps + 32f, land: steps + 36f, under: steps + 48f, height: 0.03}
        - {lift: fold - 0.58, land: fold - 0.28, under: fold + 0.3, shift: [0.135, 0, 0]}
      hind_left:
        - {lift: spin + 3f, land: spin + 6f, under: spin + 7.2f, shift: [0, 0, -0.025], height: 0.028}
        - {lift: spin + 9f, land: spin + 12f, under: spin + 13.5f, height: 0.028}
        - {lift: spin + 16f, land: spin + 20f, shift: [0.06, 0, -0.005], height: 0.03}
        - {lift: steps + 4f, land: steps + 8f, under: steps + 14f, height: 0.03}
        - {lift: steps + 20f, land: steps + 24f, under: steps + 30f, height: 0.03}
        - {lift: steps + 36f, land: steps + 40f, under: steps + 48f, height: 0.03}
        - {lift: fold - 0.65, land: fold - 0.35, under: fold + 0.3, shift: [0.06, 0, -0.005]}
      hind_right:
        - {lift: spin, land: spin + 3f, under: spin + 4.5f, height: 0.028}
        - {lift: spin + 6f, land: spin + 9f, under: spin + 10.5f, height: 0.028}
        - {lift: spin + 12f, land: spin + 16f, under: down, shift: [0.06, 0, 0.005], height: 0.03}
        - {lift: steps + 12f, land: steps + 16f, under: steps + 22f, height: 0.03}
        - {lift: steps + 28f, land: steps + 32f, under: steps + 38f, height: 0.03}
        - {lift: steps + 44f, land: steps + 48f, height: 0.03}
        - {lift: fold - 0.32, land: fold - 0.02, under: fold + 0.3, shift: [0.06, 0, 0.005]}
