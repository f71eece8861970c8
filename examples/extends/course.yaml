# What every lab of a course shares.
points: 10
limits: { time: 2s, memory: 256MB }
languages:
  c: { flags: [-std=c99, -Wall, -Werror] }
