#include <stdio.h>

int main(void) {
    int count = 0, least = 1000, most = 0, total = 0;
    if (scanf("%d", &count) != 1) {
        return 1;
    }
    for (int number; count > 0 && scanf("%d", &number) == 1; count--) {
        least = number < least ? number : least;
        most = number > most ? number : most;
        total += number;
    }
    printf("%d %d %d\n", least, most, total);
    return 0;
}
