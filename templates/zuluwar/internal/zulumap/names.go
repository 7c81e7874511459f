package zulumap

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/induna/induna/templates/internal/canvas"
)

// unitNames is one side's names in the scenario's order, as the fonts can spell them.
type unitNames []string

// label is the most of a name that fits a width and could be no other unit's.
// Failing that it is the unit's place in the list.
func (r unitNames) label(unit int, s canvas.Style, width float64) string {
	name := []rune(r[unit])
	unique := func(matches func(string) bool) bool {
		return !slices.ContainsFunc(r[:unit], matches) && !slices.ContainsFunc(r[unit+1:], matches)
	}
	byNumber := "#" + strconv.Itoa(unit+1)
	if illegible(r[unit]) || !unique(func(other string) bool { return other == r[unit] }) {
		return byNumber
	}
	if fits(r[unit], s, width) {
		return r[unit]
	}
	// The ending is added only if the start will not do: the last word, or else the last letters.
	endings := []int{0, utf8.RuneCountInString(r[unit][strings.LastIndex(r[unit], " ")+1:]), 1, 2, 3, 4, 5}
	for _, letters := range endings {
		if letters >= len(name) {
			continue
		}
		end := string(name[len(name)-letters:])
		start := ""
		for cut := 1; cut < len(name)-letters; cut++ {
			longer := strings.TrimRight(string(name[:cut]), " .-")
			if !fits(longer+"."+end, s, width) {
				break
			}
			start = longer
		}
		if start != "" && unique(func(other string) bool { return strings.HasPrefix(other, start) && strings.HasSuffix(other, end) }) {
			return start + "." + end
		}
	}
	return byNumber
}

// fits allows text to be narrowed, but made only slightly smaller.
func fits(text string, s canvas.Style, width float64) bool {
	return s.Fit(text, width).Size >= 0.93*s.Size
}

// clipped cuts the end off text that does not fit.
func clipped(text string, s canvas.Style, width float64) string {
	if fits(text, s, width) {
		return text
	}
	kept := ""
	for _, r := range text {
		if !fits(kept+string(r)+"…", s, width) {
			break
		}
		kept += string(r)
	}
	return strings.TrimSpace(kept) + "…"
}

// illegible reports whether the fonts lack half of a name or more.
func illegible(printable string) bool {
	return 2*strings.Count(printable, string(canvas.Missing)) >= utf8.RuneCountInString(strings.ReplaceAll(printable, " ", ""))
}
