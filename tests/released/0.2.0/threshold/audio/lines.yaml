voices:
  person: {pitch: 175, tract: 0.88}

lines:
  first_call: {time: call, speaker: person, manner: call, text: Come here}
  second_call: {time: reach, speaker: person, manner: call, text: Come here}
  first_comfort: {time: back, speaker: person, manner: soft, text: It's all right}
  second_comfort: {time: soothe, speaker: person, manner: soft, text: It's all right}
  invitation: {time: invite, speaker: person, manner: soft, text: Come in}
