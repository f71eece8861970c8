# The games of suite.yaml, with the endings required and games that fix no secret.
extends: suite.yaml
title: Mastermind, strict
statement: [statement.md, statement.pt-BR.md, strict.md, strict.pt-BR.md]
game:
  endings: required

tests:
  - { name: open-1, secret: 1234 }
  - { name: open-2, secret: 6152 }
  - { name: open-3, secret: 2446 }
  - { name: open-4, secret: 1223 }
  - { name: open-5, secret: 5365 }
  - { name: open-6, secret: 1122 }
  - { name: open-7, secret: 6336 }
  - { name: open-8, secret: 4144 }
  - { name: open-9, secret: 2555 }
  - { name: open-10, secret: 6666 }
  - name: adversary
    secret: adversary
    hint: Each reply is the honest one that leaves the most secrets, so this game is a long one.
    hint.pt-BR: Cada resposta é a resposta honesta que deixa mais senhas possíveis, então esta partida é longa.
  - name: impossible
    secret: impossible
    hint: When the replies fit no secret, print erro and exit.
    hint.pt-BR: Quando nenhuma senha combinar com as respostas, imprima erro e termine.
  - name: closed
    secrets: { random: 50, seed: 2017 }
    hidden: true
