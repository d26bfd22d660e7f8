/* A Minesweeper agent for minesat, in C: the rule that one clue can give, or else a random cell.
 *
 *     cc -o agent examples/agent.c
 *     minesat eval --agent exec:./agent --level beginner
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char line[1 << 17], board[257][257]; /* with a rim, so that cells count from 1 */
static int height, width;

/* Counts the symbol round a cell, and if `becomes` is not 0, changes it to that. */
static int around(int row, int column, char symbol, char becomes) {
    int count = 0;
    for (int r = row - 1; r <= row + 1; r++)
        for (int c = column - 1; c <= column + 1; c++)
            if (board[r][c] == symbol) {
                count++;
                if (becomes) board[r][c] = becomes;
            }
    return count;
}

/* Marks mines as * and safe cells as s. */
static void deduce(void) {
    for (int changed = 1; changed;) {
        changed = 0;
        for (int r = 1; r <= height; r++)
            for (int c = 1; c <= width; c++) {
                if (board[r][c] < '1' || board[r][c] > '8') continue;
                int need = board[r][c] - '0' - around(r, c, '*', 0);
                if (need == 0 || need == around(r, c, '?', 0))
                    changed += around(r, c, '?', need ? '*' : 's');
            }
    }
}

/* Answers with a random one of the cells that show the symbol, if there is any. */
static int open_one(char symbol) {
    int seen = 0, row = 0, column = 0;
    for (int r = 1; r <= height; r++)
        for (int c = 1; c <= width; c++)
            if (board[r][c] == symbol && rand() % ++seen == 0) row = r, column = c;
    if (seen) printf("{\"open\": [[%d, %d]]}\n", row, column);
    return seen;
}

int main(void) {
    int playing = 0;
    while (fgets(line, sizeof line, stdin)) {
        char *rows = strstr(line, "\"rows\"");
        if (!rows) { /* the game is over, and no answer is due */
            playing = 0;
            continue;
        }
        if (!playing) srand(atoi(strchr(strstr(line, "\"random\""), ':') + 1));
        playing = 1;
        memset(board, 0, sizeof board);
        height = 0;
        for (char *row = strtok(strchr(rows, '['), "[\", ]}\n"); row; row = strtok(NULL, "\", ]}\n"))
            width = (int)strlen(strcpy(&board[++height][1], row));
        deduce();
        if (!open_one('s')) open_one('?');
        fflush(stdout); /* or minesat would wait for ever */
    }
    return 0;
}
