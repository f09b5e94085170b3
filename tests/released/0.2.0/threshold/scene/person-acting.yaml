# What she does. Her place is that of her feet, which find their own steps.
actors:
  person:
    rig: old_woman
    actions:
      - {look: dog.withers, from: 0, to: hurt - 0.1}
      - {reach: door.knob, with: palm_right, from: open - 0.05, to: open + 0.05}
      - {look: dog.withers, from: back, to: doubt}
      - {look: dog.withers, from: come, to: invite - 0.5}
      - {look: dog.withers, from: invite + 0.6, to: rest}
    keys:
      # The body: she calls, reaches, gives up the doorway, sits, and backs into the room on her seat.
      x: [[reach - 0.1, 0.62], [reach + 0.4, 0.74], [aside, 0.74], [aside + 0.5, 0.85], [open + 0.25, 0.85], [back - 0.1, 1.2], [round + 0.1, 1.545],
          [yield - 0.9, 1.545], [yield + 1.4, 1.31], [pass, 0.5], [sniff - 0.15, 0.135], [sniff + 0.7, 0.135], [flinch + 0.4, 0.17]]
      z: [[aside, -0.12], [open - 0.15, -0.44], [open + 0.25, -0.44], [back, -0.52], [yield - 0.9, -0.52], [yield + 1.7, -0.15], [pass - 0.2, -0.15],
          [sniff + 0.75, -0.52]]
      y: [[call - 0.25, -0.015], [call + 0.2, -0.055], [halt + 0.1, -0.055], [reach - 0.1, -0.025], [reach + 0.55, -0.1], [hurt - 0.2, -0.1],
          [aside - 0.1, -0.05], [open, -0.06], [back, 0]]
      yaw: [[aside - 0.1, 0], [aside + 0.5, -34], [open + 0.2, -34], [back - 0.2, -4], [pass, -4], [sniff + 0.45, 18]]
      shuffle: 1
      sit_low: [[open + 0.15, 0], [back - 0.1, 0.78], [back + 0.6, 1]]
      feet_out: [[open + 0.25, 0], [back - 0.1, 0.58], [round + 0.1, 1.12], [yield - 0.9, 1.12], [yield + 1.2, 0.88], [yield + 1.7, 1.08],
                 [yield + 2.3, 0.88], [yield + 2.8, 1.08], [pass - 0.1, 0.9], [pass + 0.4, 1.05], [sniff, 1.13], [sniff + 0.7, 1.13],
                 [flinch + 0.4, 1.19]]
      lean: [[call - 0.25, 0], [call + 0.2, 0.5], [halt, 0.5], [reach - 0.1, 0.2], [reach + 0.55, 0.85], [hurt - 0.2, 0.8], [aside - 0.1, 0.45],
             [open, 0.15], [offer - 0.1, 0.35], [back + 0.1, -0.2], [round + 0.3, 0.2], [soothe, 0.3], [doubt + 0.3, 0.25], [dare, 0.1],
             [yield, -0.05], [yield + 1.3, -0.2], [yield + 1.8, 0.25], [yield + 2.4, -0.18], [yield + 2.9, 0.25], [pass, -0.15], [sniff - 0.5, 0]]
      spine.yaw: [[aside, 0], [open - 0.3, -44], [open + 0.1, -44], [offer - 0.2, 0]]
      turn_in: [[pass + 0.4, 0], [sniff, 1]]
      bend: [[sniff - 0.5, 0], [sniff + 0.1, 0.75], [flinch, 0.55], [flinch + 0.25, 0.5], [flinch + 0.6, 0], [fold + 0.4, -0.15], [touch + 0.2, 0.6],
             [touch + 0.7, 0.6], [invite - 0.1, -0.1], [accept, 0], [accept + 0.6, 1.15], [rest + 0.4, 1], [rest + 1, 1.42]]
      turn_out: [[touch + 0.7, 0], [invite - 0.1, 1], [choose + 0.5, 1], [accept, 0]]
      stoop: 1
      relaxed: 1
      breathe: [[flinch, 1], [touch, 0]] # so that her hands land alike when the film is retimed

      # The face. She lowers her eyes to ask less of the dog.
      smile: [[0, 0.7], [call + 0.6, 0.7], [halt + 0.3, -0.1], [reach, 0.4], [down, 0], [back + 0.6, 0.5], [soothe + 0.7, 0.7], [doubt + 0.5, 0],
              [yield + 1, 0.2], [pass, 0.7], [flinch, 0.6], [flinch + 0.2, -1], [fold, -0.8], [fold + 0.5, 0.5], [touch + 0.3, 0.9],
              [invite - 0.3, 0.2], [invite + 0.4, 0.8], [choose, 0.8], [choose + 0.7, 0], [accept - 0.1, 0], [accept + 0.3, 1]]
      sad: [[reach + 0.6, 0], [hurt + 0.1, 1], [aside, 0.9], [aside + 0.3, 0.1], [back + 0.5, 0], [flinch + 0.3, 0], [fold - 0.1, 0.8],
            [fold + 0.5, 0], [invite - 0.6, 0], [invite - 0.3, 0.8], [invite + 0.1, 0.7], [invite + 0.45, 0], [choose + 0.6, 0], [accept - 0.2, 0.7],
            [accept + 0.3, 0]]
      surprised: [[aside - 0.1, 0], [aside + 0.1, 0.35], [aside + 0.6, 0], [flinch, 0], [flinch + 0.2, 0.7], [fold - 0.1, 0]]
      glad: [[0, 0.3], [halt, 0], [touch + 0.1, 0], [touch + 0.5, 0.6], [invite - 0.4, 0]]
      brows_slant: [[halt, 0.1], [halt + 0.4, 0.5], [down, 0.3], [back, 0.6], [flinch, 0.5], [flinch + 0.2, 0.9], [touch + 0.5, 0.4], [choose, 0.1],
                    [accept + 0.6, 0.8]]
      lids_down: [[soothe + 0.5, 0.1], [doubt, 0.7], [yield, 0.7], [yield + 1, 0.1], [accept + 0.2, 0.1], [accept + 0.6, 0.35]]
      blink: [[rest + 0.9, 0], [rest + 1.1, 1]]
      eyes_right: [[aside - 0.25, 0], [aside - 0.12, 1], [aside + 0.2, 0]]
      eyes_up: [[soothe + 0.5, 0], [doubt - 0.2, -0.6], [yield, -0.6], [yield + 1, 0]]
      look_right: [[aside - 0.05, 0], [aside + 0.3, 0.5], [open + 0.1, 0.35], [offer - 0.1, 0], [soothe + 0.5, 0], [doubt, -0.35], [yield, -0.35],
                   [yield + 1, 0], [sniff - 0.5, 0], [sniff, 0.2], [invite - 0.7, 0.1], [invite - 0.3, 0.6], [invite, 0.6], [invite + 0.35, 0],
                   [rest, 0], [rest + 0.8, 0.2]]
      head_down: [[hurt - 0.1, 0], [hurt + 0.35, 0.15], [aside + 0.2, 0], [offer, 0.15], [round, 0], [soothe + 0.5, 0], [doubt, 0.3], [yield, 0.3],
                  [yield + 1, -0.1], [sniff - 0.3, -0.1], [sniff + 0.4, 0.3], [fold - 0.1, 0.3], [fold + 0.3, 0.12], [touch + 0.6, 0.2],
                  [invite - 0.4, -0.15], [accept + 0.3, -0.2], [rest, -0.2], [rest + 0.8, 0.05]]
      tilt_right: [[halt - 0.5, 0], [halt + 0.2, 0.5], [reach - 0.1, 0], [hurt, 0], [hurt + 0.4, -0.4], [aside + 0.3, 0], [soothe - 0.4, 0.1],
                   [soothe + 0.2, 0.7], [doubt, 0], [invite, 0], [invite + 0.5, 0.6], [accept, 0], [accept + 0.6, -0.5], [rest + 0.6, 0]]
      curl_right: [[call + 0.15, 0], [call + 0.37, 1], [call + 0.6, 0], [call + 0.8, 1], [call + 1.1, 0], [hurt - 0.3, 0], [hurt + 0.2, 0.4],
                   [open - 0.5, -0.25], [open + 0.2, -0.25], [offer, 0], [fold, 0], [fold + 0.2, 0.8], [fold + 0.4, 0], [fold + 0.6, 0.8],
                   [touch, -0.15], [touch + 0.8, -0.15], [choose + 0.6, 0], [accept, 0.3], [accept + 0.4, -0.06], [rest, -0.25]]
      curl_left: [[accept - 0.3, 0], [accept, 0.15], [accept + 0.4, -0.06], [accept + 0.7, -0.25], [rest + 0.4, 0]]

    poses:
      - [call - 0.3, {to_heart: 0.7, left_easy: 1}]
      - [call + 0.15, {beckon: 1, left_knee: 1}]
      - [halt - 0.1, {beckon: 1, left_knee: 1}]
      - [reach - 0.1, {to_heart: 0.9, left_easy: 0.8}]
      - [reach + 0.54, {reach_out: 1, left_knee: 1}]
      - [hurt - 0.35, {reach_out: 0.96, left_knee: 1}]
      - [hurt + 0.25, {to_heart: 1, left_easy: 1}]
      - [aside - 0.2, {to_heart: 1, left_easy: 1}]
      - [aside + 0.35, {to_knob: 1, left_easy: 1}]
      - [open + 0.1, {to_knob: 1, left_easy: 1}]
      - [offer - 0.05, {offer_high: 1, left_wall: 1}]
      - [offer + 0.4, {offer_high: 0.8, offer: 0.2, left_wall_high: 1}]
      - [back + 0.65, {offer: 1, left_floor: 1}]
      - [yield - 1.2, {offer: 1, left_floor: 1}]
      - [yield - 0.6, {offer: 1, left_clear: 0.3, left_floor: 0.7}]
      - [yield + 0.9, {offer: 1, left_clear: 0.3, left_floor: 0.7}]
      - [yield + 1.5, {offer: 1, left_low: 1}]
      - [pass + 0.1, {offer: 1, left_low: 1}]
      - [sniff - 1, {offer: 0.95, left_clear: 0.8, left_up: 0.2}]
      - [sniff - 0.55, {offer: 0.85, left_up: 1}]
      - [sniff, {meet: 1, left_out: 1}]
      - [flinch - 0.3, {sniffed: 1, left_out: 1}]
      - [flinch + 0.05, {sniffed: 0.6, coax: 0.4, left_pat: 1}]
      - [flinch + 0.3, {sniffed: 0.4, coax: 0.6, left_pat: 1}]
      - [fold + 0.1, {coax: 1, left_heart: 1}]
      - [touch - 0.3, {coax: 1, left_heart: 1}]
      - [touch + 0.25, {wait_low: 1, left_clear: 1}]
      - [touch + 0.7, {wait_low: 1, left_clear: 1}]
      - [invite - 0.1, {show_in: 1, left_heart: 1}]
      - [choose + 0.4, {show_in: 1, left_heart: 1}]
      - [accept - 0.4, {show_in: 0.6, hold: 0.4, left_up: 1}]
      - [accept, {hold: 1, left_hold: 1}]
      - [accept + 0.55, {spread: 1, left_spread: 1}]
      - [rest + 0.1, {spread: 0.9, withdraw: 0.1, left_spread: 1}]
      - [rest + 0.5, {withdraw: 1, left_stroke: 0.96}]
      - [rest + 1.05, {cup: 1, left_stroke: 1}]
