# A heron knocks on a shell, and gets an answer.
#
# The heron comes along +X and stops at x = 0. The tortoise lies ahead of it, facing it.
# The cameras all stay on the +Z side, so that left and right never swap at a cut.
dowel: 1
title: Nobody Home
size: [1280, 720]
duration: 11.75

include:           # and baked.yaml, the legs, which `dowel bake` stores
  - heron.yaml     # the two puppets
  - tortoise.yaml
  - shore.yaml     # the set and its light
  - acting.yaml    # who does what, and when
  - score.yaml     # what `dowel trace` and `dowel proof` hold the film to

cards:
  title: {duration: 1.5, background: "#1d3b40"}

camera: {aperture: 0.018, vignette: 0.25}

shots:
  - name: arrival
    from: 0
    camera:  # drifts with the walk
      at: [[0, [-0.4, 0.6, 2.8]], [2.8, [0.15, 0.6, 2.55]]]
      target: [[0, [-0.25, 0.55, 0]], [2.8, [0.2, 0.55, 0]]]
      fov: 31
  - name: knock
    from: 80f  # the beak is on the shell on both sides of the cut
    camera:
      at: [0.15, 0.36, 1.35]
      target: [[3.8, [0.5, 0.3, 0]], [4.4, [0.41, 0.2, 0]]]
      fov: [[3.8, 30], [4.9, 24]]
  - name: fright
    from: 123f
    camera: {at: [0.2, 0.5, 2.6], target: [0.2, 0.63, 0], fov: 33}
  - name: answer
    from: 5.8
    camera: {at: [-0.15, 0.3, 0.6], target: [0.48, 0.15, 0], fov: 25}
  - name: exit
    from: 7.45
    camera:  # swings round behind the heron, to see between its legs
      at: [[7.9, [-0.3, 0.5, 2.5]], [9.7, [-0.85, 0.45, 2.3]], [10.8, [-2.25, 0.3, 1.05]]]
      target: [[7.9, [0.2, 0.58, 0]], [9.7, [-0.12, 0.45, 0]], [10.8, [-0.42, 0.37, 0]]]
      fov: [[8.4, 32], [10.8, 27]]

voices:
  tortoise: {pitch: 92, tract: 1.05, drives: mouth_open}
lines:
  answer: {time: 5.9, pace: 1.1, speaker: tortoise, manner: call, text: Nobody's home!}

# Footfalls need no entry: every landing knocks.
sounds:
  knocks: {kind: clatter, parts: heron.beak, against: tortoise.shell}
  feathers: {kind: rustle, parts: heron.wing_*, level: -43}
  neck: {kind: creak, joint: tortoise.neck, level: -35}
  breeze: {kind: wind, level: -52}
acoustics: {reflection: 0.1}
