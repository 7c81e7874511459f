package site

import (
	"math"
	"os"
	"runtime/debug"
)

// bytesPerGame is room for what the site keeps of a game in memory, and for the garbage that the collector allows beside that.
const bytesPerGame = 12_000

// room is what has been added to the program's own limit on its memory. Under a limit
// that the site had filled, the collector would never rest, and would slow the mail too.
type room struct{ added int64 }

// reserve makes it enough for a site of so many games. A limit that the host has set is left alone.
func (r *room) reserve(games int) {
	limit := debug.SetMemoryLimit(-1)
	if os.Getenv("GOMEMLIMIT") != "" || limit == math.MaxInt64 {
		return
	}
	needed := int64(games) * bytesPerGame
	debug.SetMemoryLimit(limit - r.added + needed)
	r.added = needed
}
