package canvas

import (
	"image"
	"sync"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"
)

// Cache keeps the pictures that were used most lately. It is safe for concurrent use.
type Cache[K comparable, V any] struct{ recent *lru.Cache[K, func() V] }

// NewCache returns a cache that holds some number of pictures, which must be positive.
func NewCache[K comparable, V any](size int) Cache[K, V] {
	return Cache[K, V]{recent: newLRU[K, func() V](size, nil)}
}

// Get returns a key's picture, which is drawn only once however many ask at a time.
func (c Cache[K, V]) Get(key K, draw func() V) V {
	if picture, found := c.recent.Get(key); found {
		return picture()
	}
	picture := sync.OnceValue(draw)
	if earlier, found, _ := c.recent.PeekOrAdd(key, picture); found {
		return earlier()
	}
	return picture()
}

// maskCache keeps the masks that were used most lately. They differ greatly in size, so it is bounded in bytes.
type maskCache[K comparable] struct {
	recent *lru.Cache[K, *image.Alpha]
	bytes  atomic.Int64
}

// maskOverhead is about what a mask's key and header take.
const (
	maxMaskBytes = 4 << 20
	maskOverhead = 400
)

func maskBytes(mask *image.Alpha) int64 { return int64(len(mask.Pix) + maskOverhead) }

func newMaskCache[K comparable]() *maskCache[K] {
	m := &maskCache[K]{}
	m.recent = newLRU(maxMaskBytes/maskOverhead, func(_ K, evicted *image.Alpha) { m.bytes.Add(-maskBytes(evicted)) })
	return m
}

func (m *maskCache[K]) get(key K, draw func() *image.Alpha) *image.Alpha {
	if mask, found := m.recent.Get(key); found {
		return mask
	}
	mask := draw()
	if found, _ := m.recent.ContainsOrAdd(key, mask); !found {
		m.bytes.Add(maskBytes(mask))
	}
	for m.bytes.Load() > maxMaskBytes && m.recent.Len() > 0 {
		m.recent.RemoveOldest()
	}
	return mask
}

func newLRU[K comparable, V any](size int, onEvict func(K, V)) *lru.Cache[K, V] {
	cache, err := lru.NewWithEvict(size, onEvict)
	if err != nil {
		panic(err) // Every size is a positive constant.
	}
	return cache
}
