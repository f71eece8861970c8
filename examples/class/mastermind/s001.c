#include <stdio.h>
#include <string.h>

char codes[1296][5];
int n = 0;

int answer(char *guess, char *secret) {
    int i, r = 0;
    for (i = 0; i < 4; i++) {
        if (guess[i] == secret[i]) r += 10;
        else if (strchr(secret, guess[i])) r += 1;
    }
    return r;
}

int main() {
    char guess[5] = "1123";
    int i, j, r, best;

    for (i = 0; i < 1296; i++) {
        codes[n][0] = '1' + i / 216;
        codes[n][1] = '1' + i / 36 % 6;
        codes[n][2] = '1' + i / 6 % 6;
        codes[n][3] = '1' + i % 6;
        n++;
    }
    while (n > 0) {
        printf("%s\n", guess);
        fflush(stdout);
        if (scanf("%d", &r) != 1) return 1;
        if (r == 40) {
            printf("ganhei\n");
            return 0;
        }
        for (i = 0, j = 0; i < n; i++)
            if (answer(guess, codes[i]) == r) memmove(codes[j++], codes[i], 5);
        n = j;
        /* next guess: the code that can get the most different answers */
        best = 0;
        for (i = 0; i < n; i++) {
            int seen[41] = {0}, different = 0;
            for (j = 0; j < n; j++)
                if (seen[answer(codes[i], codes[j])]++ == 0) different++;
            if (different > best) {
                best = different;
                strcpy(guess, codes[i]);
            }
        }
    }
    printf("erro\n");
    return 0;
}
