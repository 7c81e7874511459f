package render

import (
	"fmt"
	"math"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/templates/internal/plaintext"
)

// commonFuncs may be called from any template.
var commonFuncs = template.FuncMap{
	"and_list":   func(things reflect.Value) string { return list(asStrings(things), "and") },
	"or_list":    func(things reflect.Value) string { return list(asStrings(things), "or") },
	"spaced":     func(things reflect.Value) string { return strings.Join(asStrings(things), " ") },
	"mentions":   strings.Contains,
	"joined":     strings.Join,
	"count":      spelling.Count,
	"title":      title,
	"has":        slices.Contains[[]engine.Role],
	"inc":        func(n int) int { return n + 1 },
	"upper":      strings.ToUpper,
	"excerpt":    excerpt,
	"clip":       clip,
	"chance":     chance,
	"hundredths": func(score float64) string { return strconv.FormatFloat(math.Round(100*score)/100, 'f', -1, 64) },
	"size":       spelling.Size,
	"site_path":  SitePath,
	"length":     spelling.Length,
	"last":       func(things reflect.Value) reflect.Value { return things.Index(things.Len() - 1) },
	"reliability": func(percent *int) string {
		if percent == nil {
			return "-"
		}
		return fmt.Sprint(*percent, "%")
	},
	"unwrapped": func(text string) string {
		return plaintext.Verbatim + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n"+plaintext.Verbatim)
	},
}

// list separates its items with semicolons if any has a comma of its own, as "Ray, Bob" does.
func list(items []string, conjunction string) string {
	hasComma := func(item string) bool { return strings.Contains(item, ", ") }
	if len(items) < 2 || !slices.ContainsFunc(items, hasComma) {
		return spelling.List(items, conjunction)
	}
	last := len(items) - 1
	return strings.Join(items[:last], "; ") + "; " + conjunction + " " + items[last]
}

func asStrings(things reflect.Value) []string {
	words := make([]string, things.Len())
	for i := range words {
		words[i] = fmt.Sprint(things.Index(i))
	}
	return words
}

func title(word reflect.Value) string { return spelling.Capitalise(fmt.Sprint(word)) }

// excerpt keeps an answer short, however much was sent.
func excerpt(lines []string) []string {
	const maxLines = 40
	kept := slices.Clone(lines[:min(len(lines), maxLines)])
	for i, line := range kept {
		kept[i] = clip(line)
	}
	if len(lines) > maxLines {
		kept = append(kept, "... and "+spelling.Count(len(lines)-maxLines, "more line"))
	}
	return kept
}

func clip(line string) string {
	const maxRunes = 400
	if runes := []rune(line); len(runes) > maxRunes {
		return string(runes[:maxRunes]) + "..."
	}
	return line
}

// chance describes a share of trials, and never rounds a thing that happened to never or always.
func chance(share float64) string {
	switch {
	case share > 0 && share < 0.01:
		return "under 1%"
	case share > 0.99 && share < 1:
		return "over 99%"
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

// harmless are the kinds of file that a browser will not run as a part of the club's site.
var harmless = strings.Fields(".vlog .vsav .gmv .gam .zip .png .jpg .jpeg .gif .txt")

// SitePath names a player's file on the site. It goes by the content, since the player's own name for it cannot be trusted.
func SitePath(file engine.File) string {
	extension := strings.ToLower(path.Ext(file.Name))
	if !slices.Contains(harmless, extension) {
		extension = ".bin"
	}
	return fmt.Sprintf("%.12x%s", file.SHA256[:], extension)
}
