// The solution in a plain loop over JSON lines. C++ has no JSON reader, so this picks out the digits.
#include <cctype>
#include <iostream>

#include "solution.cpp"

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    for (string line; getline(cin, line);) {
        vector<vector<int>> moves;
        int row = -1;
        for (char c : line) {
            if (!isdigit(c)) continue;
            if (row < 0) {
                row = c - '0';
            } else {
                moves.push_back({row, c - '0'});
                row = -1;
            }
        }
        cout << Solution().tictactoe(moves) << '\n';
    }
}
