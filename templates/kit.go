package templates

import (
	"embed"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"path"
	"slices"
	"text/template"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates/guide"
	"github.com/induna/induna/templates/internal/render"
)

//go:embed letters
var common embed.FS

// Kit is what one game brings to its letters and pages. Any part may be left out.
type Kit struct {
	// Files has the game's .tmpl, .html and .md files at its top. They fill in or replace the common templates.
	// Any lessons are in its folder "lessons".
	Files fs.FS
	// Funcs are the functions that those files call, beyond the common ones.
	Funcs template.FuncMap
	// Pictures are drawn only if the HTML names them, as <img src="cid:NAME">.
	Pictures map[string]Picture
	// Rasters may draw some of the Pictures again for the archive site, which stores them in far less room.
	Rasters map[string]Raster
	// Guides may say, for some of the Pictures, which orders can be given by pointing at them.
	Guides map[string]Guide
	// SampleQueries are questions that the game's views answer. A club's templates are tried on the answers.
	SampleQueries []string
}

// Picture draws a view as a PNG file. It must be safe for concurrent use, and give the same bytes for the same view.
type Picture func(engine.View) ([]byte, error)

// Raster is a Picture as pixels, in opaque colours. All those of one game should have one size and one palette.
type Raster func(engine.View) (*image.Paletted, error)

// Guide describes the orders that a view allows, by where they are on its Picture.
type Guide func(engine.View) guide.Guide

// Kits holds the kits of a program's games, each under the name of its rules.
type Kits map[string]Kit

// Files returns the built-in templates, laid out as a club's own must be: the
// common files at the top, and each game's in a folder named after its rules.
func (k Kits) Files() (Files, error) {
	letters, err := fs.Sub(common, "letters")
	if err != nil {
		return nil, err
	}
	all, err := render.ReadTree(letters)
	if err != nil {
		return nil, err
	}
	for rules, kit := range k {
		if kit.Files == nil {
			continue
		}
		files, err := render.ReadTree(kit.Files)
		if err != nil {
			return nil, fmt.Errorf("reading the templates of %s: %w", rules, err)
		}
		for name, data := range files {
			all[path.Join(rules, name)] = data
		}
	}
	return all, nil
}

// Funcs returns the games' functions, as one game's templates see them. A club's
// common file may call any game's, so all are there. If two games use one name,
// each has its own.
func (k Kits) Funcs(rules string) template.FuncMap {
	funcs := template.FuncMap{}
	for _, name := range slices.Sorted(maps.Keys(k)) {
		maps.Copy(funcs, k[name].Funcs)
	}
	maps.Copy(funcs, k[rules].Funcs)
	return funcs
}

// Load reads the built-in templates, and then any overrides, which are laid out as [Kits.Files] says.
// A template replaces an earlier one of its name, and a game's templates replace common ones.
func (k Kits) Load(overrides ...fs.FS) (*Set, error) {
	builtIn, own, err := k.parse(overrides)
	if err != nil {
		return nil, err
	}
	s, err := k.newSet(slices.Concat(builtIn, own))
	if err != nil {
		return nil, err
	}
	s.courses, err = k.courses(overrides)
	if err != nil {
		return nil, err
	}
	missing := missingReasons(own)
	if len(missing) == 0 {
		return s, nil
	}
	builtInSet, err := k.newSet(builtIn)
	if err != nil {
		return nil, err
	}
	s.builtInFor = map[Reason]*Set{}
	for _, reason := range missing {
		s.builtInFor[reason] = builtInSet
	}
	return s, nil
}

func (k Kits) newSet(sources []render.Source) (*Set, error) {
	s := &Set{games: map[string]*gameSet{}}
	for _, src := range sources {
		s.Digest = s.Digest.Sign(src.Path + "\n" + string(src.Data))
		if s.games[src.Rules] != nil {
			continue
		}
		renderer, err := render.New(src.Rules, sources, k.Funcs(src.Rules))
		if err != nil {
			return nil, err
		}
		s.games[src.Rules] = &gameSet{Renderer: renderer, pictures: k[src.Rules].Pictures, rasters: k[src.Rules].Rasters, guides: k[src.Rules].Guides}
	}
	if err := s.readGlossaries(); err != nil {
		return nil, err
	}
	return s, nil
}

// parse returns the built-in files and the club's own, each in the order in which they apply.
func (k Kits) parse(overrides []fs.FS) (builtIn, own []render.Source, err error) {
	files, err := k.Files()
	if err != nil {
		return nil, nil, err
	}
	builtIn, err = render.Parse(files, k.Funcs(""))
	if err != nil {
		return nil, nil, err
	}
	for _, tree := range overrides {
		more, err := render.ParseTree(tree, k.Funcs(""))
		if err != nil {
			return nil, nil, err
		}
		own = append(own, more...)
	}
	return builtIn, own, nil
}
