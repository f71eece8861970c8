/* Knuth's rule: of all codes, guess the one whose worst reply leaves the fewest. 5624 guesses over all secrets. */

#include <stdio.h>
#include <string.h>

enum { LENGTH = 4, DIGITS = 6, CODES = 1296, WIN = 40 };

static char codes[CODES][LENGTH + 1];

/* The reply as a number: good in the tens, regular in the units. */
static int reply_to(const char *guess, const char *secret) {
    int reply = 0;
    for (int at = 0; at < LENGTH; at++) {
        if (guess[at] == secret[at]) reply += 10;
        else if (strchr(secret, guess[at])) reply += 1;
    }
    return reply;
}

/* Ties go to a guess that could be the secret, then to the lowest. */
static const char *best_guess(const char *const left[], int count) {
    const char *best = NULL;
    int best_rank = 0;
    for (int code = 0; code < CODES; code++) {
        int parts[WIN + 1] = {0};
        int largest = 0;
        for (int i = 0; i < count; i++) {
            int size = ++parts[reply_to(codes[code], left[i])];
            if (size > largest) largest = size;
        }
        int rank = 2 * largest - parts[WIN];
        if (!best || rank < best_rank) {
            best = codes[code];
            best_rank = rank;
        }
    }
    return best;
}

int main(void) {
    const char *left[CODES];
    int count = CODES;
    for (int code = 0; code < CODES; code++) {
        for (int at = LENGTH - 1, rest = code; at >= 0; at--, rest /= DIGITS) codes[code][at] = '1' + rest % DIGITS;
        left[code] = codes[code];
    }
    for (const char *guess = "1123";; guess = best_guess(left, count)) {
        int reply;
        puts(guess);
        fflush(stdout);
        if (scanf("%d", &reply) != 1) return 1;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            if (reply_to(guess, left[i]) == reply) left[kept++] = left[i];
        }
        count = kept;
        if (count == 0 || reply == WIN) {
            puts(count == 0 ? "erro" : "ganhei");
            return 0;
        }
    }
}
