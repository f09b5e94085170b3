dowel: 1
title: Edits
fps: 2
size: [96, 54]
duration: 6
include: [more.yaml]
materials:
  coat: {kind: paint, color: '#307040', grain: 30, bevel: 0.05}
  shoe: {}
  boards: {grain: 20}
  shade: {kind: glow, power: 0.5}
lights:
  sun:
    at: [2, 3, 4]
    power: 0.6
  spot:
    kind: spot
    at: [-1, 2, 2]
    power:
    - [-1, 0, hold]
    - [2, 5, hold]
    - [4, 0]
sky:
  glow: '#804020'
  clouds: 0.5
  moon_size: 15
  moon_toward: [-0.4, 0.1, -1]
set:
  floor:
    at: [0, -0.05, 0]
    size: [2, 0.05, 1.5]
    material: boards
    ground: true
    facets: [4, 1]
  wall:
    at: [0.8, 0.6, -1]
    size: [1, 0.6, 0.2]
    material: coat
    marks:
      spot:
        at: [-0.5, 0, 0.2]
        size: [0.4, 0.2]
        facing: right
        color: '#ffffff'
      hidden:
        at: [0, 0.3, -0.2]
        size: 0.2
        facing: left
        color: '#ffffff'
      seam:
        from: [0.1, -0.3, 0.2]
        to: [0.9, 0.3, 0.2]
        width: 0.1
        facing: right
    facets: [4, 1]
  globe:
    at: [-1.4, 0.3, 0]
    size: [0.25, 0.3, 0.25]
    material: shade
    row:
      count: 2
      step: [0, 0.6, 0]
rigs:
  toy:
    joints:
      body: {}
      arm:
        parent: body
        offset: [0, 0.7, 0]
        anchors:
          profile: [0, 0.7, 0]
      hand:
        parent: arm
        offset: [0.4, 0, 0]
    points:
      sole: {joint: body}
      tip:
        joint: hand
        at: [0.1, 0, 0]
    parts:
      foot:
        at: [0, 0.1, 0]
        size: [0.2, 0.1, 0.1]
        material: shoe
        facets: [4, 1]
      arm:
        joint: arm
        at: [0.2, 0, 0]
        size: [0.2, 0.06, 0.06]
        facets: 6
      hand:
        joint: hand
        size: [0.12, 0.12, 0.12]
        facets: 6
    limbs:
      arms:
        joints: [arm]
    feet:
      one: {part: foot, point: sole}
    controls:
      mouth: {hand.y: 0.4}
      nod: {hand.y: -0.4}
    poses:
      bow: {arm.pitch: -50}
      upright: {arm.pitch: 50}
    gaits:
      hop:
        stride: 0.7
        keys:
          arm.yaw: [20, 60, -40]
        low: bow
        low_keys:
          arm.yaw: [-30, 10, 50]
    waves:
      wag:
        joints: [arm, hand]
        axis: pitch
        degrees: 30
        rate: 0.7
      trail:
        joints: [arm]
        axis: pitch
        degrees: 300
        follows: x
  tall:
    extends: toy
    joints:
      hand:
        offset: [0, 0.5, 0]
actors:
  puppet:
    rig: toy
    keys:
      x: {csv: path.csv, time: t, value: x}
      y:
      - [0, 0.4]
      - [1, 0]
      hop:
      - [-1, 0, hold]
      - [2, 1, hold]
      - [4, 0]
      wag:
      - [-1, 0, hold]
      - [2, 1, hold]
      - [4, 0]
      trail:
      - [-1, 0, hold]
      - [2, 1, hold]
      - [4, 0]
    poses:
    - - 2
      - {}
    - - 2.5
      - {bow: 0.5}
    - - 3.9
      - {}
shots:
- name: one
  from: 0
  camera:
    at: [0, 1, 4]
    target: [0, 0.6, 0]
- from: 2
  camera:
    at: [0, 1, 3]
    target: [0, 0.6, 0]
    aperture: 0.4
- from: 4
  camera:
    at: [0.5, 1, 4]
    target: [0, 0.6, 0]
voices:
  puppet: {drives: mouth}
  narrator: {}
lines:
  call: {time: 4.3, speaker: puppet, text: 'Ah, go on'}
sounds:
  cloth: {kind: rustle, parts: puppet.hand}
  fall: {kind: clatter, parts: puppet.arm}
  hinge: {kind: creak, joint: puppet.arm}
  room: {kind: hum, level: -30, at: puppet.tip}
acoustics: {reflection: 0.3}
cards:
  title: {duration: 1, fade: 0, lines: By us}
  end: {duration: 1, fade: 0, heading: End}
score:
  beats:
    lands: {time: 1}
signals:
  seen: {pixels: puppet}
measures:
  lands: {signal: seen, moves: 3}
invariants:
  timely: {says: It is on time., beats: on_time}
proof:
  actors:
    puppet: {slip: 1}
