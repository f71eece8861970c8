# The course of `npm run demo`, which moves these dates to the present week.
format: 1
title: Programming 1
timeZone: America/Sao_Paulo
roster: class.csv
staff: { t001: instructor, t002: marker }
assignments:
  - suite: fit
    opens: 2026-11-09
    deadline: 2026-11-20 23:59
    attempts: 20
    weight: 3
  - suite: terrain
    deadline: 2026-11-12 23:59
    penalty: { perDay: 10%, cap: 30% }
  - suite: mastermind
    counts: best
