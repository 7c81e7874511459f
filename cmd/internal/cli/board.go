package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// boardFlag is the flag --board, for a command to embed beside ScenarioFlag.
type boardFlag struct {
	Board string `placeholder:"FILE-OR-NAME" help:"In Diplomacy, the board: a file, or the name of a built-in one."`
}

// onBoard returns a scenario that holds the board which the flag names. Without the flag, the scenario is left as it is.
func (f boardFlag) onBoard(about engine.About, flag ScenarioFlag) ([]byte, error) {
	scenario, err := flag.Read(about)
	if err != nil || f.Board == "" {
		return scenario, err
	}
	board, err := ReadBoard(f.Board, about)
	if err != nil {
		return nil, err
	}
	if flag.Scenario == "" {
		scenario = nil
	}
	opened, err := about.Boards.Open(board, scenario)
	if err != nil {
		return nil, InFile(flag.Scenario, err)
	}
	return opened.Scenario, nil
}

// ReadBoard returns a board as engine.Boards takes it, once it has been checked. It is given a built-in one's name, or else a file's.
func ReadBoard(name string, about engine.About) ([]byte, error) {
	const enoughToRefuse = 4 << 20
	if about.Boards == nil {
		return nil, fmt.Errorf("%s has no choice of boards; --board needs --rules diplomacy", about.Title)
	}
	builtIn := about.Boards.BuiltIn()
	if i := slices.IndexFunc(builtIn, func(b engine.BoardName) bool { return b.Is(name) }); i >= 0 && !strings.ContainsAny(name, `./\`) {
		return []byte(builtIn[i].Name), nil
	}
	file, err := openNamed(name)
	if errors.Is(err, fs.ErrNotExist) {
		var names []string
		for _, b := range builtIn {
			names = append(names, b.Name)
		}
		err = fmt.Errorf("%w; the names built in are %s", err, spelling.List(names, "and"))
	}
	if err != nil {
		return nil, fmt.Errorf("reading the board: %w", err)
	}
	text, err := io.ReadAll(io.LimitReader(file, enoughToRefuse))
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, fmt.Errorf("reading the board: %w", err)
	}
	// The line break keeps a very short file from being taken for a name.
	if len(text) < 100 {
		text = append(text, '\n')
	}
	if _, err := about.Boards.Open(text, nil); err != nil {
		return nil, InFile(name, err)
	}
	return text, nil
}

// InFile puts a file's name before each line of an error about it.
func InFile(name string, err error) error {
	return errors.New(name + ": " + strings.ReplaceAll(err.Error(), "\n", "\n"+name+": "))
}

// Output is how a game's own command writes a file. A command gets one as an argument of its Run.
type Output struct{ club club }

// Write replaces a file whole, unless it is one of the club's own. With no name, it writes to standard output.
func (o Output) Write(name string, data []byte) error {
	settings, err := o.club.load()
	if err != nil {
		return err
	}
	return writeOutput(settings, name, publicMode, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
