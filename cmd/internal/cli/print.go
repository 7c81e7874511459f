package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"time"

	jsonv2 "github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/induna/induna/engine/spelling"
)

const timeLayout = "2006-01-02 15:04 MST"

// PrintJSON writes an empty list as [] and an empty table as {}, and never as null.
func PrintJSON[T any](value T) error {
	text, err := jsonv2.Marshal(value, jsonv1.DefaultOptionsV1(),
		jsonv2.FormatNilSliceAsNull(false), jsonv2.FormatNilMapAsNull(false))
	if err != nil {
		return err
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, text, "", "  "); err != nil {
		return err
	}
	_, err = fmt.Println(&indented)
	return err
}

// progress reports on standard error, but only once a job has proved long.
func progress(doing string) func(done, of int) {
	const every = 2 * time.Second
	last := time.Now()
	return func(done, of int) {
		if time.Since(last) >= every && done < of {
			last = time.Now()
			fmt.Fprintf(os.Stderr, "%s: %d of %s\n", doing, done, spelling.Count(of, "game"))
		}
	}
}

// printHint prints a text whose commands, in backticks, are for the club.
func (c club) printHint(format string, args ...any) {
	fmt.Println(c.commands().Display(fmt.Sprintf(format, args...)))
}
