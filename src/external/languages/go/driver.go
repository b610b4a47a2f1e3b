// Puts games to a Go solution, through tttPlay, which is added to the end of its file. The two
// files are one package, so every name here starts with ttt.
package main

import (
	tttBufio "bufio"
	tttOs "os"
	tttDebug "runtime/debug"
	tttStrconv "strconv"
	tttStrings "strings"
)

const tttOffset = 16

var tttAnswers = tttBufio.NewWriterSize(tttOs.NewFile(4, "answers"), 1<<16)

func tttFindWinner(solve func([][]int) string) func([]byte) string {
	return func(line []byte) string {
		moves := make([][]int, len(line))
		for i, cell := range line {
			moves[i] = []int{int(cell-tttOffset) / 3, int(cell-tttOffset) % 3}
		}
		return tttStrings.ReplaceAll(solve(moves), "\n", `\n`)
	}
}

func tttDesign(create func(int) func(int, int, int) int) func([]byte) string {
	return func(line []byte) string {
		move := create(int(line[0] - tttOffset))
		player, step := int(line[1]-tttOffset), line[2] > tttOffset
		for i := 3; i < len(line); i, player = i+2, 3-player {
			if result := move(int(line[i]-tttOffset), int(line[i+1]-tttOffset), player); result != 0 {
				return tttStrconv.Itoa(result)
			}
			tttAnswers.WriteByte('.')
			if step {
				tttAnswers.Flush()
			}
		}
		return ""
	}
}

func main() {
	// Endless recursion should overflow the stack before it meets the memory limit.
	tttDebug.SetMaxStack(32 << 20)
	games := tttBufio.NewScanner(tttOs.NewFile(3, "games"))
	for more := true; more; more = games.Scan() {
		if line := games.Bytes(); len(line) > 0 {
			tttAnswers.WriteString(tttPlay(line))
			tttAnswers.WriteByte('\n')
		} else {
			tttAnswers.WriteByte('\n')
			tttAnswers.Flush()
		}
	}
}
