package templates

import (
	"crypto/sha256"
	"fmt"
	html "html/template"
	"strings"

	"github.com/induna/induna/engine"
)

// Replay is what one game's pages are made from.
type Replay struct {
	Listing
	// Views tell the same steps, and the first is shown first. Public has the dice.
	Views  []StepWalker
	Public []Past
	Charts []Fairness
}

// StepWalker hands over a game's steps in order, as one reader knew them, so that they need not all be in memory.
type StepWalker func(each func(Past) error) error

// WalkSteps returns a StepWalker for steps that are in memory already.
func WalkSteps(steps []Past) StepWalker {
	return func(each func(Past) error) error {
		for _, past := range steps {
			if err := each(past); err != nil {
				return err
			}
		}
		return nil
	}
}

// Moment is one step of a replay, with each view of it as HTML.
type Moment struct {
	Past
	Views []RenderedView
}

// RenderedView is a step as one role knew it.
type RenderedView struct {
	Role engine.Role
	HTML html.HTML
}

// GamePages makes a game's replay, its pictures and its page of dice. It links to each file that has any Data.
func (s *Set) GamePages(club string, game Replay) (Files, error) {
	return withFallback(s, game.Rules, func(g *gameSet) (Files, error) { return g.gamePages(club, game) })
}

func (g *gameSet) gamePages(club string, game Replay) (Files, error) {
	files := Files{}
	page := WebPage{Club: club, Game: game, Root: strings.Repeat("../", strings.Count(game.Folder, "/")+1)}
	for _, public := range game.Public {
		page.Moments = append(page.Moments, Moment{Past: public})
	}
	// A picture is named by its content, so that it can never be stale in a browser's cache.
	keepPicture := func(name string, png []byte) string {
		name = fmt.Sprintf("%.6x-%s", sha256.Sum256(png), name)
		files[game.Folder+"/"+name] = png
		return `"` + name + `" loading="lazy"`
	}
	for _, walk := range game.Views {
		step := 0
		err := walk(func(past Past) error {
			text, err := g.pastStep("site view", past, keepPicture)
			if err != nil {
				return err
			}
			moment := &page.Moments[step]
			moment.Views = append(moment.Views, RenderedView{Role: past.Game.Role, HTML: text})
			step++
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	for file, template := range map[string]string{"index.html": "site replay", "dice.html": "site game dice"} {
		text, err := g.HTML(template, page)
		if err != nil {
			return nil, err
		}
		files[game.Folder+"/"+file] = []byte(text)
	}
	return files, nil
}
