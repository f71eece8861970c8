/* Its guess stays in the buffer while it waits for the reply. */
#include <stdio.h>

int main(void) {
    char reply[16];
    printf("500\n");
    return scanf("%15s", reply) != 1;
}
