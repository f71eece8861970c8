#include <stdio.h>
#include <stdlib.h>

int main(void) {
    /* Write your code here. */
    return 0;
}
