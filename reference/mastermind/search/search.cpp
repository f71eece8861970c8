// Finds a Mastermind strategy with the fewest guesses over all 1296 secrets, under the course's reply rule, and prints
// it as the table of accepted/optimal: a line for each secret, holding the guesses and replies of its game.
//
// The cost of a set of secrets is one guess for each of them, plus the costs of the parts into which the best guess
// splits the set. The search is exhaustive. It stays small because guesses are tried in order of a lower bound and
// dropped once they cannot beat the best so far, because what is learnt about a set is kept, and because only one is
// tried of the guesses that a symmetry of the game so far makes alike.

#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <limits>
#include <map>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

namespace {

constexpr int LENGTH = 4;
constexpr int DIGITS = 6;
constexpr int CODES = DIGITS * DIGITS * DIGITS * DIGITS;
// A reply is stored as good * (LENGTH + 1) + regular. The winning one is the highest.
constexpr int WIN = LENGTH * (LENGTH + 1);
// Good and regular add up to LENGTH at most, which leaves this many replies besides the winning one.
constexpr int OTHER_REPLIES = (LENGTH + 1) * (LENGTH + 2) / 2 - 1;

using Code = std::uint16_t;  // A code's rank: 0 is 1111.
using Secrets = std::vector<Code>;
using Symmetry = std::array<Code, CODES>;  // What each code becomes when positions and digits are permuted.
using Symmetries = std::vector<const Symmetry*>;

// `cost` is exact once there is a guess, and a lower bound until then.
struct Knowledge {
    int cost = 0;
    int guess = -1;
};

std::array<std::string, CODES> texts;
std::array<std::array<std::uint8_t, CODES>, CODES> replies;  // By guess, then by secret.
std::array<int, CODES + 1> leastCost;                        // By the size of a set.
std::map<Secrets, Knowledge> known;

void fillTables() {
    for (int code = 0; code < CODES; code++) {
        for (int unit = CODES / DIGITS; unit > 0; unit /= DIGITS) {
            texts[code] += static_cast<char>('1' + code / unit % DIGITS);
        }
    }
    for (int guess = 0; guess < CODES; guess++) {
        for (int secret = 0; secret < CODES; secret++) {
            for (int at = 0; at < LENGTH; at++) {
                if (texts[guess][at] == texts[secret][at]) replies[guess][secret] += LENGTH + 1;
                else if (texts[secret].find(texts[guess][at]) != std::string::npos) replies[guess][secret]++;
            }
        }
    }
    // At best one secret is found with one guess, OTHER_REPLIES with two, its square with three, and so on.
    for (int size = 1, guesses = 1, room = 1; size <= CODES; guesses++, room *= OTHER_REPLIES) {
        for (int used = 0; used < room && size <= CODES; used++, size++) leastCost[size] = leastCost[size - 1] + guesses;
    }
}

std::vector<Symmetry> allSymmetries() {
    std::vector<Symmetry> all;
    std::array<int, LENGTH> positions;
    std::array<int, DIGITS> digits;
    std::iota(positions.begin(), positions.end(), 0);
    std::iota(digits.begin(), digits.end(), 0);
    do {
        do {
            Symmetry& symmetry = all.emplace_back();
            for (int code = 0; code < CODES; code++) {
                for (int at : positions) symmetry[code] = symmetry[code] * DIGITS + digits[texts[code][at] - '1'];
            }
        } while (std::next_permutation(digits.begin(), digits.end()));
    } while (std::next_permutation(positions.begin(), positions.end()));
    return all;
}

// The secrets that are left after each reply but the winning one, largest part first.
std::vector<Secrets> split(const Secrets& secrets, int guess) {
    std::vector<Secrets> parts(WIN);
    for (Code secret : secrets) {
        if (secret != guess) parts[replies[guess][secret]].push_back(secret);
    }
    std::erase_if(parts, [](const Secrets& part) { return part.empty(); });
    std::stable_sort(parts.begin(), parts.end(), [](const Secrets& a, const Secrets& b) { return a.size() > b.size(); });
    return parts;
}

// The guesses worth trying, each after a lower bound of its cost, most promising first.
std::vector<std::pair<int, int>> rankGuesses(const Secrets& secrets, const Symmetries& symmetries) {
    const int size = static_cast<int>(secrets.size());
    std::vector<std::pair<int, int>> ranked;
    for (int guess = 0; guess < CODES; guess++) {
        const auto lowers = [guess](const Symmetry* symmetry) { return (*symmetry)[guess] < guess; };
        if (std::any_of(symmetries.begin(), symmetries.end(), lowers)) continue;
        std::array<int, WIN + 1> sizes{};
        for (Code secret : secrets) sizes[replies[guess][secret]]++;
        const bool tellsNothing = std::find(sizes.begin(), sizes.begin() + WIN, size) != sizes.begin() + WIN;
        if (tellsNothing) continue;
        int bound = size;
        for (int reply = 0; reply < WIN; reply++) bound += leastCost[sizes[reply]];
        ranked.emplace_back(bound, guess);
    }
    std::sort(ranked.begin(), ranked.end());
    return ranked;
}

// The cost of the set if that is below `limit`; otherwise a lower bound that is not.
int solve(const Secrets& secrets, const Symmetries& symmetries, int limit) {
    if (secrets.size() <= 2) return leastCost[secrets.size()];
    Knowledge& knowledge = known[secrets];
    if (knowledge.guess >= 0 || knowledge.cost >= limit) return knowledge.cost;
    for (auto [cost, guess] : rankGuesses(secrets, symmetries)) {
        if (cost >= limit) break;
        Symmetries kept;
        for (const Symmetry* symmetry : symmetries) {
            if ((*symmetry)[guess] == guess) kept.push_back(symmetry);
        }
        for (const Secrets& part : split(secrets, guess)) {
            cost -= leastCost[part.size()];
            cost += solve(part, kept, limit - cost);
            if (cost >= limit) break;
        }
        if (cost < limit) {
            limit = cost;
            knowledge.guess = guess;
        }
    }
    knowledge.cost = limit;
    return limit;
}

void printGame(Secrets left, Code secret) {
    for (;;) {
        const int guess = left.size() <= 2 ? left.front() : known.at(left).guess;
        const int reply = replies[guess][secret];
        std::cout << texts[guess] << ' ' << reply / (LENGTH + 1) << reply % (LENGTH + 1) << (reply == WIN ? '\n' : ' ');
        if (reply == WIN) return;
        std::erase_if(left, [&](Code other) { return replies[guess][other] != reply; });
    }
}

}  // namespace

int main() {
    fillTables();
    const std::vector<Symmetry> all = allSymmetries();
    Symmetries symmetries;
    for (const Symmetry& symmetry : all) symmetries.push_back(&symmetry);
    Secrets secrets(CODES);
    std::iota(secrets.begin(), secrets.end(), 0);

    const int total = solve(secrets, symmetries, std::numeric_limits<int>::max());
    for (Code secret : secrets) printGame(secrets, secret);
    std::cerr << total << " guesses in all\n";
}
