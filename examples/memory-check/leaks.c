#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    char word[100];
    if (scanf("%99s", word) != 1) return 1;
    char *twice = malloc(2 * strlen(word) + 1);
    strcpy(twice, word);
    strcat(twice, word);
    puts(twice);
    return 0;
}
