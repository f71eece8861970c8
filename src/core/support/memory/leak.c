/* Proves that the memory check works on a machine: it must find this leak. This file is compiled as C and as C++. */
#include <stdlib.h>

int main(void) {
    char *block = (char *)malloc(40);
    return block == NULL;
}
