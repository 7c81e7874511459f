package main

import (
	"encoding/json"
	"fmt"
	"os"
	"time"
)

const timeLayout = "2006-01-02 15:04 MST"

func printJSON[T any](value T) error {
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	return out.Encode(value)
}

func count(n int, noun string) string { return plural(n, noun, noun+"s") }

func plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

// progress reports on standard error, but only once a job has proved long.
func progress(doing string) func(done, of int) {
	const every = 2 * time.Second
	last := time.Now()
	return func(done, of int) {
		if time.Since(last) >= every && done < of {
			last = time.Now()
			fmt.Fprintf(os.Stderr, "%s: %d of %s\n", doing, done, count(of, "game"))
		}
	}
}
