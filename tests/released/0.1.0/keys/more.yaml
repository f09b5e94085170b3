materials: {spare: {}}
