# Sound files at a usual rate and at an odd one, a recorded line, and an animal's calls.
dowel: 1
duration: 2
cards: {title: {duration: 0.5}, end: {duration: 0.5}}
acoustics: {reflection: 0.3, decay: 0.2}
rigs: {ball: {parts: {ball: {size: [0.3, 0.2, 0.2]}}, points: {nose: {at: [0.3, 0, 0]}}}}
actors: {ball: {keys: {x: [[0, -1], [1.9, 1]]}}}
shots: [{from: 0, camera: {at: [0, 0, 4], target: [0, 0, 0]}}]
lines:
  greeting: {time: 1.2, speaker: ball, text: Hi., file: word.wav, level: -3}
sounds:
  music: {kind: file, file: chord.wav, time: -0.2, loop: true, fade: 0.4, duck: 9, level: [[0, -9], [1.9, -3]]}
  echo: {kind: file, file: word.wav, time: 0.3, trim: [0.05, 0.25], at: ball.nose}
  bark: {kind: bark, time: [0.1, 0.4], at: ball.nose}
  whine: {kind: whine, time: 0.5, size: 0.4}
  sniff: {kind: sniff, time: 0.9, at: ball.nose}
  sigh: {kind: sigh, time: 1, size: 2}
