#include <stdio.h>

int main(void) {
    int a, b, unused;
    if (scanf("%d %d", &a, &b) != 2) {
        return 1;
    }
    printf("%.1f\n", (a + b) / 2.0);
    return 0;
}
