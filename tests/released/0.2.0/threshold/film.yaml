# The Threshold: at dusk, a stray dog on a porch makes up its mind.
#
# X runs out from the door, square to it; the door frame stands at x = 0.56. The dog keeps to z = 0,
# the sun has set toward -Z, and the boards are at y = 0.
dowel: 1
title: The Threshold
fps: 24
size: [1280, 720]
duration: 32

include:
  - scene/moments.yaml
  - scene/materials.yaml
  - scene/lights.yaml
  - scene/porch.yaml
  - scene/room.yaml
  - scene/garden.yaml
  - scene/door.yaml
  - <dog>
  - scene/dog.yaml
  - scene/dog-acting.yaml
  - <human>
  - scene/person.yaml
  - scene/person-poses.yaml
  - scene/person-acting.yaml
  - scene/blanket.yaml
  - scene/baked.yaml
  - scene/score.yaml
  - scene/measures.yaml
  - scene/proof.yaml
  - shots/edit.yaml
  - shots/cards.yaml
  - audio/lines.yaml
  - audio/sounds.yaml
