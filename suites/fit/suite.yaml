title: Encaixe 2D
statement: [statement.md, statement.pt-BR.md]
entry: lab11.py
starter: [starter/lab11.py]
reference: ../../reference/fit/fit.py
solutions: ../../reference/fit
generator: generate.py
validator: validate.py
points: 10
limits: { time: 1s, output: 1MB }

tests:
  - name: example-1
    input: |
      5
      . X X . X .
      X . . . . X
      X . . . . X
      . X X X X .
      X X X X X X
      3
      X . .
      . X X
      . X X
    output: 1,2,1,1
  - name: example-2
    input: |
      7
      X X X X X X X
      X X X X X X X
      X X X . X X X
      X X . . . X X
      X X X X X X X
      X X X X X X X
      X X X X X X X
      2
      X X
      X .
    output: 0,0,1,1
  - name: example-3
    input: |
      12
      . . . . . . . . . . . .
      . . . . . . . . . . . .
      . . . . . . . . . . . .
      . . . X . . . X . . . X
      . . . . . . . . . . . .
      . . . . . . . . . . . .
      . . . . . . . . . . . .
      . . . X . . . X . . . X
      . . . . . . . . . . . .
      . . . . . . . . . . . .
      . . . . . . . . . . . .
      . . . X . . . X . . . X
      4
      X X X X
      X X X X
      X X X X
      . X X X
    output: 6,4,6,9
  - name: one-cell
    hint: A turn that leaves the piece as it was is counted all the same.
    hint.pt-BR: Um giro que deixa a peça como estava também conta.
    input: |
      1
      .
      1
      X
    output: 1,1,1,1
  - name: corners
    hint: The piece may touch any edge of the board, the bottom and the right too.
    hint.pt-BR: A peça pode encostar em qualquer borda do tabuleiro, inclusive na de baixo e na da direita.
    input: |
      5
      . . X . .
      . X X X .
      X X X X X
      . X X X X
      . . X X X
      2
      X X
      X .
    output: 1,1,0,1
  - name: turned-too-big
    hint: A turned piece may be taller or wider than the board. It then fits nowhere.
    hint.pt-BR: Depois de girada, a peça pode ficar mais alta ou mais larga que o tabuleiro. Aí ela não cabe em lugar nenhum.
    input: |
      2
      . . . . .
      . X . . .
      2
      X X X
      X . .
    output: 2,0,1,0
  - name: empty-border
    hint: Empty rows and columns are part of the piece, and must lie inside the board.
    hint.pt-BR: Linhas e colunas vazias fazem parte da peça, e precisam ficar dentro do tabuleiro.
    input: |
      4
      . . X .
      . . . .
      X . . .
      . . . X
      3
      . . .
      . X .
      . X X
    output: 3,2,3,3
  - files: open/*.in

  - files: closed/*.in
    hidden: true
  - name: small
    generate: { count: 2, size: 7, seed: 1101 }
    hidden: true
  - name: large
    generate: { count: 4, size: 15, seed: 1201 }
    hidden: true
