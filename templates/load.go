package templates

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	text "text/template"
	"text/template/parse"

	"github.com/induna/induna/mailer"
)

//go:embed letters
var embedded embed.FS

// BuiltIn is the templates that a club's own are laid over: common files at the
// top, and a folder for each set of rules.
func BuiltIn() fs.FS {
	tree, _ := fs.Sub(embedded, "letters") // It fails only for a malformed name.
	return tree
}

// source is one file of templates.
type source struct {
	path, rules string
	isHTML      bool
	data        []byte
	// trees holds each template that it defines.
	trees map[string]*parse.Tree
}

// Load reads the built-in templates, then any further trees laid out like them.
// A template replaces an earlier one of its name, and a game's replace common ones.
func Load(more ...fs.FS) (*Set, error) {
	var sources []source
	for _, tree := range append([]fs.FS{BuiltIn()}, more...) {
		read, err := readTree(tree)
		if err != nil {
			return nil, err
		}
		sources = append(sources, read...)
	}
	s := &Set{games: map[string]*stationery{}}
	for _, src := range sources {
		s.Digest = s.Digest.Sign(src.path + "\n" + string(src.data))
		if s.games[src.rules] != nil {
			continue
		}
		st, err := newStationery(src.rules, sources)
		if err != nil {
			return nil, err
		}
		s.games[src.rules] = st
	}
	return s, nil
}

func readTree(tree fs.FS) (sources []source, err error) {
	var faults []error
	err = fs.WalkDir(tree, ".", func(file string, entry fs.DirEntry, err error) error {
		name := path.Base(file)
		// Editors and file managers leave these about.
		litter := file != "." && strings.HasPrefix(name, ".") || strings.ContainsAny(name, "~#") ||
			slices.Contains([]string{".bak", ".db", ".ini", ".orig"}, path.Ext(name))
		switch {
		case err == nil && litter && entry.IsDir():
			return fs.SkipDir
		case err != nil || litter || entry.IsDir():
			return err
		}
		src, err := readSource(tree, file)
		sources = append(sources, src)
		faults = append(faults, err)
		return nil
	})
	return sources, errors.Join(append(faults, err)...)
}

func readSource(tree fs.FS, file string) (source, error) {
	ext := path.Ext(file)
	src := source{path: file, rules: strings.TrimPrefix(path.Dir(file), "."), isHTML: ext == ".html", trees: map[string]*parse.Tree{}}
	if !src.isHTML && ext != ".tmpl" && ext != ".md" {
		return src, fmt.Errorf("%s: a template file must end in .tmpl, .html or .md", file)
	}
	data, err := fs.ReadFile(tree, file)
	src.data = data
	if err != nil {
		return src, err
	}
	known := maps.Clone(functions)
	maps.Copy(known, gameFunctions)
	if src.isHTML {
		maps.Copy(known, (&stationery{}).functions())
	} else {
		maps.Copy(known, (&stationery{}).textFunctions())
	}
	parsed, err := text.New(file).Funcs(known).Parse(mailer.DecodeText(data))
	if err != nil {
		return src, errors.New(strings.TrimPrefix(err.Error(), "template: "))
	}
	for _, t := range parsed.Templates() {
		switch {
		case t.Name() != file:
			src.trees[t.Name()] = t.Tree
		case ext == ".md":
			src.trees[path.Base(file)] = t.Tree
		case !parse.IsEmptyTree(t.Root):
			return src, fmt.Errorf("%s: it has text outside any {{define}}, which no letter would show", file)
		}
	}
	return src, nil
}
