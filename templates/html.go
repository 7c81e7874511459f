package templates

import (
	"fmt"
	html "html/template"
	"io"
	"mime/quotedprintable"
	"strings"

	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/templates/internal/plaintext"
)

// Rich is a letter as HTML, with the pictures that it shows and any file that it encloses.
type Rich struct {
	HTML       string
	Enclosures []message.Enclosure
}

// HTMLLetter is what the HTML template "letter" is given.
type HTMLLetter struct {
	Letter
	// DiceFile, if set, names the enclosure that holds the dice.
	DiceFile string
	// Recounted is the steps of one turn's History, the outcome of a lesson or the maps of a review, each with its own pictures.
	Recounted []html.HTML
}

// DiceFile is the enclosure that holds the dice when the HTML cannot.
const DiceFile = "dice.txt"

// maxHTML is in bytes as sent. Gmail clips a letter at about 102 KB, and the
// rest is room for the frame and the key.
const maxHTML = 95_000

// Illustrate makes a letter's HTML and draws its pictures, which is too slow for
// a transaction. If the HTML would be clipped, the dice go in a file beside it.
// If that is not enough there is no HTML, and the plain text stands alone.
func (s *Set) Illustrate(l Letter) (Rich, error) {
	l = s.withHelp(l)
	return withFallback(s.forLetter(l), l.Game.Rules, func(g *gameSet) (Rich, error) { return g.illustrate(l) })
}

// IllustrateWithGuides is Illustrate for a letter that the post office's page may show. Its map has a guide to the
// orders that the reader can give, which would only be dead weight in real mail.
func (s *Set) IllustrateWithGuides(l Letter) (Rich, error) {
	rich, err := s.Illustrate(l)
	g := s.games[l.Game.Rules]
	if err != nil || g == nil || !l.takesOrders() {
		return rich, err
	}
	for name, guideTo := range g.guides {
		if source := `src="cid:` + name + `"`; strings.Contains(rich.HTML, source) {
			rich.HTML = strings.Replace(rich.HTML, source, source+guideTo(l.Game.View).Attribute(), 1)
		}
	}
	return rich, nil
}

func (l Letter) takesOrders() bool {
	if l.Lesson != nil {
		return l.Lesson.Next != nil && !l.Lesson.Next.Question
	}
	return !l.Game.Out && !l.Game.Halted && l.Game.Hold == nil
}

func (g *gameSet) illustrate(l Letter) (Rich, error) {
	var pictures []message.Enclosure
	enclose := func(prefix string) func(string, []byte) string {
		return func(name string, png []byte) string {
			name = prefix + name
			pictures = append(pictures, message.Enclosure{Name: name, MediaType: "image/png", ContentID: name, Data: png})
			return `"cid:` + name + `"`
		}
	}
	page := HTMLLetter{Letter: l}
	if l.History != nil && l.History.Turn > 0 {
		for i, past := range l.History.Steps {
			step, err := g.pastStep("past", past, enclose(fmt.Sprint("past-", i+1, "-")))
			if err != nil {
				return Rich{}, err
			}
			page.Recounted = append(page.Recounted, step)
		}
	}
	if l.Lesson != nil && l.Lesson.Tried != nil && l.Lesson.Tried.Steps != nil {
		steps := l.Lesson.Tried.Steps
		outcome, err := g.pastStep("lesson outcome", steps[len(steps)-1], enclose("tried-"))
		if err != nil {
			return Rich{}, err
		}
		page.Recounted = []html.HTML{outcome}
	}
	if l.Review != nil {
		for i, truth := range l.Review.Truths {
			drawn, err := g.pastStep("review map", Past{Game: truth}, enclose(fmt.Sprint("review-", i+1, "-")))
			if err != nil {
				return Rich{}, err
			}
			page.Recounted = append(page.Recounted, drawn)
		}
	}
	rich, err := g.unclippedHTML(page)
	if err != nil || rich.HTML == "" {
		return Rich{}, err
	}
	rich.HTML, err = g.drawPictures(rich.HTML, l.Game.View, enclose(""))
	if err != nil {
		return Rich{}, err
	}
	rich.Enclosures = append(rich.Enclosures, pictures...)
	return rich, nil
}

// pastStep runs an HTML template on a step of a game's history, and draws its pictures as things then stood.
func (g *gameSet) pastStep(name string, past Past, keep func(name string, png []byte) string) (html.HTML, error) {
	text, err := g.HTML(name, past)
	if err != nil {
		return "", err
	}
	text, err = g.drawPictures(text, past.Game.View, keep)
	return html.HTML(text), err // The template has escaped it.
}

// unclippedHTML returns the fullest form of a letter that Gmail would show whole, or an empty one if there is none.
func (g *gameSet) unclippedHTML(l HTMLLetter) (Rich, error) {
	page, err := g.HTML(l.templateName("letter"), l)
	if err != nil || fitsGmail(page) {
		return Rich{HTML: page}, err
	}
	if l.Campaign != nil || l.Lesson != nil || l.Review != nil {
		return Rich{}, nil
	}
	l.DiceFile = DiceFile
	page, err = g.HTML("letter", l)
	if err != nil || !fitsGmail(page) {
		return Rich{}, err
	}
	dice, err := g.Text("dice", l.Letter)
	if err != nil {
		return Rich{}, err
	}
	file := message.Enclosure{Name: DiceFile, MediaType: "text/plain", Data: []byte(plaintext.Wrap(dice))}
	return Rich{HTML: page, Enclosures: []message.Enclosure{file}}, nil
}

func fitsGmail(page string) bool {
	// In quoted-printable, no byte becomes more than three and a share of a line break.
	if 4*len(page) <= maxHTML {
		return true
	}
	var sent strings.Builder
	w := quotedprintable.NewWriter(&sent)
	_, _ = io.WriteString(w, page) // A Builder never fails.
	_ = w.Close()
	return sent.Len() <= maxHTML
}
