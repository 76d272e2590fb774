/* Writes each header's answers for every board, in rank order, and fails if a bad board is not refused. */
#include <stdio.h>

#include "snail.h"
#include "tall.h"
#include "tilebase.h"
#include "tilebase.h"

int refuses_bad_boards(void);

typedef int Distance(const unsigned char[]);
typedef char Next(const unsigned char[]);

static void visit(Distance *distance, Next *next, unsigned char cells[], int count, int place, unsigned used) {
    unsigned char tile;
    if (place == count) {
        putchar(distance(cells));
        putchar(next(cells));
    }
    for (tile = 0; tile < count; tile++) {
        if (used >> tile & 1u) continue;
        cells[place] = tile;
        visit(distance, next, cells, count, place + 1, used | 1u << tile);
    }
}

int main(void) {
    unsigned char nine[9], six[6];
    visit(tilebase_distance, tilebase_next, nine, 9, 0, 0);
    visit(snail_distance, snail_next, nine, 9, 0, 0);
    visit(tall_distance, tall_next, six, 6, 0, 0);
    return !refuses_bad_boards();
}
