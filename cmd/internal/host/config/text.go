package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readText reads a file that is UTF-8, or UTF-16 with a byte order mark. Nothing says which
// encoding any other file is in, and a wrong guess would change a password, so it is refused.
func readText(path string) (string, error) {
	text, err := readFile(path)
	if err != nil {
		return "", err
	}
	for n, line := range strings.Split(text, "\n") {
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return "", fmt.Errorf("line %d of %s is not UTF-8; save the file as UTF-8", n+1, path)
		}
	}
	return text, nil
}

// plainSpacing gives every line one ending, and undoes the no-break spaces of text that was copied from a web page.
var plainSpacing = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ")

// readFile decodes a file by its byte order mark, if it has one. The error is
// fs.ErrNotExist only if nothing suggests that the file was meant to be there.
func readFile(path string) (string, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", explainMissing(path, err)
	}
	if err != nil {
		return "", err
	}
	for _, magic := range []string{`{\rtf`, "PK\x03\x04", "\xd0\xcf\x11\xe0"} {
		if bytes.HasPrefix(data, []byte(magic)) {
			return "", fmt.Errorf("%s is a word processor's document; save it as plain text", path)
		}
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	if err != nil {
		return "", fmt.Errorf("decoding %s: %w", path, err)
	}
	// Some old editors end a file with Ctrl-Z.
	return strings.TrimSuffix(plainSpacing.Replace(text), "\x1a"), nil
}

// explainMissing adds a likely cause to the error for a file that is not there.
func explainMissing(path string, err error) error {
	if similar := findMisnamed(path); similar != "" {
		return fmt.Errorf("there is no %s, but there is %s; rename it (Windows may hide the ending of its name)", path, similar)
	}
	if filepath.Separator != '\\' && strings.Contains(path, `\`) {
		return fmt.Errorf(`%w; on this system, folders are separated by / and not \`, err)
	}
	return err
}

// findMisnamed finds a file that an editor saved under nearly the right name.
func findMisnamed(path string) string {
	neighbours, _ := os.ReadDir(filepath.Dir(path)) // Without them there is just no hint.
	for _, f := range neighbours {
		for _, ending := range []string{"", ".txt", ".rtf", ".docx"} {
			if name := filepath.Base(path); f.Name() != name && strings.EqualFold(f.Name(), name+ending) {
				return f.Name()
			}
		}
	}
	return ""
}
