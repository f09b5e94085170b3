# The beats are due at the acting's own moments, and are measured in the picture.
score:
  beats:
    lifts: {time: pick_up + 0.15}
    throws: {time: throw}
    fetches: {time: catch + 0.15}
    sits: {time: back + 0.2}

signals:
  ball: {top: ball}
measures:
  lifts: {signal: ball, rises: 0.03, until: 0.2}
  throws: {after: lifts, signal: {centroid: ball, plane: {z: 0}, axis: x}, rises: 0.6, within: 0.2}
  fetches: {after: throws, signal: ball, rest: 0.3, rises: 0.03}
  sits: {after: fetches, signal: {top: dog.hind}, falls: 0.05}
