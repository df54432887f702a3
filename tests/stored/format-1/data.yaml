rigform: 1
kind: data
data:
  - {id: rat, hp: 3}
  - {id: ogre, hp: 40, speed: 0.5}
