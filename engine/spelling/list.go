package spelling

import (
	"fmt"
	"strings"
)

// List words things as a sentence would: "a, b and c".
func List[T any](things []T, conjunction string) string {
	parts := make([]string, len(things))
	for i, thing := range things {
		parts[i] = fmt.Sprint(thing)
	}
	if len(parts) < 2 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:len(parts)-1], ", ") + " " + conjunction + " " + parts[len(parts)-1]
}
