# The door hangs from the near jamb and opens inwards, so that it never hides the room.
rigs:
  door:
    joints:
      hinge: {}
    points:
      latch: {at: [0, 1, -0.9]}
    parts:
      panel: {at: [0, 1.0, -0.455], size: [0.01, 1.0, 0.452], facets: [4, 1], material: door}
      stile:
        {at: [0, 1.0, -0.06], size: [0.02, 0.999, 0.058], shape: [0.05, 0.15], facets: [8, 1],
         material: door, row: {count: 3, step: [0, 0, -0.395]}}
      rail:
        {at: [0, 0.1, -0.455], size: [0.019, 0.09, 0.44], shape: [0.15, 0.05], facets: [4, 3],
         material: door, row: {count: 3, step: [0, 0.9, 0]}}
      spindle: {at: [0, 1.0, -0.85], size: [0.06, 0.009, 0.009], shape: [0.5, 0.3], material: brass}
      knob:
        {at: [-0.062, 1.0, -0.85], size: [0.018, 0.028, 0.028], material: brass,
         row: {count: 2, step: [0.124, 0, 0]}}
    controls:
      open: {hinge.yaw: 100}

actors:
  door:
    rig: door
    at: [0.46, 0, 0.455]
    keys:
      # A push from the person starts it, and at 6.2 s its own weight takes it wide.
      open: [[5.14, 0.2], [5.44, 0.33], [6.2, 0.37], [6.65, 0.68], [7.1, 0.95], [7.5, 0.92]]
