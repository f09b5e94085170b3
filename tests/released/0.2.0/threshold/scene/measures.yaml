# How each beat is found in the render. No time from the score appears here.
signals:
  dog_pixels: {pixels: dog}
  dog_x: {centroid: dog, plane: {z: 0}, axis: x}
  dog_across: {centroid: dog, axis: x}
  dog_top: {top: dog}
  head_top: {top: {from: dog.head}}
  head: {centroid: {from: dog.head}}
  muzzle: {direction: [dog.skull, dog.nose]}
  muzzle_to_door: {angle: [dog.nose, dog.skull, [0.56, 0.5, 0]]}
  body_to_door: {angle: [dog.withers, dog.rump, [0.56, 0.5, 0]]}
  middle_x: {place: dog.middle, axis: x}
  path_x: {channel: dog.x}
  middle: {place: dog.middle}
  withers_y: {place: dog.withers, axis: y}
  rump_y: {place: dog.rump, axis: y}
  crown_y: {place: dog.head_top, axis: y}
  skull_x: {place: dog.skull, axis: x}
  nose_x: {place: dog.nose, axis: x}
  nose_y: {place: dog.nose, axis: y}
  face_x: {place: person.face, axis: x}
  face_y: {place: person.face, axis: y}
  palm_x: {place: person.palm_right, axis: x}
  palm_y: {place: person.palm_right, axis: y}
  knuckles_y: {place: person.back_right, axis: y}
  latch_z: {place: door.latch, axis: z}

measures:
  backs_away: {signal: dog_x, rises: 0.02}
  stops: {after: backs_away, signal: head_top, rises: 0.02}
  turns_away: {after: stops, signal: muzzle, moves: 10, rest: 0.3}
  looks_back: {after: turns_away, signal: muzzle_to_door, falls: 10, rest: 1}
  comes: {after: looks_back, signal: dog_x, falls: 0.02, within: 0.5, until: 0.5}
  lies_down: {after: comes, signal: dog_top, falls: 0.02, within: 0.25, until: 0.2}
  looks_in: {after: lies_down, signal: head, moves: 4, rest: 0.75, until: 30}
  # What the person does first. These have no beats: I10 puts them in order.
  reaches: {signal: {position: person.palm_right, plane: {z: 0.3}, axis: x}, rises: 0.45, within: 0.7}
  sits: {signal: {top: {from: person.head}}, falls: 0.3}
  door_opens: {signal: {centroid: door, plane: {z: 0}, axis: x}, falls: 0.15}

invariants:
  I1:
    says: Every beat, measured on the render, is within its tolerance of the score.
    beats: on_time
  I2:
    says: The dog's middle keeps to its path, never passes the sill, and ends on it.
    all:
      - {signal: middle_x, at_least: 0.589}
      - {signal: middle_x, ends: 0.59, within: 0.01}
      - {signal: middle_x, stays_near: path_x, within: 0.01}
  I3:
    says: The silhouette follows the path and, with the camera's part taken out, retreat and approach go opposite ways on screen.
    all:
      - {signal: dog_x, follows: path_x, correlation: 0.99}
      - {signal: dog_across, reverses: [[backs_away, stops], [comes, lies_down]]}
  I4:
    says: The dog faces away from the door for most of its refusal.
    signal: body_to_door
    at_least: 90
    from: turns_away
    to: looks_back
    share: 0.8
  I5:
    says: The dog is large in every frame.
    signal: dog_pixels
    at_least: 15000
  I6:
    says: The dog has halted half a second after it stops, and stays until it turns away.
    signal: middle
    still: 0.01
    from: stops + 0.5
    to: turns_away
  I7:
    says: The dog comes with its head under its withers.
    signal: crown_y
    below: withers_y
    by: 0.05
    from: comes + 0.5
    to: lies_down
  I8:
    says: Once the dog lies down on the sill, it stays down to the end.
    all:
      - {signal: withers_y, at_most: 0.3, from: lies_down + 1}
      - {signal: rump_y, at_most: 0.3, from: lies_down + 1}
  I9:
    says: The dog lifts its head and looks into the room.
    all:
      - {signal: nose_x, below: skull_x, by: 0.1, from: looks_in, to: looks_in + 1.5}
      - {signal: nose_y, above: withers_y, from: looks_in + 0.5, to: looks_in + 1.5}
  I10:
    says: The dog comes only after the reach, the sitting, the wide door and the offered hand.
    all:
      - {order: [reaches, [door_opens, sits], comes]}
      - {says: The reach is what it turns from, order: [turns_away - 0.5, reaches], within: 1.5}
      - {says: She is seated, signal: face_y, at_most: 0.9, at: comes}
      - {says: The door is wide, signal: latch_z, at_least: 0.3, at: comes}
      - {says: Her hand is low, signal: palm_y, at_most: 0.35, at: comes}
      - {says: It is held out, signal: palm_x, above: face_x, by: 0.15, at: comes}
      - {says: Its palm is up, signal: palm_y, above: knuckles_y, by: 0.02, at: comes}
