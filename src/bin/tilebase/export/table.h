/* Exact distances in the @size@ sliding puzzle to the goal @goal@.
 * Written by `tilebase export --as c`. MIT OR Apache-2.0.
 *
 * For C99 and C++. Any number of files may include it; each that calls a function holds its own copy of the table. */
#ifndef @prefix@_DISTANCE_H
#define @prefix@_DISTANCE_H

/* The least number of moves for @cells@ cells, row by row, with 0 for the blank: -1 if the board is unsolvable, and -2
 * if the cells are no board or the pointer is null. It keeps no state, so any thread may call it. */
static inline int @prefix@_distance(const unsigned char cells[]) {
    /* By lexicographic rank. */
    static const signed char distances[] = {
@distances@
    };
    unsigned long rank = 0;
    unsigned seen = 0, place, earlier;

    if (!cells) return -2;
    for (place = 0; place < @cells@; place++) {
        unsigned tile = cells[place], digit = tile;
        if (tile >= @cells@ || (seen >> tile & 1u)) return -2;
        for (earlier = 0; earlier < tile; earlier++) digit -= seen >> earlier & 1u;
        seen |= 1u << tile;
        rank = rank * (@cells@ - place) + digit;
    }
    return distances[rank];
}

/* The way the blank goes in the first optimal move: 'u', 'd', 'l' or 'r', the earliest of these if several are as good.
 * It is 0 for the goal, an unsolvable board, cells that are no board and a null pointer. Any thread may call it. */
static inline char @prefix@_next(const unsigned char cells[]) {
    const int distance = @prefix@_distance(cells);
    unsigned char next[@cells@];
    int blank = 0, place, way;

    if (distance <= 0) return 0;
    while (cells[blank] != 0) blank++;
    for (way = 0; way < 4; way++) {
        const int row = blank / @columns@ - (way == 0) + (way == 1);
        const int column = blank % @columns@ - (way == 2) + (way == 3);
        if (row < 0 || row >= @rows@ || column < 0 || column >= @columns@) continue;
        for (place = 0; place < @cells@; place++) next[place] = cells[place];
        next[blank] = cells[row * @columns@ + column];
        next[row * @columns@ + column] = 0;
        if (@prefix@_distance(next) == distance - 1) return "udlr"[way];
    }
    return 0;
}

#endif
