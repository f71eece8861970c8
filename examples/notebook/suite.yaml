title: Count the words
entry: words.ipynb
reference: reference.ipynb
solutions: solutions
tests:
  - { name: three, input: one two three, output: 3 }
  - { name: spaces, input: "one    two" }
  - { name: one, input: word, hidden: true }
