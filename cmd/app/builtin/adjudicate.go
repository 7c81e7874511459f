package builtin

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/induna/induna/cmd/internal/cli"
	"github.com/induna/induna/engine/diplomacy"
)

type adjudicateCommand struct {
	Board string `default:"standard" placeholder:"FILE-OR-NAME" help:"The board: a file, or the name of a built-in one."`
}

// maxPhaseBytes is some hundred times what the fullest board needs.
const maxPhaseBytes = 1 << 20

var errLongLine = fmt.Errorf("the line is longer than %d bytes", maxPhaseBytes)

// badLine stands in the output for a line that could not be adjudicated. Users' scripts rely on its JSON form.
type badLine struct {
	Error string `json:"error"`
	Line  int    `json:"line"`
}

func (c adjudicateCommand) Run() error {
	boardFile, err := cli.ReadBoard(c.Board, diplomacy.Rules{}.About())
	if err != nil {
		return err
	}
	adjudicator, err := diplomacy.NewAdjudicator(boardFile)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	in := transform.NewReader(conversation{out: out}, unicode.BOMOverride(transform.Nop))
	err = adjudicateLines(adjudicator, bufio.NewReaderSize(in, maxPhaseBytes), out)
	if failure := out.Flush(); failure != nil {
		return fmt.Errorf("writing standard output: %w", failure)
	}
	return err
}

// conversation is standard input. It sends every answer before it waits for more, so that another program can converse with the command.
type conversation struct{ out *bufio.Writer }

func (c conversation) Read(into []byte) (int, error) {
	_ = c.out.Flush() // The next write reports any failure.
	return os.Stdin.Read(into)
}

func adjudicateLines(adjudicator *diplomacy.Adjudicator, in *bufio.Reader, out io.Writer) error {
	phases := 0
	bad := 0
	for number := 1; ; number++ {
		line, err := readLine(in)
		var answer []byte
		switch {
		case errors.Is(err, io.EOF) && bad > 0:
			return fmt.Errorf("%d of %d lines could not be adjudicated", bad, phases)
		case errors.Is(err, io.EOF):
			return nil
		case err != nil && !errors.Is(err, errLongLine):
			return fmt.Errorf("reading standard input: %w", err)
		case err == nil && len(bytes.TrimSpace(line)) == 0:
			continue
		case err == nil:
			answer, err = adjudicator.Adjudicate(line)
		}
		phases++
		if err != nil {
			bad++
			fmt.Fprintf(os.Stderr, "induna: line %d: %v\n", number, err)
			answer, _ = json.Marshal(badLine{Error: err.Error(), Line: number}) // It always marshals.
		}
		if _, err := out.Write(append(answer, '\n')); err != nil {
			return fmt.Errorf("writing standard output: %w", err)
		}
	}
}

// readLine passes over the rest of a line that does not fit the buffer.
func readLine(in *bufio.Reader) ([]byte, error) {
	line, err := in.ReadSlice('\n')
	long := false
	for errors.Is(err, bufio.ErrBufferFull) {
		long = true
		_, err = in.ReadSlice('\n')
	}
	if errors.Is(err, io.EOF) && len(line) > 0 {
		err = nil
	}
	if long && err == nil {
		err = errLongLine
	}
	return line, err
}
