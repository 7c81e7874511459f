package catalogue

import (
	"slices"

	"github.com/induna/induna/templates"
)

// pageWeight is about how many bytes of a list go on one page. Escaping can make text five times as long.
const pageWeight = 56_000

// shelf is a list in order, which knows what was on each of its pages when it was last printed.
// An item that changes is taken off, and another put on.
type shelf[T any] struct {
	order  func(a, b *T) int
	weight func(*T) int
	// label, if set, names a page by its first item.
	label func(*T) string

	items   []*T
	changed bool
	printed [][]*T
	labels  []string
}

// file puts an item on the shelf if the count is 1, and takes it off if that is -1.
func (s *shelf[T]) file(item *T, count int) {
	i, _ := slices.BinarySearchFunc(s.items, item, s.order)
	if count > 0 {
		s.items = slices.Insert(s.items, i, item)
	} else {
		s.items = slices.Delete(s.items, i, i+1)
	}
	s.changed = true
}

// replace puts one item in place of another. Either may be nil.
func (s *shelf[T]) replace(old, item *T) {
	if old != nil {
		s.file(old, -1)
	}
	if item != nil {
		s.file(item, 1)
	}
}

// newest returns the last items, last first, up to some weight. It has at least one, if the shelf has any.
func (s *shelf[T]) newest(room int) (items []*T) {
	for _, item := range slices.Backward(s.items) {
		room -= s.weight(item)
		if room < 0 && items != nil {
			break
		}
		items = append(items, item)
	}
	return items
}

// cut divides some items into pages of up to some weight. There is always a page, though it may be empty.
func cut[T any](items []T, weight func(T) int, capacity int) (pages [][]T) {
	first := 0
	load := 0
	for i, item := range items {
		load += weight(item)
		if load > capacity && i > first {
			pages = append(pages, items[first:i])
			first = i
			load = weight(item)
		}
	}
	return append(pages, items[first:])
}

// print calls a function for each page that is not as it was, and for the first in any case if that is asked for.
// It returns the number of pages.
func (s *shelf[T]) print(list string, capacity int, firstToo bool, page func(templates.Pager, []*T)) int {
	if !s.changed && !firstToo && s.printed != nil {
		return len(s.printed)
	}
	pages := cut(slices.Clone(s.items), s.weight, capacity)
	labels := make([]string, len(pages))
	for i, items := range pages {
		if s.label != nil && len(items) > 0 {
			labels[i] = s.label(items[0])
		}
	}
	firstToo = firstToo || !slices.Equal(labels, s.labels)
	for i, items := range pages {
		pager := pagerOf(list, i, labels)
		same := i < len(s.printed) && slices.Equal(items, s.printed[i]) && pager.More == (i+1 < len(s.printed))
		if !same || i == 0 && firstToo {
			page(pager, items)
		}
	}
	s.changed = false
	s.printed = pages
	s.labels = labels
	return len(pages)
}

// pagerOf places a page in its list, given its index and the labels of all the pages.
func pagerOf(list string, index int, labels []string) templates.Pager {
	pager := templates.Pager{List: list, Number: index + 1, More: index+1 < len(labels)}
	if index == 0 && pager.More {
		pager.Labels = labels
	}
	return pager
}

func values[T any](items []*T) (all []T) {
	for _, item := range items {
		all = append(all, *item)
	}
	return all
}
