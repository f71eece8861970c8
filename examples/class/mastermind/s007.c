#include <stdio.h>

int main() {
    int guess = 1111;
    while (reply != 40) {
        printf("%d\n", guess)
        scanf("%d", &reply);
        guess++;
    }
    printf("ganhei\n");
    return 0;
}
