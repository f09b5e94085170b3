# Two voxel stags walk and then gallop. stags.yaml rigs them by regions.
dowel: 1
title: Stag
size: [1280, 720]
duration: 9
moments: {bolt: 4.5}

include: [stags.yaml]

materials:
  turf: {kind: felt, color: "#6f8f4a", grain: 4}
set:
  turf: {at: [8, -0.1, 0], size: [60, 0.1, 40], facets: [4, 1], material: turf, ground: true}
lights:
  sun: {at: [3, 4, 5], power: 1.1}

actors:
  stag:
    at: [-2, 0, -1]
    actions:
      - {look: stumpy, from: 0.5, to: 1.5}
      - {go: [[1, -1]], gait: walk, from: 0.5, to: bolt}
      - {go: [[13, -1]], gait: gallop, from: bolt, to: 8.6}
  stumpy:
    at: [1.4, 0, -2.2]
    actions:
      - {go: [[2.8, -2.2]], gait: walk, from: 0.3, to: bolt}
      - {go: [[6.6, -2.2]], gait: gallop, from: bolt, to: 8.6}

shots:
  - name: walk
    camera: {at: [[0, [0.6, 0.7, 4.6]], [bolt, [2.2, 0.6, 4.2]]], target: [[0, [-0.3, 0.9, -1]], [bolt, [1.8, 0.9, -1]]], fov: 30}
  - name: stag
    from: bolt + 0.7
    camera: {at: {follow: stag, offset: [1.5, 0, 5]}, target: {follow: stag}, fov: 30}
  - name: stumpy
    from: bolt + 2.5
    camera: {at: {follow: stumpy, offset: [1.2, -0.5, 3.4]}, target: {follow: stumpy}, fov: 30}
