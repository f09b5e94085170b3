# What she does.
actors:
  person:
    rig: old_woman
    actions:
      - {look: dog.withers, from: 0, to: hurt - 0.1}
      - {look: dog.withers, from: back, to: doubt}
      - {look: dog.withers, from: come, to: pass + 0.5}
      - {look: [0.2, 0.36, -0.08], from: sniff - 0.4, to: invite + 0.1}
      - {look: [-2.4, 0.3, 1.1], from: invite + 0.9, to: choose + 1}
      - {look: [0.2, 0.38, -0.08], from: rest + 0.1, to: 32}
    keys:
      # The body: she calls, reaches, gives up the doorway, and sits.
      x: [[call - 0.25, 0.62], [call + 0.2, 0.58], [reach - 0.1, 0.6], [reach + 0.55, 0.78], [hurt - 0.2, 0.78], [aside - 0.1, 0.7], [aside + 0.5, 0.82], [open + 0.1, 0.8], [offer + 0.1, 0.85], [back + 0.45, 0.895], [pass + 0.3, 0.895], [sniff - 0.3, 0.87]]
      z: [[aside, -0.08], [aside + 0.5, -0.38], [open + 0.1, -0.42], [offer, -0.53], [back, -0.53], [pass + 0.3, -0.53], [sniff - 0.3, -0.44]]
      y: [[call - 0.25, -0.015], [call + 0.2, -0.055], [halt + 0.1, -0.055], [reach - 0.1, -0.025], [reach + 0.55, -0.1], [hurt - 0.2, -0.1], [aside - 0.1, -0.05], [open, -0.06], [back, 0]]
      yaw: [[aside, 0], [aside + 0.6, -62], [open + 0.05, -62], [offer + 0.1, -6], [pass + 0.2, -6], [sniff - 0.5, -25]]
      sit_low: [[open + 0.15, 0], [offer + 0.1, 0.42], [back + 0.45, 1]]
      lean: [[call - 0.25, 0], [call + 0.2, 0.5], [halt, 0.5], [reach - 0.1, 0.2], [reach + 0.55, 0.85], [hurt - 0.2, 0.8], [aside - 0.1, 0.45], [open, 0.15], [offer + 0.1, 0.45], [back + 0.15, -0.1], [round + 0.3, 0.2],
             [soothe, 0.3], [doubt + 0.3, 0.25], [dare, 0.1], [falter, 0.25], [pass - 0.5, 0.1], [sniff - 0.5, 0]]
      turn_in: [[pass + 0.2, 0], [sniff - 0.4, 1]]
      lean_over: [[choose + 1, 0], [rest + 0.4, 0.7], [rest + 1.1, 1]]
      stoop: 1
      breathe: 1
      hem_trails: 1

      # The face. She lowers her eyes to ask less of the dog, and grieves when it finds the other's bed.
      smile: [[0, 0.7], [call + 0.6, 0.7], [halt + 0.3, -0.1], [reach, 0.4], [down, 0], [back + 0.6, 0.5], [soothe + 0.7, 0.7], [doubt + 0.5, 0], [falter + 2, 0], [pass, 0.7],
              [flinch, 0.6], [flinch + 0.2, -0.6], [touch, 0], [touch + 0.5, 0.9], [invite + 0.5, 0.8], [choose - 0.1, 0.5], [choose + 0.5, 0], [rest + 0.1, 0], [rest + 0.7, 0.8]]
      sad: [[reach + 0.6, 0], [hurt + 0.1, 1], [aside, 0.9], [aside + 0.3, 0.1], [back + 0.5, 0], [choose, 0], [choose + 0.7, 0.85], [rest - 0.2, 0.85], [rest + 0.2, 0]]
      surprised: [[aside - 0.1, 0], [aside + 0.1, 0.35], [aside + 0.6, 0], [pass - 0.9, 0], [pass - 0.4, 0.4], [pass + 0.6, 0], [flinch, 0], [flinch + 0.15, 0.5], [fold + 0.7, 0],
                  [rest - 0.1, 0], [rest + 0.2, 0.6], [rest + 0.7, 0]]
      glad: [[0, 0.3], [halt, 0], [touch + 0.1, 0], [touch + 0.6, 0.4], [invite - 0.1, 0], [rest + 0.4, 0], [rest + 0.9, 0.5], [rest + 1.7, 0.25]]
      tears: [[choose + 0.3, 0], [choose + 1, 0.8]]
      brows_slant: [[halt, 0.1], [halt + 0.4, 0.5], [down, 0.3], [back, 0.6], [flinch, 0.5], [flinch + 0.2, 0.9], [touch + 0.5, 0.4], [choose, 0.1], [rest + 0.7, 0.7]]
      lids_down: [[soothe + 0.5, 0.1], [doubt, 0.7], [falter + 2, 0.7], [pass - 0.6, 0.1], [touch + 0.5, 0.2], [rest, 0.1], [rest + 1.2, 0.3]]
      blink: [[rest + 1.5, 0], [rest + 1.8, 1]]
      eyes_right: [[aside - 0.25, 0], [aside - 0.12, 1], [aside + 0.2, 0]]
      eyes_up: [[soothe + 0.5, 0], [doubt - 0.2, -0.6], [falter + 2, -0.6], [pass - 0.6, 0], [sniff - 0.4, -0.45], [invite + 0.3, -0.45], [invite + 0.9, 0], [rest - 0.4, 0], [rest - 0.2, -0.6]]
      look_right: [[aside - 0.05, 0], [aside + 0.35, 0.7], [open + 0.1, 0.7], [offer - 0.1, 0], [soothe + 0.5, 0], [doubt, -0.35], [falter + 1.8, -0.35], [pass - 0.8, 0]]
      head_down: [[hurt - 0.1, 0], [hurt + 0.35, 0.15], [aside + 0.2, 0], [offer, 0.15], [round, 0], [soothe + 0.5, 0], [doubt, 0.3], [falter + 2, 0.3], [pass - 0.8, 0], [sniff - 0.4, -0.15], [invite, -0.15], [invite + 0.6, 0.12], [rest, 0.1], [rest + 1, -0.05]]
      tilt_right: [[halt - 0.5, 0], [halt + 0.2, 0.5], [reach - 0.1, 0], [hurt, 0], [hurt + 0.4, -0.4], [aside + 0.3, 0], [soothe - 0.4, 0.1], [soothe + 0.2, 0.7], [doubt, 0], [rest + 0.5, 0], [rest + 1.3, -0.4]]
      curl_right: [[call + 0.15, 0], [call + 0.37, 1], [call + 0.6, 0], [call + 0.8, 1], [call + 1.1, 0], [hurt - 0.3, 0], [hurt + 0.2, 0.7], [open - 0.5, 0.1], [open - 0.2, 0.4], [open + 0.3, 0],
                   [flinch - 0.1, 0], [flinch + 0.15, 0.5], [flinch + 0.7, 0], [rest + 0.4, 0], [rest + 1, 0.2]]
      stroking: [[rest + 1, 0], [rest + 1.4, 1]]

    poses:
      - [call - 0.3, {to_heart: 0.7, left_easy: 1}]
      - [call + 0.15, {beckon: 1, left_knee: 1}]
      - [halt - 0.1, {beckon: 1, left_knee: 1}]
      - [reach - 0.1, {beckon: 0.1, left_knee: 0.8}]
      - [reach + 0.54, {reach_out: 1, left_knee: 1}]
      - [hurt - 0.35, {reach_out: 0.96, left_knee: 1}]
      - [hurt + 0.25, {to_heart: 1, left_easy: 1}]
      - [aside + 0.05, {to_heart: 1, left_easy: 1}]
      - [open - 0.2, {knob: 1, left_knee: 0.3}]
      - [open + 0.1, {knob: 1, left_knee: 0.3}]
      - [offer - 0.15, {offer_high: 1, left_wall: 1}]
      - [offer + 0.4, {offer_high: 0.8, offer: 0.2, left_wall_high: 1}]
      - [back + 0.65, {offer: 1, left_floor: 1}]
      - [pass - 0.7, {offer: 1, left_floor: 1}]
      - [pass, {offer: 0.55, draw_in: 0.45, left_off: 1}]
      - [pass + 0.6, {draw_in: 1, left_to_heart: 1}]
      - [sniff - 0.55, {lead_in: 1, left_to_heart: 1}]
      - [flinch + 0.2, {lead_in: 1, left_to_heart: 1}]
      - [touch - 0.3, {wait_low: 1, left_to_heart: 1}]
      - [invite, {wait_low: 1, left_to_heart: 1}]
      - [invite + 0.6, {show_in: 1, left_to_heart: 1}]
      - [choose + 0.6, {show_in: 1, left_to_heart: 1}]
      - [rest + 0.4, {cup: 1, left_to_heart: 1}]
      - [rest + 1.1, {cup_low: 1, left_stroke: 1}]

    steps:
      left:
        - {lift: aside, land: aside + 0.3, under: aside + 0.6}
        - {lift: open + 0.15, land: open + 0.42, under: offer + 0.1, shift: [0.24, 0, -0.05]}
        - {lift: back - 0.3, land: back + 0.05, under: back + 0.1, shift: [0.56, 0, -0.08], height: 0.03}
      right:
        - {lift: reach - 0.12, land: reach + 0.22, under: reach - 0.1, shift: [0.24, 0, 0.01], height: 0.05}
        - {lift: aside + 0.3, land: aside + 0.6, under: aside + 0.6, shift: [0.06, 0, 0]}
        - {lift: open + 0.42, land: open + 0.75, under: offer + 0.1, shift: [0.4, 0, -0.08], height: 0.04}
        - {lift: back + 0.05, land: back + 0.5, shift: [0.62, 0, -0.07], height: 0.025}
