package templates

import (
	"fmt"
	html "html/template"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/induna/induna/engine"
)

// Replay is what one game's pages are made from.
type Replay struct {
	Listing
	// Views tell the same steps, and the first is shown first. Public has the dice. An old game may have no steps.
	Views  []StepWalker
	Public []Past
	// Charts are of the dice, unless the game has NoDice.
	Charts []Fairness
	NoDice bool
	// Commentary has the comments on steps, and the players' statements.
	Commentary Commentary
	// Continues is the old game that this one took up, and ContinuedAs the reverse. Each has only a Name and a Folder.
	Continues, ContinuedAs *Listing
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
	// Place counts from 0, and is what a link to the step ends in. Page is the file that has it.
	Place int
	Page  string
	Views []RenderedView
	// Comments are on this step. Only the last step has Statements.
	Comments, Statements Commentary
	// Section is the result of the template "site step".
	Section html.HTML
}

// RenderedView is a step as one role knew it.
type RenderedView struct {
	Role engine.Role
	HTML html.HTML
	// Folded is the same, less what an earlier view of the step has too. The page's script puts that back.
	Folded html.HTML
}

// ReplayPage is what the templates of a game's pages are given. A long replay has several pages, each with some Moments.
type ReplayPage struct {
	WebPage
	// Contents has every step of the game. Earlier and Later are the pages on either side, if there are any.
	Contents       []Moment
	Earlier, Later string
	// ContentsScript names a file that fills in the list of steps, so that several pages need not each have it.
	ContentsScript string
	// Progress is nil if the game has no figures to chart.
	Progress *Progress
}

// A replay is one page if its steps take no more than wholePage bytes, and is otherwise cut into parts.
const (
	wholePage = 112 << 10
	partPage  = 56 << 10
	firstPage = "index.html"
	dicePage  = "dice.html"
)

// GamePages makes a game's replay, its pictures and any page of dice. It links to each file that has any Data.
func (s *Set) GamePages(club string, game Replay) (Files, error) {
	if len(game.Public) == 0 && s.games[game.Rules] == nil {
		game.Rules = ""
	}
	return withFallback(s, game.Rules, func(g *gameSet) (Files, error) { return g.gamePages(club, game) })
}

func (g *gameSet) gamePages(club string, game Replay) (Files, error) {
	r := &replayMaker{gameSet: g, game: game, gallery: gallery{gameSet: g, files: Files{}}}
	for _, stage := range []func() error{r.listSteps, r.renderViews, r.renderSections} {
		if err := stage(); err != nil {
			return nil, err
		}
	}
	page := ReplayPage{WebPage: WebPage{Club: club, Game: game, Root: game.root()}, Contents: r.moments, Progress: r.figures.chart()}
	if err := r.writeParts(page); err != nil {
		return nil, err
	}
	// A club's own heading may link to the dice of any game.
	if game.Source == "" && (!game.NoDice || r.links(firstPage, dicePage)) {
		if err := r.write(dicePage, "site game dice", page); err != nil {
			return nil, err
		}
	}
	placed := Files{}
	for name, data := range r.gallery.files {
		placed[game.Folder+"/"+name] = data
	}
	return placed, nil
}

// root is the relative path from a game's pages to the top of the site.
func (r Replay) root() string { return strings.Repeat("../", strings.Count(r.Folder, "/")+1) }

// replayMaker makes one game's pages, and keeps them among its gallery's files.
type replayMaker struct {
	*gameSet
	game    Replay
	moments []Moment
	gallery gallery
	figures figureLog
}

// template names one of a pair. An old game's are apart, since a club's own for its games may speak of dice and proofs.
func (r *replayMaker) template(name string) string {
	if r.game.Source != "" {
		return "site old " + name
	}
	return "site " + name
}

// listSteps gives each step a title that no other has, and its commentary.
func (r *replayMaker) listSteps() error {
	titled := map[string][]int{}
	for place, past := range r.game.Public {
		title, err := r.Words("past title", past)
		if err != nil {
			return err
		}
		titled[title] = append(titled[title], place)
		r.moments = append(r.moments, Moment{Past: past, Place: place})
	}
	for _, places := range titled {
		for i, place := range places[1:] {
			r.moments[places[0]].Repeat = 1
			r.moments[place].Repeat = i + 2
		}
	}
	if r.moments == nil {
		return nil
	}
	last := len(r.moments) - 1
	r.moments[last].Statements = r.game.Commentary.Statements()
	for _, comment := range r.game.Commentary.Comments() {
		place := slices.IndexFunc(r.moments, func(m Moment) bool { return m.Game.Audit.Step == comment.Step })
		if place < 0 {
			place = last
		}
		r.moments[place].Comments = append(r.moments[place].Comments, comment)
	}
	return nil
}

func (r *replayMaker) renderViews() error {
	var all [][]draft
	for n, walk := range r.game.Views {
		var drafts []draft
		err := walk(func(past Past) error {
			if n == 0 {
				r.figures.add(past.Game.View)
			}
			text, err := r.HTML(r.template("view"), past)
			if err != nil {
				return err
			}
			d, err := r.gallery.draw(text, past.Game)
			drafts = append(drafts, d)
			return err
		})
		if err != nil {
			return err
		}
		all = append(all, drafts)
	}
	r.gallery.album.Split()
	for _, drafts := range all {
		for place, d := range drafts {
			// The template has escaped it.
			r.moments[place].Views = append(r.moments[place].Views, RenderedView{Role: d.role, HTML: html.HTML(r.gallery.finish(d))})
		}
	}
	return nil
}

func (r *replayMaker) renderSections() error {
	for place := range r.moments {
		moment := &r.moments[place]
		fold(moment.Views)
		text, err := r.HTML(r.template("step"), moment)
		if err != nil {
			return err
		}
		moment.Section = html.HTML(text) // The template has escaped it.
	}
	return nil
}

// writeParts writes the replay. It stays one page if a club's own template would not link to a second.
func (r *replayMaker) writeParts(page ReplayPage) error {
	parts := cutIntoParts(r.moments)
	if len(parts) > 1 {
		list, err := r.HTML("site step list", r.moments)
		if err != nil {
			return err
		}
		quoted, _ := json.Marshal(engine.WithoutAddresses(list), jsontext.AllowInvalidUTF8(true)) // Any string can be.
		page.ContentsScript = r.gallery.store("steps.js", fmt.Appendf(nil, "document.getElementById(\"step\").innerHTML = %s;\n", quoted))
	}
	for n, part := range parts {
		page.Moments = part
		page.Earlier = ""
		page.Later = ""
		if n > 0 {
			page.Earlier = partName(n - 1)
		}
		if n+1 < len(parts) {
			page.Later = partName(n + 1)
		}
		if err := r.write(partName(n), r.template("replay"), page); err != nil {
			return err
		}
		if n == 0 && page.Later != "" && !r.links(firstPage, page.Later) {
			delete(r.gallery.files, page.ContentsScript)
			page.ContentsScript = ""
			page.Moments = r.moments
			page.Later = ""
			return r.write(firstPage, r.template("replay"), page)
		}
	}
	return nil
}

func partName(n int) string {
	if n == 0 {
		return firstPage
	}
	return fmt.Sprintf("part-%d.html", n+1)
}

// cutIntoParts sets each moment's Page. There is always a first part, if only an empty one.
func cutIntoParts(moments []Moment) (parts [][]Moment) {
	total := 0
	for _, m := range moments {
		total += len(m.Section)
	}
	var from, size int
	for place, m := range moments {
		if total > wholePage && size > 0 && size+len(m.Section) > partPage {
			parts = append(parts, moments[from:place])
			from = place
			size = 0
		}
		size += len(m.Section)
		moments[place].Page = partName(len(parts))
	}
	return append(parts, moments[from:])
}

func (r *replayMaker) write(file, template string, page ReplayPage) error {
	text, err := r.HTML(template, page)
	r.gallery.files[file] = withReplayFiles(text, page.Root)
	return err
}

func (r *replayMaker) links(from, to string) bool {
	return strings.Contains(string(r.gallery.files[from]), `href="`+to)
}

// placeForStyles comes before the site's style sheet, so that a club's own has the last word.
var placeForStyles = regexp.MustCompile(`(?i)<link[^>]*site\.css|</head>|<body|$`)

// withReplayFiles adds the style sheet and the script of a game's pages. No template does, since a club may have replaced any of them.
func withReplayFiles(page, root string) []byte {
	at := placeForStyles.FindStringIndex(page)[0]
	const tags = `%s<link rel="stylesheet" href="%sreplay.css">` + "\n" + `<script src="%[2]sreplay.js"></script>` + "\n%s"
	return fmt.Appendf(nil, tags, page[:at], root, page[at:])
}
