package history

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
)

func looksLikeJSON(text string) bool {
	start := strings.TrimLeft(text, " \t\n[")
	return strings.HasPrefix(start, "{")
}

// readJSON reads one game, several one after another, or a list of them.
func readJSON(text string, given *board.Board) (found []Text, err error) {
	in := json.NewDecoder(strings.NewReader(text))
	listed := strings.HasPrefix(strings.TrimSpace(text), "[")
	if listed {
		_, _ = in.Token() // It is the bracket.
	}
	for !listed || in.More() {
		var raw json.RawMessage
		err := in.Decode(&raw)
		if errors.Is(err, io.EOF) && !listed {
			break
		}
		if err != nil {
			return nil, brokenJSON(text, in.InputOffset(), err)
		}
		t, known, err := readJSONGame(raw, given)
		if err != nil {
			return nil, locate(text, int(in.InputOffset())-len(raw), raw, err)
		}
		if known {
			t.tidy()
			found = append(found, t)
		}
	}
	return found, nil
}

// readJSONGame reports false for JSON that is no game.
func readJSONGame(raw []byte, given *board.Board) (t Text, known bool, err error) {
	var kind struct {
		GameID json.RawMessage   `json:"gameID"`
		Phases []json.RawMessage `json:"phases"`
	}
	if json.Unmarshal(raw, &kind) != nil || kind.Phases == nil {
		return Text{}, false, nil //nolint:nilerr // It is some other program's JSON.
	}
	if kind.GameID != nil {
		t, err = readGameStatus(raw, given)
	} else {
		t, err = readSavedGame(raw, given)
	}
	return t, true, err
}

func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:min(offset, len(text))], "\n")
}

// brokenJSON explains a value that starts at some offset, and cannot be read.
func brokenJSON(text string, start int64, err error) error {
	// The decoder's own count of bytes leaves out some of those between values.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(strings.TrimPrefix(text[start:], ",")), new(json.RawMessage))); ok {
		start += syntax.Offset
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		err = errors.New("it is cut short")
	}
	return &engine.LineError{Line: lineAt(text, int(start)-1), Cause: fmt.Errorf("the JSON cannot be read: %w", err)}
}

// valueError is a mistake in some string of a game's JSON.
type valueError struct {
	value string
	error
}

// locate puts a mistake at its line, as nearly as can be told, within a game that starts at some offset.
func locate(text string, start int, raw []byte, err error) error {
	if at, ok := errors.AsType[valueError](err); ok {
		start += max(0, strings.Index(string(raw), `"`+at.value+`"`))
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		start += int(mismatch.Offset)
		err = fmt.Errorf("%s cannot hold this %s", mismatch.Field, mismatch.Value)
	}
	return &engine.LineError{Line: lineAt(text, start), Cause: err}
}

// loose is a value that some versions of a program write as a number, and others as a string.
type loose string

func (l *loose) UnmarshalJSON(data []byte) error {
	if text := string(data); text != "null" {
		*l = loose(strings.Trim(text, `"`))
	}
	return nil
}
