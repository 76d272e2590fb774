/* A game's shuffle and hint buttons, on the C library. */
#include <stdio.h>

#include "tilebase.h"

int main(void) {
    tilebase_engine *engine = tilebase_new(0, 0);
    uint16_t board[36], tile;
    tilebase_solution solution;

    int failed = tilebase_shuffle(engine, 6, 6, NULL, 7, board) || tilebase_hint(engine, 6, 6, board, NULL, &tile);
    if (!failed && tilebase_solve(engine, 6, 6, board, NULL, TILEBASE_EXACT, &solution) == TILEBASE_TOO_FAR) {
        puts(tilebase_message(engine));
        failed = tilebase_solve(engine, 6, 6, board, NULL, 2, &solution);
    }
    if (failed) fprintf(stderr, "%s\n", tilebase_message(engine));
    else printf("slide %d; it takes %u to %u moves\n", tile, (unsigned)solution.lower, (unsigned)solution.length);
    tilebase_free(engine);
    return failed;
}
