voices:
  person: {pitch: 175, tract: 0.88, drives: mouth_open}

lines:
  first_call: {time: 0.95, speaker: person, manner: call, text: Come here}
  second_call: {time: 3.34, speaker: person, manner: call, text: Come here}
  first_comfort: {time: 7.30, speaker: person, manner: soft, text: It's all right}
  second_comfort: {time: 10.40, speaker: person, manner: soft, text: It's all right}
  invitation: {time: 26.30, speaker: person, manner: soft, text: Come in}
