def read_matrix():
    return [input().split() for _ in range(int(input()))]


def turn(m):
    return list(zip(*m[::-1]))


def filled(m):
    return [(i, j) for i in range(len(m)) for j in range(len(m[0])) if m[i][j] == "X"]
