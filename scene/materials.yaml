materials:
  # The puppets
  cream: {kind: paint, color: "#efe3c6"}
  patch: {kind: paint, color: "#8a5229"}
  black: {kind: paint, color: "#1d1a1a"}
  white: {kind: paint, color: "#ffffff"}
  red: {kind: paint, color: "#b92d22"}
  brass: {kind: brass}
  cord: {kind: felt, color: "#a58c62"}
  red_felt: {kind: felt, color: "#b3261f"}
  yellow_thread: {kind: felt, color: "#f0c23c"}
  limewood: {kind: wood, color: "#ecc69c", grain: 0.22}
  cardigan: {kind: felt, color: "#4f7f66"}
  ribbing: {kind: felt, color: "#3e6853"}
  trousers: {kind: paint, color: "#3d4a68"}
  hair: {kind: paint, color: "#b9b4ac"}
  leather: {kind: paint, color: "#54331f"}

  # The house
  boards: {kind: wood, color: "#a98560"}
  oak: {kind: wood, color: "#8c5f36"}
  shadow: {kind: paint, color: "#17120e"}
  clapboard: {kind: paint, color: "#8d9fa3"}
  rail: {kind: wood, color: "#6b4a30"}
  trim: {kind: paint, color: "#ddd6c4"}
  door: {kind: paint, color: "#2f5560"}
  plaster: {kind: paint, color: "#e6cda0"}
  rug: {kind: felt, color: "#8e3b2b"}
  rug_border: {kind: felt, color: "#d3a85c"}
  upholstery: {kind: felt, color: "#586b3d"}
  lampshade: {kind: glow, color: "#ffcf8a", power: 2.2}

  # The garden
  lawn: {kind: felt, color: "#33452f"}
  leaves: {kind: paint, color: "#2b4433"}
  far_leaves: {kind: paint, color: "#2c3a44"}
  bark: {kind: wood, color: "#4a3626"}
