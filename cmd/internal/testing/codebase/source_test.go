package codebase

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

const (
	module = "github.com/induna/induna/"
	root   = "../../../.."
)

// sourceFile is one Go file, parsed.
type sourceFile struct {
	*ast.File
	// name and pkg are the file's path and its folder's, from the top of the tree.
	name, pkg string
	isTest    bool
	text      []byte
	positions *token.FileSet
}

// repository returns every Go file in this repository.
func repository(t *testing.T) []sourceFile {
	t.Helper()
	files := parseTree(t, os.DirFS(root))
	if len(files) < 100 {
		t.Fatalf("only %d files were found", len(files))
	}
	return files
}

// example returns a made-up tree, from its files' paths and texts.
func example(t *testing.T, texts map[string]string) []sourceFile {
	t.Helper()
	tree := fstest.MapFS{}
	for name, text := range texts {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return parseTree(t, tree)
}

func parseTree(t *testing.T, tree fs.FS) []sourceFile {
	t.Helper()
	var files []sourceFile
	positions := token.NewFileSet()
	err := fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" {
			return err
		}
		text, err := fs.ReadFile(tree, name)
		if err != nil {
			return err
		}
		parsed, err := parser.ParseFile(positions, name, text, parser.SkipObjectResolution|parser.ParseComments)
		if err != nil {
			return err
		}
		files = append(files, sourceFile{
			File: parsed, name: name, pkg: path.Dir(name), isTest: strings.HasSuffix(name, "_test.go"), text: text, positions: positions,
		})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func importPath(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, `"`) }

// within reports whether a package is one of some folders, or lies below one.
func within(pkg string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") })
}

func reportEach(t *testing.T, offences []string) {
	t.Helper()
	for _, offence := range offences {
		t.Error(offence)
	}
}
