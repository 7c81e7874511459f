package table

import (
	"fmt"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// mistake is what is wrong with an order, in words for its writer.
type mistake struct{ reason, suggestion string }

func (m *mistake) Error() string { return m.reason }

func wrong(format string, args ...any) error { return suggest("", format, args...) }

func suggest(suggestion, format string, args ...any) error {
	return &mistake{reason: fmt.Sprintf(format, args...), suggestion: suggestion}
}

// errUnknownName refuses a name, and offers the order again with the nearest of some.
func errUnknownName(typed string, names []string, order func(name string) string, format string, args ...any) error {
	if near, ok := spelling.Nearest(typed, names); ok {
		return suggest(order(near), format, args...)
	}
	for _, name := range names {
		if len(typed) > 2 && strings.HasPrefix(nameKey(name), nameKey(typed)) {
			return suggest(order(name), format, args...)
		}
	}
	return wrong(format, args...)
}
