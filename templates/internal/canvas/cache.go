package canvas

import (
	"slices"
	"sync"
)

// Cache keeps the pictures that were used most lately. It is safe for concurrent use.
type Cache[K, V any] struct {
	Most int
	Same func(a, b K) bool

	mu sync.Mutex
	// recent has the newest last.
	recent []cached[K, V]
}

type cached[K, V any] struct {
	key   K
	value func() V
}

// Get returns a key's picture, which is drawn only once however many ask at a time.
func (c *Cache[K, V]) Get(key K, draw func() V) V {
	c.mu.Lock()
	found := cached[K, V]{key, sync.OnceValue(draw)}
	if i := slices.IndexFunc(c.recent, func(old cached[K, V]) bool { return c.Same(old.key, key) }); i >= 0 {
		found = c.recent[i]
		c.recent = slices.Delete(c.recent, i, i+1)
	}
	c.recent = append(c.recent, found)
	if len(c.recent) > c.Most {
		c.recent = slices.Delete(c.recent, 0, 1)
	}
	c.mu.Unlock()
	return found.value()
}
