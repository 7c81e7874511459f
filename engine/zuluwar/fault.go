package zuluwar

import (
	"fmt"
	"strings"
)

// fault is why an order is wrong, in words for the player.
type fault struct{ reason, suggestion string }

func faultf(format string, args ...any) *fault { return &fault{reason: fmt.Sprintf(format, args...)} }

func (f *fault) suggest(order string) *fault {
	f.suggestion = strings.TrimSpace(order)
	return f
}
