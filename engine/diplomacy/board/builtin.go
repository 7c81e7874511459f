package board

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/induna/induna/engine/spelling"
)

//go:embed boards/*.toml
var builtInFiles embed.FS

// Listing names a built-in board, without the cost of reading it.
type Listing struct {
	// Name is that of its file.
	Name, Title string
}

// Listings has every built-in board. The first is the standard one.
func Listings() []Listing {
	return []Listing{
		{Name: "standard", Title: "Standard"},
		{Name: "france-austria", Title: "France v Austria"},
		{Name: "germany-italy", Title: "Germany v Italy"},
		{Name: "england-turkey", Title: "England v Turkey"},
		{Name: "fleet-rome", Title: "Fleet Rome"},
		{Name: "build-anywhere", Title: "Build Anywhere"},
		{Name: "1898", Title: "1898"},
		{Name: "crowded", Title: "Crowded"},
		{Name: "chaos", Title: "Chaos"},
		{Name: "ancient-mediterranean", Title: "Ancient Mediterranean"},
		{Name: "hundred", Title: "Hundred"},
		{Name: "modern", Title: "Modern"},
	}
}

// Spellings lists, folded, the titles by which a board is known.
func (l Listing) Spellings() []string {
	first, second, duel := strings.Cut(l.Title, " v ")
	names := []string{l.Title}
	if duel {
		for _, between := range []string{"v", "vs", "versus"} {
			names = append(names, first+between+second, second+between+first)
		}
	}
	names = append(names, map[string][]string{"standard": {"classic"}, "ancient-mediterranean": {"ancmed", "ancient med"}}[l.Name]...)
	for i, name := range names {
		names[i] = spelling.Fold(name)
	}
	return names
}

// BuiltInNames lists them all, for a message.
func BuiltInNames() string {
	var names []string
	for _, l := range Listings() {
		names = append(names, l.Name)
	}
	return spelling.List(names, "and")
}

// readBuiltIns holds, by name, a function that reads a board once.
var readBuiltIns sync.Map

// BuiltIn returns the board with a name or a title, or nil.
func BuiltIn(name string) *Board {
	listings := Listings()
	i := slices.IndexFunc(listings, func(l Listing) bool { return l.Name == name || slices.Contains(l.Spellings(), spelling.Fold(name)) })
	if i < 0 {
		return nil
	}
	name = listings[i].Name
	read, _ := readBuiltIns.LoadOrStore(name, sync.OnceValue(func() *Board {
		text, _ := builtInFiles.ReadFile("boards/" + name + ".toml") // Without it, Read fails.
		b, err := Read(text)
		if err != nil {
			panic(fmt.Errorf("reading the built-in board %s: %w", name, err))
		}
		return b
	}))
	return read.(func() *Board)()
}

// NameOf returns the Name of a built-in board.
func NameOf(b *Board) string {
	listings := Listings()
	return listings[slices.IndexFunc(listings, func(l Listing) bool { return l.Title == b.Title })].Name
}

// Standard returns the board of the game as it was published.
func Standard() *Board { return BuiltIn("standard") }
