"""Counts the positions at which a piece fits a board, for each of its four clockwise turns."""

from typing import List

Grid = List[List[str]]


def main() -> None:
    board = read_grid()
    piece = read_grid()
    counts = []
    for _ in range(4):
        counts.append(count_fits(board, piece))
        piece = turn_clockwise(piece)
    print(",".join(map(str, counts)))


def read_grid() -> Grid:
    return [input().split() for _ in range(int(input()))]


def turn_clockwise(piece: Grid) -> Grid:
    """Each column, read from the bottom up, becomes a row."""
    height, width = len(piece), len(piece[0])
    return [[piece[height - 1 - row][column] for row in range(height)] for column in range(width)]


def count_fits(board: Grid, piece: Grid) -> int:
    """A piece that is taller or wider than the board leaves a range empty, and so fits nowhere."""
    count = 0
    for top in range(len(board) - len(piece) + 1):
        for left in range(len(board[0]) - len(piece[0]) + 1):
            if fits_at(board, piece, top, left):
                count += 1
    return count


def fits_at(board: Grid, piece: Grid, top: int, left: int) -> bool:
    for row, cells in enumerate(piece):
        for column, cell in enumerate(cells):
            if cell == "X" and board[top + row][left + column] == "X":
                return False
    return True


if __name__ == "__main__":
    main()
