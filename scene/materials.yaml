# The set is a miniature, so its grain and its gouge marks are larger than life.
materials:
  # The house
  black: {kind: paint, color: "#221e1d", wear: 0.3}
  red: {kind: paint, color: "#a8342a", wear: 0.5}
  brass: {kind: brass}
  boards: {kind: wood, color: "#7a6c5e", grain: 1.8, figure: 1.3, gloss: 0.28, bevel: 0.008}
  floor: {kind: wood, color: "#5e3d25", grain: 1.8, gloss: 0.3, bevel: 0.008}
  oak: {kind: wood, color: "#8c5f36", grain: 1.5}
  sill: {kind: wood, color: "#c9a05c", grain: 1.2, gloss: 0.5}
  shadow: {kind: paint, color: "#17120e", grain: 0}
  clapboard: {kind: paint, color: "#3f6468", grain: 2, wear: 0.6, bevel: 0.008, gloss: 0.3}
  rail: {kind: paint, color: "#a39c88", grain: 2, wear: 0.6, gloss: 0.3}
  trim: {kind: paint, color: "#a39c88", grain: 2, wear: 0.6, figure: 0.8, bevel: 0.008, gloss: 0.3}
  door: {kind: paint, color: "#8a3527", grain: 2, wear: 0.55, bevel: 0.008}
  paper: {kind: paint, color: "#a58858", wear: 0, gloss: 0.1, figure: 0.4}
  striping: {kind: paint, color: "#8a6440", wear: 0, gloss: 0.1, figure: 0.4}
  panelling: {kind: paint, color: "#4d6250", grain: 2, wear: 0.4, bevel: 0.01}
  coir: {kind: felt, color: "#7d5c30", grain: 3, figure: 1.6}
  rug: {kind: felt, color: "#6e2e24", grain: 2}
  upholstery: {kind: felt, color: "#4a5a3a", grain: 2}
  wicker: {kind: wood, color: "#b98c4c", grain: 0.6}
  blanket: {kind: felt, color: "#a8322c", grain: 2}
  plaid: {kind: felt, color: "#80362c", grain: 0.8}
  fleece: {kind: felt, color: "#e0d2b4", grain: 2}
  china: {kind: paint, color: "#e0dccd", gloss: 0.7}
  blue: {kind: paint, color: "#3f5f8c", wear: 0.5}
  clay: {kind: paint, color: "#a9583a", wear: 0.5}
  lampshade: {kind: glow, color: "#ffc070", power: 4}
  flame: {kind: glow, color: "#ffb050", power: 7, grain: 0}
  wax: {kind: glow, color: "#ffd090", power: 0.7, grain: 0}
  wick: {kind: glow, color: "#ffb050", power: 22, grain: 0}
  embers: {kind: glow, color: "#ff7018", power: 3}
  curtain: {kind: glow, color: "#f09040", power: 1.1}

  # The garden
  lawn: {kind: felt, color: "#2c4030"}
  leaves: {kind: paint, color: "#2f5546", grain: 6, wear: 0.5, gloss: 0.1}
  light_leaves: {kind: paint, color: "#54744a", grain: 6, wear: 0.5, gloss: 0.1}
  fallen: {kind: paint, color: "#b4602a", wear: 0, grain: 0}
  bark: {kind: wood, color: "#5a4030", grain: 4}
  near_hill: {kind: paint, color: "#3c5468", grain: 0, gloss: 0}
  far_hill: {kind: paint, color: "#8a7490", grain: 0, gloss: 0}
  firefly: {kind: glow, color: "#ffd870", power: 9, grain: 0}
