extends: course.yaml
title: The mean of two integers
limits: { time: 1s }
reference: mean.c
solutions: solutions
tests:
  - input: 2 4
  - input: 1 2
    hidden: true
