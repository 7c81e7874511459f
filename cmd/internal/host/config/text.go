package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/induna/induna/mailer"
)

// readText reads a file in whatever encoding an editor gave it. The error is
// fs.ErrNotExist only if nothing suggests that the file was meant to be there.
func readText(path string) (string, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if twin := misnamed(path); twin != "" {
			return "", fmt.Errorf("there is no %s, but there is %s; rename it (Windows may hide the ending of its name)", path, twin)
		}
		if filepath.Separator != '\\' && strings.Contains(path, `\`) {
			return "", fmt.Errorf(`%w; on this system, folders are separated by / and not \`, err)
		}
	}
	if err != nil {
		return "", err
	}
	for _, magic := range []string{`{\rtf`, "PK\x03\x04", "\xd0\xcf\x11\xe0"} {
		if strings.HasPrefix(string(data), magic) {
			return "", fmt.Errorf("%s is a word processor's document; save it as plain text", path)
		}
	}
	// Some old editors end a file with Ctrl-Z.
	return strings.TrimSuffix(mailer.DecodeText(data), "\x1a"), nil
}

// misnamed finds a file that an editor saved under nearly the right name.
func misnamed(path string) string {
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

const backslashAdvice = `between double quotation marks a backslash is special; write a Windows path between single ones, as in 'C:\club\password.txt'`

// settlePath makes a file's name start from the settings file's folder.
func settlePath(key string, path *string, folder string) error {
	// "C:\temp\new.txt" is good TOML, for a name with a tab and a line break in it.
	if hasControl(*path) {
		return fmt.Errorf("%s: %s", key, backslashAdvice)
	}
	if *path != "" && !filepath.IsAbs(*path) {
		*path = filepath.Join(folder, *path)
	}
	return nil
}

func hasControl(text string) bool { return strings.ContainsFunc(text, unicode.IsControl) }
