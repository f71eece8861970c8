# node:test, which comes with Node.js.
title: Leap years
reference: solutions/leap.js
solutions: solutions
tests:
  - unit: leap.test.js
