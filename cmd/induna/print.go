package main

import (
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/induna/induna/engine/spelling"
)

const timeLayout = "2006-01-02 15:04 MST"

func printJSON[T any](value T) error {
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	return out.Encode(value)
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
