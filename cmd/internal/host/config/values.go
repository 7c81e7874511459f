package config

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

// Duration reads a length of time as the settings write it. The key is for its error.
func Duration(key, text string) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if days, ok := strings.CutSuffix(text, "d"); ok {
		var n uint64
		n, err = strconv.ParseUint(days, 10, 16)
		d = time.Duration(n) * 24 * time.Hour
	}
	if err != nil || d <= 0 {
		return 0, fmt.Errorf("%s: %q is not a length of time such as \"3d\", \"36h\", \"5m\" or \"30s\"", key, text)
	}
	return d, nil
}

// Grace reads a length of time that may be none.
func Grace(key, text string) (time.Duration, error) {
	if slices.Contains([]string{"0", "0d", "0h", "0m", "0s", "none"}, strings.ToLower(text)) {
		return 0, nil
	}
	return Duration(key, text)
}

// Lateness reads what is to happen when orders do not come.
func Lateness(key, text string) (store.LatePolicy, error) {
	late := store.LatePolicy(strings.ToLower(text))
	if !slices.Contains(store.LatePolicies(), late) {
		return "", fmt.Errorf("%s: %q is not %s", key, text, spelling.List(store.LatePolicies(), "or"))
	}
	return late, nil
}

func isPort(n int) bool { return n >= 0 && n <= 65535 }
