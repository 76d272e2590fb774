/* First: tilebase export --as c -o tilebase.h */
#include <stdio.h>

#include "tilebase.h"

int main(void) {
    const unsigned char board[] = {8, 6, 7, 2, 5, 4, 3, 0, 1};
    printf("%d %c\n", tilebase_distance(board), tilebase_next(board));
    return 0;
}
