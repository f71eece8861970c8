# The slope reading of the exercise. Expected outputs come from the reference.
extends: suite.yaml
title: Terrain with slopes
statement: [statement-slope.md, statement-slope.pt-BR.md]
reference: ../../reference/terrain-slope/slope.py
solutions: ../../reference/terrain-slope
generator: generate-slope.py
validator: validate-slope.py
limits: { time: 5s }

tests:
  - name: no-operations
    hint: With N = 0 the mesh is still printed.
    hint.pt-BR: Com N = 0 a malha também é impressa.
    input: |
      0
  - name: one-operation
    hint: X is the row and Y is the column, and both count from 0.
    hint.pt-BR: X é a linha e Y é a coluna, e as duas contam a partir de 0.
    input: |
      1
      1 3 +
  - name: hill
    hint: A neighbour that moves may drag its own neighbours along, diagonal ones too.
    hint.pt-BR: Uma vizinha que se move pode arrastar as próprias vizinhas, inclusive as diagonais.
    input: |
      3
      2 2 +
      2 2 +
      2 2 +
  - name: overlap
    hint: A neighbour moves only when it is left more than one unit away.
    hint.pt-BR: Uma vizinha só se move quando fica a mais de uma unidade de diferença.
    input: |
      2
      1 1 +
      1 2 +
  - name: hill-and-valley
    hint: A cell that sinks drags its neighbours down, even those on a hill.
    hint.pt-BR: Uma célula que afunda puxa as vizinhas para baixo, mesmo as que estão em um morro.
    input: |
      6
      4 2 +
      4 2 +
      4 2 +
      3 5 -
      3 5 -
      3 5 -
  - name: corners
    hint: A corner has three neighbours. Nothing wraps round to the far side.
    hint.pt-BR: Um canto tem três vizinhas. Nada dá a volta para o outro lado.
    input: |
      8
      0 0 -
      0 0 -
      0 199 +
      0 199 +
      199 0 +
      199 0 +
      199 199 -
      199 199 -
  - name: edges
    hint: A cell on an edge has five neighbours.
    hint.pt-BR: Uma célula na borda tem cinco vizinhas.
    input: |
      8
      0 50 +
      0 50 +
      70 0 -
      70 0 -
      199 120 -
      199 120 -
      140 199 +
      140 199 +
  - name: long-run
    hint: Visit only the cells that move and their neighbours, not the whole mesh.
    hint.pt-BR: Visite só as células que se movem e as vizinhas delas, e não a malha toda.
    generate: { count: 1, size: 20000, seed: 3001 }

  - name: far-sides
    hidden: true
    input: |
      9
      199 5 +
      199 5 +
      0 5 -
      7 199 -
      7 199 -
      7 0 +
      0 90 -
      0 90 -
      199 90 +
  - name: slopes-reach-the-edges
    hidden: true
    input: |
      8
      2 1 +
      2 1 +
      2 1 +
      2 1 +
      197 198 -
      197 198 -
      197 198 -
      197 198 -
  - name: crater
    hidden: true
    input: |
      9
      50 60 +
      50 60 +
      50 60 +
      50 60 +
      50 60 -
      50 60 -
      50 60 -
      50 60 -
      50 60 -
  - name: up-and-down
    hidden: true
    input: |
      8
      1 1 +
      1 1 -
      9 9 -
      9 9 -
      9 9 +
      9 9 +
      20 20 +
      21 21 -
  - name: few
    hidden: true
    generate: { count: 3, size: 12, seed: 3101 }
  - name: some
    hidden: true
    generate: { count: 3, size: 100, seed: 3201 }
  - name: many
    hidden: true
    generate: { count: 1, size: 600, seed: 3301 }
  - name: longest
    hidden: true
    generate: { count: 1, size: 100000, seed: 3401 }
