# The direct reading, for students who write only the function. Expected values come from the reference.
extends: suite.yaml
title: Terrain, as a function
statement: [statement-function.md, statement-function.pt-BR.md]
languages: [python, javascript, java, c, cpp]
starter: [starter-function/terrain.py]
reference: ../../reference/terrain-function/terrain.py
solutions: ../../reference/terrain-function

# Every test has the same call. It reads the operations from the test's input, and passes each one to the function.
tests:
  - name: one-operation
    hint: X is the row and Y is the column, and both count from 0.
    hint.pt-BR: X é a linha e Y é a coluna, e as duas contam a partir de 0.
    input: |
      1
      1 3 +
    call: &operations
      python: |
        mesh = [[0] * 200 for _ in range(200)]
        for _ in range(int(input())):
            x, y, sign = input().split()
            operate(mesh, int(x), int(y), sign)
        mesh
      javascript: |
        const mesh = Array.from({ length: 200 }, () => Array(200).fill(0));
        const lines = require('fs').readFileSync(0, 'utf8').trim().split('\n').slice(1);
        for (const [x, y, sign] of lines.map((line) => line.split(' '))) operate(mesh, Number(x), Number(y), sign);
        mesh
      java: |
        int[][] mesh = new int[200][200];
        Scanner in = new Scanner(System.in);
        for (int n = in.nextInt(); n > 0; n--) operate(mesh, in.nextInt(), in.nextInt(), in.next().charAt(0));
        mesh
      c: &in-c |
        static int mesh[200][200];
        int n, x, y;
        char sign;
        if (scanf("%d", &n) == 1)
            while (scanf("%d %d %c", &x, &y, &sign) == 3) operate(mesh, x, y, sign);
        MATRIX(mesh, 200, 200)
      cpp: *in-c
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
    call: *operations
  - name: overlap
    hint: The ground is level only if the cell and all its neighbours are 0.
    hint.pt-BR: O terreno só está plano se a célula e todas as vizinhas valem 0.
    input: |
      2
      1 1 +
      1 2 +
    call: *operations
  - name: up-and-down
    hint: A - does not undo a +, because the ground is no longer level.
    hint.pt-BR: Um - não desfaz um +, porque o terreno já não está plano.
    input: |
      2
      1 1 +
      1 1 -
    call: *operations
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
    call: *operations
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
    call: *operations
  - name: long-run
    hint: An operation touches nine cells at most. Do not go over the whole mesh for each.
    hint.pt-BR: Uma operação altera no máximo nove células. Não percorra a malha toda a cada uma.
    generate: { count: 1, size: 20000, seed: 2001 }
    call: *operations

  - name: few
    hidden: true
    generate: { count: 6, size: 12, seed: 2501 }
    call: *operations
  - name: some
    hidden: true
    generate: { count: 5, size: 100, seed: 2601 }
    call: *operations
  - name: many
    hidden: true
    generate: { count: 1, size: 600, seed: 2701 }
    call: *operations
  - name: longest
    hidden: true
    generate: { count: 1, size: 20000, seed: 2801 }
    call: *operations
