/* One operation of the direct reading. */

enum { SIDE = 200 };

void operate(int mesh[SIDE][SIDE], int x, int y, char sign) {
    int step = sign == '+' ? 1 : -1;
    int top = x > 0 ? x - 1 : x, bottom = x < SIDE - 1 ? x + 1 : x;
    int left = y > 0 ? y - 1 : y, right = y < SIDE - 1 ? y + 1 : y;
    int level = 1;
    for (int r = top; r <= bottom; r++) {
        for (int c = left; c <= right; c++) level = level && mesh[r][c] == 0;
    }
    for (int r = top; r <= bottom; r++) {
        for (int c = left; c <= right; c++) {
            if (!level || (r == x && c == y)) mesh[r][c] += step;
        }
    }
}
