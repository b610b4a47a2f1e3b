// A usual solution to 1275: signed counters for the eight lines.
#include <string>
#include <vector>
using namespace std;

class Solution {
public:
    string tictactoe(vector<vector<int>>& moves) {
        int rows[3] = {}, cols[3] = {}, down = 0, up = 0, sign = 1;
        for (auto& move : moves) {
            int row = move[0], col = move[1], full = 3 * sign;
            rows[row] += sign;
            cols[col] += sign;
            if (row == col) down += sign;
            if (row + col == 2) up += sign;
            if (rows[row] == full || cols[col] == full || down == full || up == full) {
                return sign == 1 ? "A" : "B";
            }
            sign = -sign;
        }
        return moves.size() == 9 ? "Draw" : "Pending";
    }
};
