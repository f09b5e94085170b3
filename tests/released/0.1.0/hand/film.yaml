# A wooden hand spreads its fingers, closes them one by one, lays its thumb across them, shows the
# fist from the side, and opens again.
dowel: 1
title: Hand
fps: 24
size: [720, 720]
duration: 6
include: [hand.yaml]

materials:
  cloth: {kind: felt, color: "#31504f", grain: 0.3}
  brass: {kind: brass}

set:
  table: {at: [0, -0.02, 0], size: [2, 0.02, 2], shape: [0.1, 0.1], material: cloth}
  wall: {at: [-0.7, 0.8, 0], size: [0.02, 0.8, 2], shape: [0.1, 0.1], material: cloth}
  stand: {at: [0, 0.007, 0], size: [0.052, 0.007, 0.052], shape: [0.3, 1], material: walnut}
  ferrule: {at: [0, 0.017, 0], size: [0.031, 0.004, 0.036], shape: [0.3, 1], material: brass}
  forearm: {at: [0, 0.047, 0], size: [0.025, 0.0345, 0.029], shape: [0.2, 1], taper: 0.16, material: maple}

lights:
  key: {kind: sun, at: [3, 3.5, -3.5], power: 1.25, size: 8}
  rim: {kind: sun, at: [-0.5, 2, 4], color: "#cfe0ff", power: 0.5, shadows: false}
sky: {light: 0.6, occlusion: 0.04}

actors:
  hand:
    at: [0, 0.1, 0]
    keys:
      spread: [[0.4, 0], [0.9, 1], [1.2, 1], [1.7, 0], [4.9, 0], [5.5, 0.6]]
      little_curl: [[0, 0.1], [0.4, 0.1], [0.9, 0], [1.5, 0], [2.2, 1], [4.7, 1], [5.4, 0.1]]
      ring_curl: [[0, 0.08], [0.4, 0.08], [0.9, 0], [1.62, 0], [2.32, 1], [4.65, 1], [5.35, 0.08]]
      middle_curl: [[0, 0.06], [0.4, 0.06], [0.9, 0], [1.74, 0], [2.44, 1], [4.6, 1], [5.3, 0.06]]
      index_curl: [[0, 0.04], [0.4, 0.04], [0.9, 0], [1.86, 0], [2.56, 1], [4.55, 1], [5.25, 0.04]]
      thumb_across: [[2.5, 0], [3.05, 1], [4.25, 1], [4.75, 0]]
      wrist_forward: [[0.4, 0], [0.9, -0.2], [1.5, -0.2], [2.5, 0.1], [4.5, 0.1], [5.4, 0]]
      turn_left: [[3.3, 0], [3.75, -0.55], [3.85, -0.55], [4.3, 0]]
      tilt_right: [[5.1, 0], [5.5, 0.3], [5.9, 0]]

shots:
  - name: close
    from: 0
    camera: {at: [0.72, 0.25, -0.17], target: [0, 0.158, -0.008], fov: 27}

score:
  beats:
    spreads: {time: 0.6, tolerance: 0.15}
    curls: {time: 1.95, tolerance: 0.15}
    thumb_crosses: {time: 2.7, tolerance: 0.15}
    opens: {time: 4.8, tolerance: 0.15}

measures:
  spreads: {signal: {centroid: hand.little_3, axis: x}, falls: 6}
  curls: {after: spreads, signal: {top: {from: hand.middle_1}}, falls: 0.01}
  thumb_crosses: {after: curls, signal: {centroid: hand.thumb_3, axis: x}, falls: 40}
  opens: {after: thumb_crosses, signal: {top: {from: hand.middle_1}}, rises: 0.02}

proof:
  actors:
    hand: {rigid: true, overlap: 0.001, turn: 15}
