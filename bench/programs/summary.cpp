#include <bits/stdc++.h>
using namespace std;

int main() {
    size_t count = 0;
    cin >> count;
    vector<int> numbers(count);
    for (int &number : numbers) {
        cin >> number;
    }
    sort(numbers.begin(), numbers.end());
    int total = accumulate(numbers.begin(), numbers.end(), 0);
    cout << numbers.front() << ' ' << numbers.back() << ' ' << total << '\n';
    return 0;
}
