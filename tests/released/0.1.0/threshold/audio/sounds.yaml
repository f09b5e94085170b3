# Boards underfoot, a wall behind, and open garden on the other sides.
acoustics: {reflection: 0.2, size: 3, decay: 0.35}

sounds:
  # The dog's body rests on its folded legs, a little clear of the boards.
  lying_down: {kind: clatter, parts: [dog.chest, dog.hind, dog.upper_*], within: 0.05}
  sitting_down: {kind: clatter, parts: person.hips}
  saddle_cloth: {kind: rustle, parts: [dog.saddle, dog.flap_*], level: -39}
  cardigan: {kind: rustle, parts: [person.body, person.hem_*, person.forearm_*], level: -47, pitch: 1300}
  hinge: {kind: creak, joint: door.hinge, level: -30}

  # The garden falls back for the two shots in the room.
  crickets: {kind: crickets, level: [[25.3, -50], [25.5, -53], [29.6, -53], [29.8, -50]]}
  wind: {kind: wind, level: [[25.3, -52], [25.5, -56], [29.6, -56], [29.8, -52]]}
  room: {kind: hum, at: [-0.5, 1, 0], follows: door.open, level: [[25.3, -51], [25.5, -48], [29.6, -48], [29.8, -51]]}
