# The program asks for amounts until it reads 0, and prints the total after each. It refuses a negative amount.
title: A running total
reference: total.py
solutions: solutions
prompts: ignore # students choose the words of their prompts

tests:
  # With `echo`, the output is written as a terminal shows it.
  - name: example
    echo: true
    input: |
      5
      7
      0
    output: |
      Amount: 5
      Total 5
      Amount: 7
      Total 12
      Amount: 0
  # Without it, the output holds only the answers.
  - name: negative
    input: |
      -2
      3
      0
    output: |
      Refused
      Total 3
  # With no output, the reference's answers are expected.
  - name: one-amount
    input: |
      40
      0
