package main

import (
	"bufio"
	"fmt"
	"os"
)

type Game struct {
}

func NewGame(rows, cols, k int) *Game {
	return &Game{}
}

// Play makes the next move. It returns false to refuse it.
func (game *Game) Play(row, col int) bool {
	return true
}

// Undo takes back the last move. It returns false if there is none.
func (game *Game) Undo() bool {
	return true
}

// Verdict is one of A, B, Draw and Pending.
func (game *Game) Verdict() string {
	return "Pending"
}

func main() {
	var game *Game
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var command string
		var a, b, c int
		fmt.Sscan(lines.Text(), &command, &a, &b, &c)
		if command == "new" {
			game = NewGame(a, b, c)
			fmt.Println("ok")
		} else if command == "move" && game.Play(a, b) || command == "undo" && game.Undo() {
			fmt.Println(game.Verdict())
		} else {
			fmt.Println("refused")
		}
	}
}
