package shell

import (
	"regexp"
	"runtime"
	"strings"
)

// Path writes a file's name so that this system's shell takes it for one word, and no program for a flag.
func Path(name string) string {
	if strings.HasPrefix(name, "-") {
		name = "./" + name
	}
	if runtime.GOOS == "windows" {
		return quoteForWindows(name)
	}
	return quoteForUnix(name)
}

var (
	plainInUnix    = regexp.MustCompile(`^[\pL\pN_./:,+@-]+$`)
	plainInWindows = regexp.MustCompile(`^[\pL\pN_./:\\+-]+$`)
	// singleQuote matches all that PowerShell takes for one.
	singleQuote = regexp.MustCompile("['‘’‚‛]")
)

func quoteForUnix(word string) string {
	if plainInUnix.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// quoteForWindows suits both cmd.exe and PowerShell where one form can, and otherwise PowerShell.
func quoteForWindows(path string) string {
	if plainInWindows.MatchString(path) {
		return path
	}
	// A program would take a last backslash to escape the closing mark.
	if strings.HasSuffix(path, `\`) {
		path += "."
	}
	if !strings.ContainsAny(path, "$`\"“”„") {
		return `"` + path + `"`
	}
	return "'" + singleQuote.ReplaceAllString(path, "$0$0") + "'"
}
