# A child throws a ball for a dog. acting.yaml directs them with actions.
#
# The path is at y = 0, and two steps lead up to the lawn, along +X. The cameras stay on the +Z side.
dowel: 1
title: Fetch
size: [1280, 720]
duration: pat + 3

include: [<child>, <hound>, garden.yaml, acting.yaml, score.yaml]

camera: {aperture: 0.012, vignette: 0.2}

shots:
  - name: arrival
    from: 0
    fade: 0.5
    camera:
      at: [[0, [-3.3, 1.05, 3]], [5, [-0.9, 0.95, 3]]]
      target: {follow: ann, offset: [1.15, 0, 0], lag: 0.6}
      fov: [[0, 40], [5, 33]]
  - name: pick_up
    from: pick_up - 1.3
    camera: {at: [2.5, 0.85, 2.7], target: [1.7, 0.72, -0.15], fov: 30}
  - name: throw
    from: throw - 1
    camera:
      at: [1.9, 1, 3.5]
      target: [[throw, [2.05, 0.85, 0]], [throw + 0.9, [3.7, 0.8, 0]], [throw + 1.6, [4.3, 0.6, 0]]]
      fov: 33
  - name: run
    from: throw + 1.6
    camera:
      at: {follow: dog, offset: [1, 0.2, 2.2], lag: 0.25}
      target: {follow: dog, offset: [0.5, 0, 0], lag: 0.15}
      fov: 28
      handheld: 0.4
  - name: return
    from: catch + 1.2
    camera: {at: {follow: dog, offset: [-1.7, 0.14, 1.3], lag: 0.2}, target: {follow: dog, offset: [-0.2, 0.04, 0], lag: 0.15}, fov: 25}
  - name: reward
    from: back - 1.1
    camera: {at: [1.75, 0.75, 2.7], target: [1.55, 0.76, 0], fov: 29}
  - name: friends
    from: pat + 0.9
    camera: {at: [[pat + 0.9, [3.1, 0.55, 1.9]], [pat + 2.9, [2.95, 0.55, 1.7]]], target: [1.5, 0.66, 0], fov: 29}

voices:
  ann: {pitch: 290, tract: 0.78}
lines:
  ready: {time: throw - 2.5, speaker: ann, manner: call, text: "Ready? Go and fetch it!"}
  praise: {time: pat + 1.1, speaker: ann, text: "Good dog!"}

sounds:
  breeze: {kind: wind, level: -52}
