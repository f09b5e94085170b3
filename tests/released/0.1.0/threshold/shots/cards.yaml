cards:
  title:
    background: "#0e1220"
    lines: A short film in wood
  end:
    background: "#0e1220"
    fade: [0.4, 0.5]
    heading: The End
    lines:
      - Made of superquadrics, joint angles
      - and synthesized sound.
      - ""
      - Drawn and voiced by Dowel
