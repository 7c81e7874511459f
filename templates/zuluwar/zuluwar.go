// Package zuluwar holds the words, template functions and map of Zulu War's letters.
// Everything in it is made from one role's view.
package zuluwar

import (
	"embed"
	"errors"
	"fmt"
	"image"
	"strings"
	"text/template"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/templates"
	"github.com/induna/induna/templates/zuluwar/internal/zulumap"
)

//go:embed *.tmpl *.html *.md lessons
var files embed.FS

// Kit returns all that Zulu War's letters need.
func Kit() templates.Kit {
	return templates.Kit{
		Files:         files,
		Funcs:         funcs,
		Pictures:      map[string]templates.Picture{"map.png": drawMap},
		Rasters:       map[string]templates.Raster{"map.png": rasterMap},
		Guides:        map[string]templates.Guide{"map.png": mapGuide},
		SampleQueries: []string{"ODDS 2 RIFLES AGAINST 20"},
	}
}

var funcs = template.FuncMap{
	"zulu_map":        textMap,
	"faces":           func(digits string) string { return strings.Join(strings.Split(digits, ""), " ") },
	"percent":         func(share, of int) string { return fmt.Sprint(float64(share*of) / 100) },
	"standing_orders": standingOrders,
	"stayed_put":      stayedPut,
	"stacks":          stacks,
	"places":          places,
	"battle":          placeBattle,
	"points":          points,
	"posted":          func(v *zuluwar.View, c zuluwar.Column) postedColumn { return postedColumn{c, v} },
	"sighted":         func(v *zuluwar.View, s zuluwar.Sighting) placedSighting { return placedSighting{s, v.Scenario.Board} },
}

// postedColumn is a column with the view that says where and when it is.
type postedColumn struct {
	zuluwar.Column
	View *zuluwar.View
}

// placedSighting is a sighting with the map that names its squares.
type placedSighting struct {
	zuluwar.Sighting
	Board *zuluwar.Board
}

var errOtherGame = errors.New("this is not a view of Zulu War")

func rasterMap(view engine.View) (*image.Paletted, error) {
	v, ok := view.(*zuluwar.View)
	if !ok {
		return nil, errOtherGame
	}
	return zulumap.Pixels(v), nil
}

func drawMap(view engine.View) ([]byte, error) {
	v, ok := view.(*zuluwar.View)
	if !ok {
		return nil, errOtherGame
	}
	return zulumap.Draw(v), nil
}

func points(ibuthos []zuluwar.Ibutho) (total int) {
	for _, ibutho := range ibuthos {
		total += ibutho.Strength
	}
	return total
}

func places(board *zuluwar.Board) []string {
	var names []string
	for _, t := range board.Squares() {
		if t.Place != "" {
			names = append(names, board.Name(t.Square))
		}
	}
	return names
}

// stack is the markers in one square.
type stack struct {
	Square  zuluwar.Square
	Markers int
}

func stacks(markers []zuluwar.Square) []stack {
	var all []stack
	for i, sq := range markers {
		if i == 0 || sq != markers[i-1] {
			all = append(all, stack{Square: sq})
		}
		all[len(all)-1].Markers++
	}
	return all
}
