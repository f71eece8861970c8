// The slope reading, by recursion: a cell moves, then drags along each neighbour that it has left behind.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>

namespace {

constexpr int SIDE = 200;

std::array<std::array<int, SIDE>, SIDE> mesh;

void shift(int row, int column, int step) {
    mesh[row][column] += step;
    for (int r = std::max(row - 1, 0); r <= std::min(row + 1, SIDE - 1); r++) {
        for (int c = std::max(column - 1, 0); c <= std::min(column + 1, SIDE - 1); c++) {
            if (std::abs(mesh[r][c] - mesh[row][column]) > 1) shift(r, c, step);
        }
    }
}

}  // namespace

int main() {
    std::ios::sync_with_stdio(false);
    int count = 0;
    std::cin >> count;
    for (int i = 0; i < count; i++) {
        int row = 0;
        int column = 0;
        char sign = '+';
        std::cin >> row >> column >> sign;
        shift(row, column, sign == '+' ? 1 : -1);
    }
    for (const auto& heights : mesh) {
        for (int c = 0; c < SIDE; c++) std::cout << heights[c] << (c == SIDE - 1 ? '\n' : ' ');
    }
}
