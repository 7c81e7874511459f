package codebase

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
)

const module = "github.com/induna/induna/"

// layers may import only themselves and those that follow.
var layers = []string{"cmd", "templates", "store", "mailer", "engine"}

// keepers are the only packages, with those below them, that may import something. Tests are free to.
var keepers = map[string][]string{
	"go.etcd.io/bbolt":           {"store", "mailer/postoffice"},
	"github.com/emersion":        {"mailer"},
	module + "store":             {"cmd", "store"},
	module + "cmd/internal/toys": {"cmd/internal/toys"},
}

// gameKeepers may know one game from another.
var gameKeepers = []string{"cmd/induna", "cmd/internal/games", "templates"}

// worldly packages are closed to the engine.
var worldly = []string{"os", "net", "log", "syscall", "database", "crypto/rand", "path/filepath"}

// fickle is true of a name that would give the engine a clock, a terminal or dice of its own.
func fickle(pkg, name string) bool {
	switch pkg {
	case "time":
		return slices.Contains([]string{"Now", "Since", "Until", "Sleep", "After", "AfterFunc", "Tick", "NewTimer", "NewTicker", "Local"}, name)
	case "rand":
		return !strings.HasPrefix(name, "New") && !slices.Contains([]string{"Rand", "Source", "PCG", "ChaCha8"}, name)
	}
	return pkg == "fmt" && strings.HasPrefix(name, "Print")
}

func within(pkg string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") })
}

func layerOf(pkg string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return within(pkg, layer) })
}

// gameOf returns the game's own package, for one that is part of a game.
func gameOf(pkg string) string {
	if parts := strings.Split(pkg, "/"); len(parts) > 1 && parts[0] == "engine" && !slices.Contains([]string{"spelling", "internal", "tomlfile", "enginetest"}, parts[1]) {
		return "engine/" + parts[1]
	}
	return ""
}

func mayImport(pkg, imported string, test bool) bool {
	own, ours := strings.CutPrefix(imported, module)
	if ours && layerOf(own) < layerOf(pkg) {
		return false
	} else if test {
		return true
	}
	for kept, keepers := range keepers {
		if within(imported, kept) && !within(pkg, keepers...) {
			return false
		}
	}
	if game := gameOf(own); ours && game != "" {
		return within(pkg, game) || within(pkg, gameKeepers...)
	}
	return !within(pkg, "engine") || !within(imported, worldly...)
}

// trespasses lists the files of a tree that are out of place, or use what they should know nothing of.
func trespasses(t *testing.T, tree fs.FS) (found []string, files int) {
	err := fs.WalkDir(tree, ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(file) != ".go" {
			return err
		}
		text, err := fs.ReadFile(tree, file)
		if err != nil {
			return err
		}
		source, err := parser.ParseFile(token.NewFileSet(), file, text, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		pkg, test := path.Dir(file), strings.HasSuffix(file, "_test.go")
		if files++; layerOf(pkg) < 0 {
			found = append(found, file+" is outside the five folders")
		}
		for _, spec := range source.Imports {
			if imported, _ := strconv.Unquote(spec.Path.Value); !mayImport(pkg, imported, test) {
				found = append(found, file+" imports "+imported)
			}
		}
		for node := range ast.Preorder(source) {
			if use, ok := node.(*ast.SelectorExpr); ok && within(pkg, "engine") && !test {
				if from, ok := use.X.(*ast.Ident); ok && fickle(from.Name, use.Sel.Name) {
					found = append(found, file+" uses "+from.Name+"."+use.Sel.Name)
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found, files
}

func TestImportsPointOneWay(t *testing.T) {
	found, files := trespasses(t, os.DirFS("../../../.."))
	if found != nil || files < 100 {
		t.Errorf("in %d files:\n%s", files, strings.Join(found, "\n"))
	}
}

func TestEachKindOfTrespassIsFound(t *testing.T) {
	importing := func(pkg string) string { return "import " + strconv.Quote(pkg) }
	for file, text := range map[string]string{
		"tools/a.go":                  "",
		"engine/a.go":                 importing(module + "mailer"),
		"store/a_test.go":             importing(module + "cmd/internal/games"),
		"templates/a.go":              importing(module + "store"),
		"cmd/internal/club/a.go":      importing("go.etcd.io/bbolt"),
		"store/a.go":                  importing("github.com/emersion/go-imap/v2"),
		"cmd/internal/moderator/a.go": importing(module + "engine/zuluwar"),
		"engine/table/a.go":           importing(module + "engine/diplomacy"),
		"cmd/internal/games/a.go":     importing(module + "cmd/internal/toys/raid"),
		"engine/chess/a.go":           importing("net/http"),
		"engine/chess/b.go":           "var began = time.Now()",
		"engine/chess/c.go":           "var die = rand.IntN(6)",
	} {
		if found, _ := trespasses(t, fstest.MapFS{file: {Data: []byte("package p\n" + text)}}); len(found) != 1 {
			t.Errorf("%s with %s gave %q", file, text, found)
		}
	}
}
