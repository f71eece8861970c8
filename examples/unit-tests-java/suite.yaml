# JUnit 5. A file that imports JUnit 4 works in the same way.
title: Leap years
reference: solutions/Leap.java
solutions: solutions
tests:
  - unit: LeapTest.java
