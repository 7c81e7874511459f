package command

import (
	"errors"
	"fmt"
)

// Mistake is an error that is the sender's, and is explained to them. Any other error is ours.
type Mistake struct {
	// Reason is in whole sentences. Suggestion, if any, is a command to send instead.
	Reason, Suggestion string
}

func (m Mistake) Error() string { return m.Reason }

// Wrong returns a Mistake.
func Wrong(format string, args ...any) error { return Mistake{Reason: fmt.Sprintf(format, args...)} }

// Suggest returns a Mistake with a command to send instead.
func Suggest(suggestion, format string, args ...any) error {
	return Mistake{Reason: fmt.Sprintf(format, args...), Suggestion: suggestion}
}

// IsMistake reports whether an error is the sender's.
func IsMistake(err error) bool {
	_, is := errors.AsType[Mistake](err)
	return is
}
