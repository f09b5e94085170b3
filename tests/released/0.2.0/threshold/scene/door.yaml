# The door hangs from the near jamb and opens inwards, so that it never hides the room.
rigs:
  door:
    joints:
      hinge: {}
    points:
      latch: {at: [0, 1, -0.9]}
      knob: {at: [0.105, 0.92, -0.83]}
    parts:
      panel: {at: [0, 1.0, -0.455], size: [0.01, 1.0, 0.452], facets: [4, 1], material: door}
      stile:
        {at: [0, 1.0, -0.06], size: [0.02, 0.999, 0.058], shape: [0.05, 0.15], facets: [8, 1],
         material: door, row: {count: 3, step: [0, 0, -0.395]}}
      rail:
        {at: [0, 0.1, -0.455], size: [0.019, 0.09, 0.44], shape: [0.15, 0.05], facets: [4, 3],
         material: door, row: {count: 3, step: [0, 0.9, 0]}}
      spindle: {at: [0, 0.92, -0.83], size: [0.085, 0.009, 0.009], facets: [4, 3], material: brass}
      knob:
        {at: [-0.085, 0.92, -0.83], size: [0.02, 0.034, 0.034], material: brass,
         row: {count: 2, step: [0.17, 0, 0]}}
    controls:
      open: {hinge.yaw: 168}

actors:
  door:
    rig: door
    at: [0.46, 0, 0.455]
    keys:
      # She turns the knob and pushes, and its own weight takes it wide.
      open: [[open + 0.02, 0.085], [open + 0.14, 0.11], [open + 0.5, 0.48], [open + 0.98, 1]]
