#include <iostream>
#include <memory>
#include <string>

class Game {
public:
    Game(int rows, int cols, int k) {
    }

    // Makes the next move. Returns false to refuse it.
    bool play(int row, int col) {
        return true;
    }

    // Takes back the last move. Returns false if there is none.
    bool undo() {
        return true;
    }

    // One of A, B, Draw and Pending.
    std::string verdict() const {
        return "Pending";
    }
};

int main() {
    std::unique_ptr<Game> game;
    for (std::string command; std::cin >> command;) {
        int a = 0, b = 0, c = 0;
        if (command == "new") {
            std::cin >> a >> b >> c;
            game = std::make_unique<Game>(a, b, c);
            std::cout << "ok\n";
        } else {
            if (command == "move") std::cin >> a >> b;
            bool isDone = command == "move" ? game->play(a, b) : game->undo();
            std::cout << (isDone ? game->verdict() : "refused") << '\n';
        }
    }
}
