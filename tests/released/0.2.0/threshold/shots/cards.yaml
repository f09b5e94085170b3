cards:
  title:
    background: "#0e1220"
    lines: A short film in wood
  end:
    background: "#0e1220"
    fade: [0.4, 0.5]
    figure: dog
    heading: The End
    lines: Thirty-one joints, drawn and voiced by Dowel
