package render

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	text "text/template"
	"text/template/parse"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/induna/induna/engine/lesson"
)

// Source is one file of templates, parsed.
type Source struct {
	// Rules is the folder that the file is in, which is empty for a common file.
	Path, Rules string
	IsHTML      bool
	Data        []byte
	// Trees holds each template that the file defines.
	Trees map[string]*parse.Tree
}

// ReadTree reads a folder's template files, by their paths. It skips what editors
// and file managers leave about, and refuses any other file that is not a template.
func ReadTree(tree fs.FS) (map[string][]byte, error) {
	files := map[string][]byte{}
	var strays []error
	err := fs.WalkDir(tree, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || file == ".":
			return err
		case isLitter(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case isLitter(entry.Name()) || entry.IsDir():
			return nil
		case !slices.Contains([]string{".tmpl", ".html", ".md"}, path.Ext(file)) && !IsLesson(file):
			strays = append(strays, fmt.Errorf("%s: a template file must end in .tmpl, .html or .md, or be a .toml file among a game's lessons", file))
			return nil
		}
		files[file], err = fs.ReadFile(tree, file)
		return err
	})
	if err != nil {
		return nil, err
	}
	return files, errors.Join(strays...)
}

// IsLesson reports whether a file is among a game's lessons, which are kept with its templates and are not templates.
func IsLesson(file string) bool {
	return strings.Contains("/"+file, "/"+lesson.Folder+"/") && path.Ext(file) == ".toml"
}

func isLitter(name string) bool {
	hidden := strings.HasPrefix(name, ".")
	backup := strings.ContainsAny(name, "~#")
	return hidden || backup || slices.Contains([]string{".bak", ".db", ".ini", ".orig"}, path.Ext(name))
}

// ParseTree reads and parses a folder's template files, and reports the mistakes in all of them.
func ParseTree(tree fs.FS, gameFuncs text.FuncMap) ([]Source, error) {
	files, errRead := ReadTree(tree)
	sources, errParse := Parse(files, gameFuncs)
	return sources, errors.Join(errRead, errParse)
}

// Parse parses template files in the order of their paths, and reports the first mistake in each.
func Parse(files map[string][]byte, gameFuncs text.FuncMap) ([]Source, error) {
	var sources []Source
	var mistakes []error
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if IsLesson(file) {
			continue
		}
		src, err := parseFile(file, files[file], gameFuncs)
		sources = append(sources, src)
		mistakes = append(mistakes, err)
	}
	return sources, errors.Join(mistakes...)
}

func parseFile(file string, data []byte, gameFuncs text.FuncMap) (Source, error) {
	src := Source{
		Path:   file,
		Rules:  strings.TrimPrefix(path.Dir(file), "."),
		IsHTML: path.Ext(file) == ".html",
		Data:   data,
		Trees:  map[string]*parse.Tree{},
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(decoded) {
		return src, fmt.Errorf("%s: it is not UTF-8 text; save it again as UTF-8", file)
	}
	// Text that was pasted from a web page has no-break spaces, which the parser does not take for spaces.
	content := strings.ReplaceAll(string(decoded), "\u00a0", " ")
	// The parser needs only the functions' names, so an empty Renderer will do.
	var r Renderer
	ownFuncs := r.textFuncs()
	if src.IsHTML {
		ownFuncs = r.htmlFuncs()
	}
	parsed, err := text.New(file).Funcs(commonFuncs).Funcs(gameFuncs).Funcs(ownFuncs).Parse(content)
	if err != nil {
		return src, errors.New(strings.TrimPrefix(err.Error(), "template: "))
	}
	for _, t := range parsed.Templates() {
		switch {
		case t.Name() != file:
			src.Trees[t.Name()] = t.Tree
		case path.Ext(file) == ".md":
			src.Trees[path.Base(file)] = t.Tree
		case !parse.IsEmptyTree(t.Root):
			return src, fmt.Errorf("%s: it has text outside any {{define}}, which no letter would show", file)
		}
	}
	return src, nil
}
