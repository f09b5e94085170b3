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

measures:
  backs_away: {signal: dog_x, rises: 0.02}
  stops: {after: backs_away, signal: head_top, rises: 0.02}
  turns_away: {after: stops, signal: muzzle, moves: 10, rest: 0.3}
  looks_back: {after: turns_away, signal: muzzle_to_door, falls: 10, rest: 1}
  comes: {after: looks_back, signal: dog_x, falls: 0.02, within: 0.5, until: 0.5}
  lies_down: {after: comes, signal: dog_top, falls: 0.02, within: 0.25, until: 0.2}
  looks_in: {after: lies_down, signal: head, moves: 4, rest: 0.75, until: 30}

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
    says: The silhouette follows the path, and retreat and approach go opposite ways on screen.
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
