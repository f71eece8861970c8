#include <stdio.h>

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) {
        return 1;
    }
    printf("%.1f\n", (double)((a + b) / 2));
    return 0;
}
