package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// mistake is the player's, and is explained to them.
type mistake struct{ reason, suggestion string }

func (m *mistake) Error() string { return m.reason }

func wrong(format string, args ...any) error { return suggest("", format, args...) }

func suggest(suggestion, format string, args ...any) error {
	return &mistake{fmt.Sprintf(format, args...), suggestion}
}

// unknown refuses a name, and offers the order again with the nearest of some.
func unknown(typed string, names []string, order func(name string) string, format string, args ...any) error {
	near, ok := spelling.Nearest(typed, names)
	if i := slices.IndexFunc(names, func(name string) bool { return len(typed) > 2 && strings.HasPrefix(key(name), key(typed)) }); !ok && i >= 0 {
		near = names[i]
		ok = true
	}
	if !ok {
		return wrong(format, args...)
	}
	return suggest(order(near), format, args...)
}
