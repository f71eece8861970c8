# Each test puts files in the program's working folder.
title: Count a word in a file
reference: count.py
solutions: solutions
tests:
  - name: as-named
    data: [texts/rain.txt]
    args: [rain.txt]
    input: rain
  - name: renamed
    data: { text.txt: texts/sea.txt }
    args: [text.txt]
    input: sea
    hidden: true
