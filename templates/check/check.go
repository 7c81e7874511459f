// Package check finds what is wrong with a club's own templates before any letter needs them.
//
// It makes two passes. The first, in names.go, reads every branch of every
// template for fields and templates that do not exist. The second, in
// smoketest.go, writes every kind of letter and page from the data in samples.go.
// A real field that is misused in a branch which no sample takes gets past both,
// which is why a [templates.Set] can have a fallback.
package check

import (
	"io/fs"
	"reflect"
	"slices"

	"github.com/induna/induna/templates"
	"github.com/induna/induna/templates/internal/blocks"
	"github.com/induna/induna/templates/internal/render"
)

// Overrides reports the mistakes in a folder of templates that is to be laid over
// the built-in ones. The samples are positions of the games, as some seat knew them.
func Overrides(kits templates.Kits, folder fs.FS, samples []templates.Game) error {
	files, err := kits.Files()
	if err != nil {
		return err
	}
	builtIn, err := render.Parse(files, kits.Funcs(""))
	if err != nil {
		return err
	}
	own, err := render.ParseTree(folder, kits.Funcs(""))
	if err != nil {
		return err
	}
	if err := checkNames(builtIn, own, reachableFields(kits, samples)); err != nil {
		return err
	}
	set, err := withoutPictures(kits).Load(folder)
	if err != nil {
		return err
	}
	if err := writeGameLetters(set, kits, samples); err != nil {
		return err
	}
	if err := writeSite(set, samples); err != nil {
		return err
	}
	return writeClubLetters(set, slices.Concat(builtIn, own))
}

// reachableFields collects the name of every field and method that any template could reach.
func reachableFields(kits templates.Kits, samples []templates.Game) map[string]bool {
	f := fieldCollector{names: map[string]bool{}, seen: map[reflect.Type]bool{}}
	f.add(reflect.TypeFor[templates.HTMLLetter]())
	f.add(reflect.TypeFor[templates.WebPage]())
	f.add(reflect.TypeFor[templates.ReplayPage]())
	f.add(reflect.TypeFor[templates.CampaignPage]())
	f.add(reflect.TypeFor[blocks.Block]())
	for _, kit := range kits {
		for _, function := range kit.Funcs {
			f.add(reflect.TypeOf(function))
		}
	}
	for _, g := range samples {
		f.add(reflect.TypeOf(g.View))
	}
	return f.names
}

// withoutPictures saves the time of drawing, since a club's templates cannot change a picture.
func withoutPictures(kits templates.Kits) templates.Kits {
	plain := templates.Kits{}
	for rules, kit := range kits {
		kit.Pictures = nil
		plain[rules] = kit
	}
	return plain
}
