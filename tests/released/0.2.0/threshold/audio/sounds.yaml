# Boards underfoot, a wall behind, and open garden on the other sides.
acoustics: {reflection: 0.2, size: 3, decay: 0.35}

sounds:
  # The dog's body rests on its folded legs, a little clear of the boards.
  lying_down: {kind: clatter, parts: [dog.chest, dog.hind, dog.upper_*], within: 0.05}
  sitting_down: {kind: clatter, parts: person.hips, within: 0.025}
  saddle_cloth: {kind: rustle, parts: [dog.saddle, dog.flap_*], level: -39}
  cardigan: {kind: rustle, parts: [person.body, person.hem_*, person.forearm_*], level: -47, pitch: 1300}
  blanket: {kind: rustle, parts: blanket.hem_*, level: -41}
  latch: {kind: clatter, parts: door.knob_2, against: person.hand_right, within: 0.02}
  hinge: {kind: creak, joint: door.hinge, level: -30}

  whine: {kind: whine, at: dog.nose, time: [halt + 0.1, doubt + 0.5, falter + 0.3, flinch + 0.05], duration: 0.7, level: -33}
  sniffing: {kind: sniff, at: dog.nose, time: [dare + 0.2, sniff + 0.15], duration: 0.7, level: -35}
  sigh: {kind: sigh, at: dog.nose, time: [down + 0.7, rest + 0.4], level: -35}

  # The garden hushes while the dog makes up its mind, and the room's hum comes forward at the sill.
  crickets: {kind: crickets, level: [[pass, -50], [sniff, -58], [choose + 1, -58], [rest + 1.5, -51]]}
  wind: {kind: wind, level: [[doubt - 0.5, -53], [doubt + 0.7, -49], [come, -54], [sniff, -58]]}
  room: {kind: hum, at: [-0.5, 1, 0], follows: door.open, level: [[pass, -52], [touch, -48]]}
