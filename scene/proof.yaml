# What `dowel proof` holds the puppets to. Lengths are metres, and turns degrees a frame.
proof:
  actors:
    dog:
      changes: {hip_right.pitch: 12, shoulder_left.pitch: -15, waist.yaw: 20, pelvis.pitch: 8}
      rigid: true
      slip: 0.005
      drift: 0.008
      depth: 0.0015
      feet_down: 2
      overlap: 0.006
      passages:
        walking: {slip: 0.003, mean_slip: 0.0005}
        turning away: {from: 3.4, to: 4.25}
        lying down to refuse: {from: 4.25, to: 5.2}
        rising: {from: 7.7, to: 8.1}
        turning back: {from: 8.1, to: 10.3, slip: 0.003}
        lying down on the sill: {from: 23.75, to: 24.6, turn: 14}
    person:
      changes: {shoulder_right.pitch: 10, spine.pitch: -8}
      rigid: true
      slip: 0.003
      feet_down: 1
      overlap: 0.006
    door: &prop
      rigid: true
      overlap: 0.006
    blanket: *prop

  # Levels are decibels, and times seconds.
  sound:
    calls: [-16.5, -13.5]
    soft_under: [12, 15]
    room_under: 15
    true_peak: -1
    onsets: 0.01
    knocks: 0.002
    answers:
      first_call: {beat: backs_away, within: 0.5}
      second_call: {beat: turns_away, within: 0.5}
      first_comfort: {beat: looks_back, within: 0.5}
      second_comfort: {beat: comes, within: 5} # the long wait
      invitation: {beat: looks_in, within: 0.5}

  by_eye:
    - says: >-
        Model-labelled: shown only frames of the film, each of three models tells the flinch and the blanket, and two tell
        the sniff. Each infers that the dog stays on the sill to keep a way out, and adds that it could be only tired.
      frames: "07f281bcc5dd5bcb"
  unknown:
    - How the film plays to a person, in motion and with its sound.
