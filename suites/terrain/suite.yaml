# The direct reading of the exercise; slope.yaml is the other. Expected outputs come from the reference.
title: Terrain
statement: [statement.md, statement.pt-BR.md]
entry: terrain.py
starter: [starter/terrain.py]
reference: ../../reference/terrain/terrain.py
solutions: ../../reference/terrain
generator: generate.py
validator: validate.py
points: 10
limits: { time: 3s, output: 1MB }
view: grid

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
  - name: peak-and-valley
    hint: Diagonal cells are neighbours too.
    hint.pt-BR: As células na diagonal também são vizinhas.
    input: |
      5
      4 2 +
      4 2 +
      4 2 +
      3 5 -
      3 5 -
  - name: overlap
    hint: The ground is level only if the cell and all its neighbours are 0.
    hint.pt-BR: O terreno só está plano se a célula e todas as vizinhas valem 0.
    input: |
      2
      1 1 +
      1 2 +
  - name: up-and-down
    hint: A - does not undo a +, because the ground is no longer level.
    hint.pt-BR: Um - não desfaz um +, porque o terreno já não está plano.
    input: |
      2
      1 1 +
      1 1 -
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
    hint: An operation touches nine cells at most. Do not go over the whole mesh for each.
    hint.pt-BR: Uma operação altera no máximo nove células. Não percorra a malha toda a cada uma.
    generate: { count: 1, size: 100000, seed: 2001 }

  - name: far-sides
    hidden: true
    input: |
      10
      199 5 +
      0 5 +
      7 199 -
      7 0 -
      0 90 -
      199 90 +
      60 0 +
      60 199 +
      199 199 +
      0 0 +
  - name: next-to-the-edges
    hidden: true
    input: |
      10
      1 1 +
      1 1 +
      0 2 -
      198 198 -
      198 198 -
      197 199 +
      1 198 +
      0 199 +
      198 1 -
      199 0 -
  - name: peak-cancels-valley
    hidden: true
    input: |
      6
      10 9 +
      10 11 -
      10 10 +
      29 29 -
      31 31 +
      30 30 -
  - name: near-misses
    hidden: true
    input: |
      11
      0 0 +
      0 0 -
      0 0 +
      0 0 -
      5 5 +
      5 5 -
      5 5 +
      5 7 +
      20 20 +
      20 22 +
      22 21 -
  - name: few
    hidden: true
    generate: { count: 3, size: 12, seed: 2101 }
  - name: some
    hidden: true
    generate: { count: 3, size: 100, seed: 2201 }
  - name: many
    hidden: true
    generate: { count: 1, size: 600, seed: 2301 }
  - name: longest
    hidden: true
    generate: { count: 1, size: 100000, seed: 2401 }
