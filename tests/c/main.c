/* Writes both headers' answers for every board, in rank order, and fails if a bad board is not refused. */
#include <stdio.h>

#include "snail.h"
#include "tilebase.h"
#include "tilebase.h"

int refuses_bad_boards(void);

static void visit(unsigned char cells[], int place, unsigned used) {
    unsigned char tile;
    if (place == 9) {
        putchar(tilebase_distance(cells));
        putchar(snail_distance(cells));
    }
    for (tile = 0; tile < 9; tile++) {
        if (used >> tile & 1u) continue;
        cells[place] = tile;
        visit(cells, place + 1, used | 1u << tile);
    }
}

int main(void) {
    unsigned char cells[9];
    visit(cells, 0, 0);
    return !refuses_bad_boards();
}
