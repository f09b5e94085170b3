# The film whose shares are fuzzed: as little as has a card, a chapter and several chunks.
dowel: 1
fps: 24
size: [16, 16]
duration: 4f
set:
  ball: {size: [1, 1, 1]}
score:
  beats:
    middle: {time: 2f}
cards:
  title: {duration: 2f, heading: A, fade: [0, 0]}
