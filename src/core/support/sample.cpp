#include <iostream>

int main() {
    int number = 0;
    std::cin >> number;
    std::cout << number * 2 << '\n';
}
