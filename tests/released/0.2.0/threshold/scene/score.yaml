# When each of the dog's choices is due. The story and these times are from the PAELEO project.
score:
  beats:
    backs_away: {time: 1.000}
    stops: {time: 2.333}
    turns_away: {time: 3.417}
    looks_back: {time: 7.458}
    comes: {time: 14.708}
    lies_down: {time: 23.792}
    looks_in: {time: 26.400}
