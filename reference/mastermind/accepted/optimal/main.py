"""Plays with the fewest guesses possible: 5480 over all 1296 secrets.

Each line of games.txt is the whole game for one secret, guesses and replies in turn. ../../search/search.cpp makes it.
"""

import os


def main() -> None:
    with open(os.path.join(os.path.dirname(__file__), "games.txt"), encoding="ascii") as table:
        games = [line.split() for line in table]
    while games:
        print(games[0][0], flush=True)
        reply = input().strip()
        games = [game[2:] for game in games if game[1] == reply]
        if games and reply == "40":
            print("ganhei")
            return
    print("erro")


if __name__ == "__main__":
    main()
