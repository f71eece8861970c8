/* The direct reading. A border of cells that always stay 0 spares the test for level ground its bounds checks. */

#include <stdio.h>

enum { SIDE = 200 };

static int mesh[SIDE + 2][SIDE + 2];

static void operate(int row, int column, int step) {
    int level = 1;
    for (int r = row - 1; r <= row + 1; r++) {
        for (int c = column - 1; c <= column + 1; c++) level = level && mesh[r][c] == 0;
    }
    int reach = level ? 0 : 1;
    for (int r = row - reach; r <= row + reach; r++) {
        for (int c = column - reach; c <= column + reach; c++) {
            if (r >= 1 && r <= SIDE && c >= 1 && c <= SIDE) mesh[r][c] += step;
        }
    }
}

int main(void) {
    int count;
    if (scanf("%d", &count) != 1) return 1;
    for (int i = 0; i < count; i++) {
        int row, column;
        char sign;
        if (scanf("%d %d %c", &row, &column, &sign) != 3) return 1;
        operate(row + 1, column + 1, sign == '+' ? 1 : -1);
    }
    for (int r = 1; r <= SIDE; r++) {
        for (int c = 1; c <= SIDE; c++) printf("%d%c", mesh[r][c], c == SIDE ? '\n' : ' ');
    }
    return 0;
}
