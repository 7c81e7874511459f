package codebase

import (
	"go/ast"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// layers are the top-level folders. Each may import only itself and those that follow, even in its tests.
var layers = []string{"cmd", "templates", "store", "mailer", "engine"}

// groups are the parts of cmd. Outside tests, each may import only itself and those that follow.
// A package belongs to the longest entry that it lies within, and must belong to one.
var groups = []string{
	"cmd/internal/testing",
	"cmd/examples",
	"cmd/induna",
	"cmd/app",
	"cmd/internal/games",
	"cmd/internal/cli",
	"cmd/internal/host",
	"cmd/internal/mail",
	"cmd/internal/moderator",
	"cmd/internal/club",
	"cmd/internal/gametx",
	"cmd/internal/archive",
	// These know nothing of clubs or games in play, and serve several of the groups above.
	"cmd/internal/clock",
	"cmd/internal/replykey",
	"cmd/internal/logbook",
	"cmd/internal/system",
	"cmd/internal/traders",
}

// restricted names the only packages, with those below them, that may import something. Tests are free to.
var restricted = map[string][]string{
	"go.etcd.io/bbolt":            {"store", "mailer/postoffice"},
	"github.com/emersion":         {"mailer"},
	module + "store":              {"cmd", "store"},
	module + "cmd/internal/games": {"cmd/app/builtin"},
	module + "cmd/app/builtin":    {"cmd/induna"},
	module + "cmd/app/apptest":    {},
	module + "engine/enginetest":  {"cmd/app/apptest"},
}

// notGames are the folders directly under engine and templates that all games share.
var notGames = []string{"internal", "spelling", "tomlfile", "enginetest", "check", "campaign", "lesson", "guide"}

// gameLists may know one game from another.
var gameLists = []string{"cmd/app/builtin", "cmd/internal/games"}

// impurePackages are closed to the engine.
var impurePackages = []string{"os", "net", "log", "syscall", "database", "crypto/rand", "path/filepath"}

// isImpure reports whether a name would give the engine a clock, a terminal or dice of its own.
func isImpure(pkg, name string) bool {
	switch pkg {
	case "time":
		return slices.Contains(strings.Fields("Now Since Until Sleep After AfterFunc Tick NewTimer NewTicker Local"), name)
	case "rand":
		return !strings.HasPrefix(name, "New") && !slices.Contains([]string{"Rand", "Source", "PCG", "ChaCha8"}, name)
	}
	return pkg == "fmt" && strings.HasPrefix(name, "Print")
}

// rank returns the place in a list of the longest folder that a package lies within, or -1.
func rank(pkg string, folders []string) int {
	best := -1
	for i, folder := range folders {
		if within(pkg, folder) && (best < 0 || len(folder) > len(folders[best])) {
			best = i
		}
	}
	return best
}

// gameOf returns the game that a package is a part of, if any.
func gameOf(pkg string) string {
	parts := strings.Split(pkg, "/")
	if len(parts) < 2 || !within(pkg, "engine", "templates") || slices.Contains(notGames, parts[1]) {
		return ""
	}
	return parts[1]
}

func mayImport(file sourceFile, imported string) bool {
	target, ours := strings.CutPrefix(imported, module)
	if ours && rank(target, layers) < rank(file.pkg, layers) {
		return false
	}
	if file.isTest {
		return true
	}
	for prefix, allowed := range restricted {
		if within(imported, prefix) && !within(file.pkg, allowed...) {
			return false
		}
	}
	switch {
	case !ours:
		return !within(file.pkg, "engine") || !within(imported, impurePackages...)
	case within(target, "cmd"):
		return rank(target, groups) >= rank(file.pkg, groups)
	case gameOf(target) != "":
		return gameOf(target) == gameOf(file.pkg) || within(file.pkg, gameLists...)
	}
	return true
}

// layerOffences lists the files that are out of place, or use what they should know nothing of.
func layerOffences(files []sourceFile) []string {
	var found []string
	for _, file := range files {
		if rank(file.pkg, layers) < 0 {
			found = append(found, file.name+" is outside the five folders")
		}
		if within(file.pkg, "cmd") && rank(file.pkg, groups) < 0 {
			found = append(found, file.name+" is in none of the groups; give it a place in the list")
		}
		for _, spec := range file.Imports {
			if !mayImport(file, importPath(spec)) {
				found = append(found, file.name+" imports "+importPath(spec))
			}
		}
		if within(file.pkg, "engine") && !file.isTest {
			found = append(found, impureUses(file)...)
		}
	}
	return found
}

func impureUses(file sourceFile) []string {
	var found []string
	for node := range ast.Preorder(file.File) {
		use, ok := node.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		if from, ok := use.X.(*ast.Ident); ok && isImpure(from.Name, use.Sel.Name) {
			found = append(found, file.name+" uses "+from.Name+"."+use.Sel.Name)
		}
	}
	return found
}

func TestImportsPointOneWay(t *testing.T) { reportEach(t, layerOffences(repository(t))) }

func TestEachOffenceAgainstTheLayersIsFound(t *testing.T) {
	importing := func(pkg string) string { return "import " + strconv.Quote(pkg) }
	for name, text := range map[string]string{
		"tools/a.go":                  "",
		"cmd/internal/misc/a.go":      "",
		"engine/a.go":                 importing(module + "mailer"),
		"store/a_test.go":             importing(module + "cmd/internal/games"),
		"templates/a.go":              importing(module + "store"),
		"templates/b.go":              importing(module + "engine/zuluwar"),
		"templates/table/a.go":        importing(module + "engine/diplomacy"),
		"cmd/internal/club/a.go":      importing("go.etcd.io/bbolt"),
		"cmd/internal/club/b.go":      importing(module + "cmd/internal/moderator"),
		"cmd/internal/mail/a.go":      importing(module + "cmd/internal/host/config"),
		"cmd/internal/host/a.go":      importing(module + "cmd/internal/testing/fakeclock"),
		"cmd/app/a.go":                importing(module + "cmd/internal/games"),
		"cmd/internal/cli/a.go":       importing(module + "templates/zuluwar"),
		"store/a.go":                  importing("github.com/emersion/go-imap/v2"),
		"cmd/internal/moderator/a.go": importing(module + "engine/zuluwar"),
		"engine/table/a.go":           importing(module + "engine/diplomacy"),
		"cmd/internal/games/a.go":     importing(module + "engine/enginetest/toys"),
		"engine/chess/a.go":           importing("net/http"),
		"engine/chess/b.go":           "var began = time.Now()",
		"engine/chess/c.go":           "var die = rand.IntN(6)",
	} {
		if found := layerOffences(example(t, map[string]string{name: "package p\n" + text})); len(found) != 1 {
			t.Errorf("%s with %s gave %q", name, text, found)
		}
	}
}
