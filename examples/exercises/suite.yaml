title: First steps
exercises:
  - { suite: ex1, points: 3 }
  - { suite: ex2, points: 7 }
