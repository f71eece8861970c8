#include <stdio.h>

int m[200][200];

int main() {
    int n, x, y, i, j, k, flat, tries = 0;
    char s;

    scanf("%d", &n);
    while (n <= 0 && tries < 500000) {
        printf("N must be positive, please type it again\n");
        scanf("%d", &n);
        tries++;
    }
    for (k = 0; k < n; k++) {
        scanf("%d %d %c", &x, &y, &s);
        flat = 1;
        for (i = x - 1; i <= x + 1; i++)
            for (j = y - 1; j <= y + 1; j++)
                if (i >= 0 && i < 200 && j >= 0 && j < 200 && m[i][j] != 0)
                    flat = 0;
        for (i = x - 1; i <= x + 1; i++)
            for (j = y - 1; j <= y + 1; j++)
                if (i >= 0 && i < 200 && j >= 0 && j < 200 && (!flat || (i == x && j == y)))
                    m[i][j] += s == '+' ? 1 : -1;
    }
    for (i = 0; i < 200; i++) {
        for (j = 0; j < 200; j++)
            printf("%d ", m[i][j]);
        printf("\n");
    }
    return 0;
}
