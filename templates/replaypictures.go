package templates

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates/internal/layers"
)

// gallery keeps the pictures of one game's pages.
type gallery struct {
	*gameSet
	files Files
	album layers.Album
}

// draft is a view of a step, whose pictures are in the album and have no files yet. They go by the tags that show them.
type draft struct {
	role     engine.Role
	text     string
	pictures map[string]*layers.Picture
}

var pictureTag = regexp.MustCompile(`<img [^<>]*src="cid:([^"]+)"[^<>]*>`)

// draw draws the pictures that some HTML names. Those that cannot be stored in layers are given files at once.
func (g *gallery) draw(text string, game Game) (d draft, err error) {
	d = draft{role: game.Role, pictures: map[string]*layers.Picture{}}
	for _, found := range pictureTag.FindAllStringSubmatch(text, -1) {
		tag := found[0]
		name := found[1]
		if g.pictures[name] == nil || g.rasters[name] == nil {
			continue
		}
		img, err := g.rasters[name](game.View)
		if err != nil {
			return d, fmt.Errorf("drawing %s: %w", name, err)
		}
		if len(img.Palette) <= layers.MostColours {
			held := strings.Replace(tag, `"cid:`, `"layers:`, 1)
			text = strings.ReplaceAll(text, tag, held)
			d.pictures[held] = g.album.Add(fmt.Sprint(game.Role, " ", name), img)
		}
	}
	d.text, err = g.drawPictures(text, game.View, g.keep)
	return d, err
}

// store names a file by its content, so that it can never be stale in a browser's cache.
func (g *gallery) store(name string, data []byte) string {
	name = fmt.Sprintf("%.6x-%s", sha256.Sum256(data), name)
	g.files[name] = data
	return name
}

// keep stores a picture, and returns what follows src= in its tag.
func (g *gallery) keep(name string, data []byte) string {
	return `"` + g.store(name, data) + `" loading="lazy"`
}

var heldSource = regexp.MustCompile(`"layers:([^"]+)"`)

// finish shows each of a draft's pictures as its stack. The template's own tag has the top layer. A box that is ticked
// enlarges them, with no script.
func (g *gallery) finish(d draft) string {
	text := d.text
	for _, tag := range slices.Sorted(maps.Keys(d.pictures)) {
		picture := d.pictures[tag]
		found := heldSource.FindStringSubmatch(tag)
		source := func(l *layers.Layer) string {
			return g.keep(strings.TrimSuffix(found[1], path.Ext(found[1]))+l.Extension, l.Data)
		}
		var under string
		for l := picture.Top.Under; l != nil; l = l.Under {
			under = `<img src=` + source(l) + ` alt="">` + under
		}
		const stack = `<label class="layers" style="--w:%d;--h:%d"><input type="checkbox" aria-label="Enlarge"><span>%s%s</span></label>`
		top := strings.Replace(tag, found[0], source(picture.Top), 1)
		text = strings.ReplaceAll(text, tag, fmt.Sprintf(stack, picture.Size.X, picture.Size.Y, top, under))
	}
	return text
}
