package config

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

var (
	goType      = regexp.MustCompile(`cannot decode TOML .* of type (\S+)$`)
	curlyQuotes = regexp.MustCompile(`^[^#"']*[“”„‘’«»]|^[^#"']*"[^"]*[“”][^"]*$|^[^#"']*'[^']*[‘’][^']*$`)
	backslash   = regexp.MustCompile(`^[^#"']*"[^"]*\\`)
	bareText    = regexp.MustCompile(`^[\w. \t]+=\s*[^\s"'\[{#][^"']*$`)
	bareNumber  = regexp.MustCompile(`=\s*[\d,_]+\s*(#.*)?$`)
	passwordKey = regexp.MustCompile(`(?i)^\s*([\w.]+\.)?password\s*=`)
)

// explainTOMLError names the line of a mistake without quoting it, since it may hold a password.
func explainTOMLError(err error, text string) error {
	unknown, isUnknown := errors.AsType[*toml.StrictMissingError](err)
	bad, ok := errors.AsType[*toml.DecodeError](err)
	if isUnknown {
		bad = &unknown.Errors[0]
	} else if !ok {
		return err
	}
	number, _ := bad.Position()
	lines := strings.Split(text, "\n")
	line := lines[min(max(number, 1), len(lines))-1]
	cause := describe(strings.TrimPrefix(bad.Error(), "toml: "), line)
	key := strings.Join(bad.Key(), ".")
	switch {
	case passwordKey.MatchString(line) || strings.HasSuffix(key, ".password"):
		cause = "the password does not belong in this file; use mail.password_file or mail.password_env"
	case isUnknown:
		cause = key + " is not a setting"
	}
	return fmt.Errorf("line %d: %s", number, cause)
}

// describe puts the TOML library's complaint about a line into a host's words.
func describe(complaint, line string) string {
	var wanted string
	if m := goType.FindStringSubmatch(complaint); m != nil {
		wanted = strings.TrimPrefix(m[1], "*")
	}
	switch {
	case strings.HasPrefix(wanted, "int"):
		return "this setting must be a whole number, with no quotation marks"
	case wanted == "string" || strings.HasPrefix(wanted, "mailer.") || strings.HasPrefix(wanted, "mailbox."):
		return "this setting must be text in quotation marks"
	case wanted == "bool":
		return "this setting must be true or false, with no quotation marks"
	case wanted == "[]string":
		return `this setting must be a list, such as ["one", "two"]`
	case strings.HasPrefix(complaint, "cannot "):
		return "this is a table of settings, and cannot take a single value"
	case strings.Contains(complaint, "already"):
		return complaint
	case curlyQuotes.MatchString(line):
		return `this line has curly quotation marks, as a word processor makes them; use straight ones (")`
	case strings.Contains(complaint, "expected '='") || strings.Contains(complaint, "start of key"):
		return `this is not a setting such as name = "text", a [table] or a comment that starts with #`
	case backslash.MatchString(line):
		return backslashAdvice
	case bareNumber.MatchString(line):
		return "a number must be plain digits, with no commas and no zero in front"
	case bareText.MatchString(line):
		return "text must stand between quotation marks"
	}
	return complaint
}
