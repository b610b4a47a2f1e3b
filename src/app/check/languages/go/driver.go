// Calls a Go solution, through tttPlay, which is written for it. They are in one package, so
// every name here starts with ttt.
package main

import (
	tttBufio "bufio"
	tttFmt "fmt"
	tttOs "os"
	tttReflect "reflect"
	tttDebug "runtime/debug"
	tttStrings "strings"
)

const tttOffset, tttStepped, tttDry = 16, 1, 2

var tttAnswers = tttBufio.NewWriterSize(tttOs.NewFile(4, "answers"), 1<<16)

// It is never touched, so it takes no memory; but the collector counts it, and so runs less often.
var tttBallast = make([]byte, 4<<20)

func tttNumbers(line []byte) [][]int {
	width, numbers := int(line[1]-tttOffset), make([]int, len(line)-2)
	for i := range numbers {
		numbers[i] = int(line[2+i] - tttOffset)
	}
	// No row has room to spare, so none can grow into the next.
	rows := make([][]int, len(numbers)/width)
	for i := range rows {
		rows[i] = numbers[i*width : (i+1)*width : (i+1)*width]
	}
	return rows
}

// The rows, in whichever arrays, slices and kind of integer the solution declares.
func tttGrid[Grid interface{}](line []byte) (grid Grid) {
	tttFill(tttReflect.ValueOf(&grid).Elem(), tttReflect.ValueOf(tttNumbers(line)))
	return grid
}

func tttFill(place, from tttReflect.Value) {
	if from.Kind() != tttReflect.Slice {
		place.Set(from.Convert(place.Type()))
		return
	}
	if place.Kind() == tttReflect.Slice {
		place.Set(tttReflect.MakeSlice(place.Type(), from.Len(), from.Len()))
	}
	for i := 0; i < from.Len(); i++ {
		tttFill(place.Index(i), from.Index(i))
	}
}

func tttTexts(line []byte) []string { return tttStrings.Split(string(line[1:]), "\t") }

// A result of the wrong type names its type, so that it cannot pass for right.
func tttSpelled[Right, Given interface{}](result Given) string {
	text, isText := interface{}(result).(string)
	if !isText {
		text = tttFmt.Sprint(result)
	}
	if _, isRight := interface{}(result).(Right); !isRight {
		text += tttFmt.Sprintf(" (%T)", result)
	}
	return tttStrings.ReplaceAll(text, "\n", `\n`)
}

// The words for which the solution has a constant, in a fixed order, and each one's constant.
var (
	tttWords     []string
	tttConstants = map[string]string{}
)

func tttStandsFor(constant interface{}, word string) {
	tttWords = append(tttWords, word)
	tttConstants[word] = tttReflect.ValueOf(constant).String()
}

// The word that a state stands for.
func tttWord(state string) string {
	for _, word := range tttWords {
		if tttConstants[word] == state {
			return word
		}
	}
	if constant, hasOne := tttConstants[state]; hasOne {
		return tttFmt.Sprintf("%q, though its constant is %q", state, constant)
	}
	return tttSpelled[string](state)
}

// The results must be a string, of any named type, and an error. Beside an error, the string is empty.
func tttTextOrError(results ...interface{}) string {
	first := tttReflect.ValueOf(results[0])
	if len(results) != 2 || first.Kind() != tttReflect.String {
		return tttSpelled[string](tttFmt.Sprintf("%#v (not a string and an error)", results[0]))
	}
	_, isError := results[1].(error)
	switch text := first.String(); {
	case isError && text == "":
		return "error"
	case isError:
		return tttFmt.Sprintf("error, with the state %q", text)
	case results[1] != nil:
		return tttFmt.Sprintf("%q and a %T (not an error)", text, results[1])
	case text == "" || text == "error":
		return tttFmt.Sprintf("%q, with no error", text)
	default:
		return tttWord(text)
	}
}

func tttFunction[Argument interface{}](read func([]byte) Argument, call func(Argument) string) func([]byte) string {
	return func(line []byte) string {
		argument := read(line)
		if line[0]-tttOffset == tttDry {
			return tttSpelled[string]("Dry")
		}
		return call(argument)
	}
}

func tttObject(create func(int) func(int, int, int) int) func([]byte) string {
	return func(line []byte) string {
		number := func(at int) int { return int(line[at] - tttOffset) }
		pace, method := number(0), create(number(1))
		for i := 2; i < len(line); i += 3 {
			if pace != tttDry {
				if result := method(number(i), number(i+1), number(i+2)); result != 0 {
					return tttSpelled[int](result)
				}
			}
			tttAnswers.WriteByte('.')
			if pace == tttStepped {
				tttAnswers.Flush()
			}
		}
		return ""
	}
}

func main() {
	// Endless recursion should overflow the stack before it meets the memory limit.
	tttDebug.SetMaxStack(32 << 20)
	calls := tttBufio.NewScanner(tttOs.NewFile(3, "calls"))
	calls.Buffer(nil, 1<<18)
	for more := true; more; more = calls.Scan() {
		if line := calls.Bytes(); len(line) > 0 {
			tttAnswers.WriteString(tttPlay(line))
			tttAnswers.WriteByte('\n')
		} else {
			tttAnswers.WriteByte('\n')
			tttAnswers.Flush()
		}
	}
}
