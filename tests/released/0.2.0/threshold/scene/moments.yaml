# The turns of the story. The acting, the edit and the sound all hang from these.
moments:
  call: 0.95 # she calls, and the dog backs away
  halt: 2.3
  reach: 3.34 # she calls again, and it turns its back
  spin: 83f
  down: 4.2
  hurt: 4.8
  aside: 5.4 # she gives up the doorway
  open: 6.2
  offer: 6.8
  back: 7.3 # she speaks softly, and it looks back
  round: 8.1
  steps: 195f
  soothe: 10.4
  doubt: 11.5 # it looks at the garden, and could leave
  dare: 13
  come: 14.5
  falter: 16.9
  yield: 17 # she gives ground again, and backs into the room
  pass: 20.5
  sniff: 22.15
  flinch: 22.95
  fold: 23.7 # she beckons it on, and it lies down where it is
  touch: 24.8
  invite: 26.3
  choose: 28 # it has seen the bed, and will come no further
  accept: 705f # so she comes to it
  rest: 30.2
